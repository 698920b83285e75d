"""Whatever the bytes, a reader refuses them, or takes them and leaves a campaign that plays."""

import json
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import strategies as st

from stockpot import Refusal, Upload, demo
from stockpot.campaign.commands.copies import ExportCampaign
from stockpot.campaign.json_import import load
from stockpot.campaign.registry import commands
from stockpot.checkup import check
from stockpot.present import present
from tests.fuzzing import assert_some_accepted_and_some_refused
from tests.sheets.files import ods, text, unzipped, xlsx, zipped
from tests.sweeps import ENGINES, EVERY_GAME, GEAR, IN_PYTHON, SYSTEMS, upload

COOKS = {"dbu": {"race": "demon", "power_level": 1, "cooking_ranks": 3}, "five-star": {}}
WING = {"Name": "Roc Wing", "Part": "wing", "Effects": "speed=rarity", "Count": 2}
SYSTEM_ROWS = {
    "catalogue import": WING,
    "creature import": {"Name": "Roc", "Rarity": 2, "Parts": "wing; eye"},
    "place import": {"Name": "Moor", "Effects": "Wet feet"},
    "pantry import": WING,
    "party import": {"Name": "Okra", "Cooking": 7},
    "recipe import": {"Name": "Fondue", "Needs": "2x Fat", "Superb": "speed=5"},
    "table import": {"Size": "1-3", "Dish": "Soup"},
}
FOOD = [
    ["Name", "Group", "Grade", "Healthiness", "Heartiness", "Count", "Qualities"],
    ["Mammoth Rib", "Protein", 2, -1, 4, 2, "Big Portions; Power Protein"],
    ["Pâté", "Protein", 1, 0, 1, 4, "Versatile (Fats, Oils and Sweets)"],
    ["Toffee", "Fats", 1, -2, 1, 12, ""],
]
SOUND_ROWS = {
    "catalogue import": dict(zip(*FOOD[:2], strict=True)),
    "pantry import": dict(zip(*FOOD[:2], strict=True)),
    "party import": {"Name": "Okra", "Race": "Saiyan", "Power Level": 7},
    "place import": {"Place": "Moor", "Finds": "Potato"},
    "recipe import": {"Name": "Fondue", "Cook": "Pim", "Bonus": "Gourmet", "Groups": "Dairy"},
}
IMPORTS = [
    (rules, path)
    for rules in ENGINES
    for path in commands(EVERY_GAME[rules])
    if path.endswith(" import")
]
READING = ("status", "party list", "pantry list", "catalogue list", "buffs")
WORDS = [
    *("", "0", "1", "3", "-1", "2.5", "1e99", "9" * 40, "yes", "x", "-", "#REF!", "()", "("),
    *("Pim", "Rice", "Apple", "Fats", "Saiyan", "Gourmet", "Versatile (", "Versatile (Dairy)"),
    *("4d6", "0d0", "Force +2", "999999999x Fats", "Stuffed", "Big Portions"),
    *("\x00", "\x1b", "+", "²", "'", "x" * 99),
]
CELLS = st.sampled_from(WORDS) | st.text(max_size=6)
ANYWHERE = st.integers(0, 10**6)
SPLICES = st.lists(st.tuples(ANYWHERE, st.integers(0, 9), st.binary(max_size=4)), max_size=3)


@cache
def table_for(rules):
    game, kinds = EVERY_GAME[rules].begin(), commands(EVERY_GAME[rules])
    kinds["party add"](name="Pim", **COOKS.get(rules, {})).run(game)
    if rules in SYSTEMS:
        kinds["pack add"](file=upload(GEAR)).run(game)
    return game


def importing(rules, path, data):
    table = {"table": "menu"} if path == "table import" else {}
    return commands(EVERY_GAME[rules])[path](file=Upload(name="fuzz", data=data), **table)


def imports_sheet(rules, path, data):
    game, kinds = table_for(rules).fork(), commands(EVERY_GAME[rules])
    try:
        result = importing(rules, path, data).run(game)
    except Refusal:
        return False
    assert present(result)
    game.check_state()
    for query in READING:
        assert present(kinds[query]().run(game.fork()))
    return True


def imports_campaign(data):
    with TemporaryDirectory() as folder:
        try:
            campaign = load(Upload(name="a.json", data=data), Path(folder, "b.stockpot"))
        except Refusal:
            assert not list(Path(folder).iterdir())
            return False
        with campaign:
            for path in (*READING, "log", "undo", "status", "redo"):
                assert present(campaign.run(commands(campaign.game_type)[path]()))
        check(campaign.path)
    return True


def spliced(data, splices):
    for at, length, new in splices:
        at %= len(data) + 1
        data = data[:at] + new + data[at + length :]
    return data


@st.composite
def sheets(draw, titles, sound):
    """A sound row's headings and some others, over rows that are that one with cells changed."""
    others = draw(st.lists(st.sampled_from(titles), unique=True, max_size=4))
    head = list(dict.fromkeys([*sound, *others]))
    changes = st.dictionaries(st.sampled_from(head), CELLS)
    rows = [sound | change for change in draw(st.lists(changes, min_size=1, max_size=3))]
    return text([head, *([row.get(title, "") for title in head] for row in rows)]).encode()


@pytest.mark.parametrize(("rules", "path"), IMPORTS)
def test_any_cells_under_real_headings(rules, path):
    titles = [column.title for column in importing(rules, path, b"").columns(table_for(rules))]
    rows = SYSTEM_ROWS if rules in SYSTEMS else SOUND_ROWS
    sound = {title: cell for title, cell in rows[path].items() if title in titles}
    trial = partial(imports_sheet, rules, path)
    assert_some_accepted_and_some_refused(
        trial, sheets(titles, sound), examples=25 if rules in SYSTEMS else 80
    )


@pytest.mark.parametrize("rules", IN_PYTHON)
@pytest.mark.parametrize(
    "file", [text(FOOD).encode(), xlsx(Sheet1=FOOD), ods(FOOD)], ids=["csv", "xlsx", "ods"]
)
def test_any_damage_to_a_file(rules, file):
    def trial(data, splices):
        return imports_sheet(rules, "pantry import", spliced(data, splices))

    assert_some_accepted_and_some_refused(trial, st.sampled_from([file, file, b""]), SPLICES)


@pytest.mark.parametrize("rules", IN_PYTHON)
@pytest.mark.parametrize("book", [xlsx(Sheet1=FOOD), ods(FOOD)], ids=["xlsx", "ods"])
def test_any_damage_inside_a_workbook(rules, book):
    def trial(name, at, word):
        pieces = parts[name].split(b'"')
        pieces[at % len(pieces)] = word.encode()
        return imports_sheet(rules, "pantry import", zipped(parts | {name: b'"'.join(pieces)}))

    parts = unzipped(book)
    names, words = st.sampled_from(sorted(parts)), st.sampled_from(WORDS)
    assert_some_accepted_and_some_refused(trial, names, ANYWHERE, words)


def places(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from places(value[key])


@pytest.fixture(scope="module", params=ENGINES)
def export(request, tmp_path_factory):
    with demo.build(tmp_path_factory.mktemp("fuzz") / "a.stockpot", request.param) as campaign:
        list(demo.play(campaign))
        return campaign.run(ExportCampaign()).data


VALUES = st.sampled_from(
    [None, True, 0, 1, -1, 10**9, 10**30, 0.5, "", "x", "\x1b", [], {}, [0], ...]
)


@pytest.mark.parametrize("section", [None, "rows"])
def test_any_change_to_a_campaigns_json(export, section):
    def trial(at, value):
        document = json.loads(export)
        spots = list(places(document[section] if section else document))
        holder, key = spots[at % len(spots)]
        if value is ...:
            del holder[key]
        else:
            holder[key] = value
        return imports_campaign(json.dumps(document).encode())

    assert_some_accepted_and_some_refused(trial, ANYWHERE, VALUES, examples=100)


def test_any_damage_to_a_campaigns_json(export):
    assert_some_accepted_and_some_refused(
        lambda splices: imports_campaign(spliced(export, splices)), SPLICES
    )
