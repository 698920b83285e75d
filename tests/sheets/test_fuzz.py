"""Whatever the bytes, a reader takes them or refuses them. It never crashes."""

import json
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stockpot import Refusal, Upload, demo, games
from stockpot.campaign import registry
from stockpot.campaign.commands.copies import ExportCampaign
from stockpot.campaign.restore import load
from stockpot.present import present
from tests.sheets.files import PANTRY, ods, text, unzipped, xlsx, zipped

IMPORTS = [
    (rules, path)
    for rules in games.GAMES
    for path in registry.commands(games.load(rules))
    if path.endswith(" import")
]
WORDS = [
    *("", "0", "1", "3", "-1", "2.5", "1e99", "9" * 40, "yes", "x", "-", "#REF!", "()", "("),
    *("Pim", "Rice", "Apple", "Fats", "Saiyan", "Gourmet", "Versatile (", "Versatile (Dairy)"),
    *("4d6", "0d0", "Force +2", "999999999x Fats", "Stuffed", "Big Portions"),
    *("\x00", "\x1b", "+", "²", "'", "x" * 99),
]
CELLS = st.sampled_from(WORDS) | st.text(max_size=6)
SPLICES = st.lists(
    st.tuples(st.integers(0, 10**6), st.integers(0, 9), st.binary(max_size=4)), max_size=3
)


def attempt(rules, path, data):
    game = games.load(rules).new()
    commands = registry.commands(game.info)
    cook = {"dbu": {"race": "demon", "power_level": 1, "cooking_ranks": 3}}.get(rules, {})
    commands["party add"](name="Pim", **cook).run(game)
    with suppress(Refusal):
        present(commands[path](file=Upload(name="fuzz", data=data)).run(game))
        present(commands["status"]().run(game))


def spliced(data, splices):
    for at, length, new in splices:
        at %= len(data) + 1
        data = data[:at] + new + data[at + length :]
    return data


@pytest.mark.parametrize(("rules", "path"), IMPORTS)
@given(data=st.data())
def test_any_cells_under_real_headings(rules, path, data):
    game = games.load(rules).new()
    command = registry.commands(game.info)[path](file=Upload(name="", data=b""))
    first, *others = (column.title for column in command.columns(game))
    head = [first, *data.draw(st.lists(st.sampled_from(others), min_size=1, unique=True))]
    row = st.lists(CELLS, min_size=len(head), max_size=len(head))
    attempt(rules, path, text([head, *data.draw(st.lists(row, min_size=1, max_size=4))]).encode())


@settings(max_examples=150)
@given(st.sampled_from([b"", text(PANTRY).encode(), xlsx(Sheet1=PANTRY), ods(PANTRY)]), SPLICES)
def test_any_damage_to_a_file(data, splices):
    attempt("dbu", "pantry import", spliced(data, splices))


@settings(max_examples=150)
@given(st.sampled_from([xlsx(Sheet1=PANTRY), ods(PANTRY)]), st.data())
def test_any_damage_inside_a_workbook(book, data):
    parts = unzipped(book)
    name = data.draw(st.sampled_from(sorted(parts)))
    pieces = parts[name].split(b'"')
    pieces[data.draw(st.integers(0, len(pieces) - 1))] = data.draw(st.sampled_from(WORDS)).encode()
    attempt("dbu", "pantry import", zipped(parts | {name: b'"'.join(pieces)}))


def places(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from places(value[key])


@pytest.fixture(scope="module", params=games.GAMES)
def export(request, tmp_path_factory):
    with demo.build(tmp_path_factory.mktemp("fuzz") / "a.stockpot", request.param) as campaign:
        list(demo.play(campaign))
        return campaign.run(ExportCampaign()).data


VALUES = st.sampled_from(
    [None, True, 0, 1, -1, 10**9, 10**30, 0.5, "", "x", "\x1b", [], {}, [0], ...]
)


@settings(max_examples=100)
@given(section=st.sampled_from([None, "rows"]), at=st.integers(0, 10**6), value=VALUES)
def test_any_change_to_a_campaigns_json(export, section, at, value):
    document = json.loads(export)
    spots = list(places(document.get(section, document)))
    holder, key = spots[at % len(spots)]
    if value is ...:
        del holder[key]
    else:
        holder[key] = value
    upload = Upload(name="a.json", data=json.dumps(document).encode())
    with (
        TemporaryDirectory() as folder,
        suppress(Refusal),
        load(upload, Path(folder, "b.stockpot")) as campaign,
    ):
        commands = registry.commands(campaign.game_type)
        for path in ("status", "pantry list", "buffs", "log", "undo", "status", "redo"):
            present(campaign.run(commands[path]()))


@given(splices=SPLICES)
def test_any_damage_to_a_campaigns_json(export, splices):
    with TemporaryDirectory() as folder, suppress(Refusal):
        load(Upload(name="a", data=spliced(export, splices)), Path(folder, "b.stockpot")).close()
