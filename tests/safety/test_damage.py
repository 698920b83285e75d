"""Trouble is called by its true name, and a file that is copied over is read afresh."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from itertools import product
from pathlib import Path, PurePosixPath, PureWindowsPath
from random import Random

import pytest

from stockpot import Campaign, FileTrouble, Refusal, dbu, demo
from stockpot.bot.cache import CampaignCache
from stockpot.campaign import database
from stockpot.campaign.audit import check_row
from stockpot.campaign.registry import commands
from stockpot.checkup import check
from stockpot.core.game import Game
from stockpot.core.tables import Rows
from stockpot.present import present
from tests import needs
from tests.campaign.walk import stocked
from tests.safety.files import refused, sql
from tests.terminal import Terminal, stockpot
from tests.web.hosting import hosting, words

ODD_VALUES = ('"gravel"', '""', "-1", "999999")
EVENTFUL_MEALS = {
    "dbu": [
        "party add Pip --race saiyan --power-level 9 --cooking-ranks 3 --talent snack-fiend",
        "recipe add Grog --cook Pip --bonus local-recipe --groups beverage --race saiyan",
        "pantry add Sake",
        "cook Sake --total 99",
        "eat",
    ],
    "five-star": ["party add Pip --skill force=2d6", "meal serve special:0:2:Muddled", "eat"],
}
"""Each leaves Pip with all that showing a character looks up."""
NO_SUCH_QUALITY = "UPDATE entities SET data = replace(data, 'power-protein', 'gravel')"


@pytest.mark.parametrize(
    ("path", "address"),
    [
        (PureWindowsPath(r"\\nas\games\my saga"), "file:////nas/games/my%20saga"),
        (PureWindowsPath(r"C:\games\saga"), "file:///C:/games/saga"),
        (PurePosixPath("/games/who?#1"), "file:///games/who%3F%231"),
    ],
)
def test_a_files_address_never_names_a_host(path, address):
    assert database.uri(path) == f"{address}?mode=rw"


@needs.posix_paths
def test_sqlite_takes_the_address_of_a_network_path(saga):
    shared = PureWindowsPath(f"/{saga.resolve()}")
    with closing(sqlite3.connect(database.uri(shared), uri=True)) as db:
        assert db.execute("SELECT game FROM campaign").fetchone() == ("dbu",)


def test_an_old_sqlite_is_named(saga, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 36, 0))
    for line in ("status", "check", "new other.stockpot --rules dbu"):
        assert "needs SQLite 3.37 or later" in refused(*line.split())


def test_any_other_error_is_told_in_sqlites_words(saga):
    sql(saga, "CREATE TRIGGER t BEFORE INSERT ON steps BEGIN SELECT raise(FAIL, 'not today'); END")
    said = refused("wait", 5)
    assert "SQLite says: not today." in said and "damaged" not in said


def test_a_damaged_row_that_still_parses_is_named(saga):
    sql(saga, NO_SUCH_QUALITY)
    said = refused("pantry", "list")
    assert "holds a damaged row. pantry " in said and "`stockpot check`" in said
    with hosting(saga) as site:
        gm = site.seated("gm")
        for answer in (gm.post("/api/pantry/list"), gm.get("/pantry", follow_redirects=True)):
            assert answer.status_code == 503
            assert "holds a damaged row. pantry " in words(answer)
            assert "stockpot check" in words(answer)


@pytest.mark.parametrize("bug", [KeyError("slip"), json.JSONDecodeError("slip", "", 0)])
def test_a_bug_is_not_called_damage(saga, monkeypatch, bug):
    def slip(*_):
        raise bug

    monkeypatch.setattr(Game, "describe", slip)
    with pytest.raises(type(bug), match="slip"):
        stockpot("pantry", "list")


def leaves(value, place="$"):
    if isinstance(value, dict):
        return [leaf for key in value for leaf in leaves(value[key], f'{place}."{key}"')]
    if isinstance(value, list):
        return [leaf for n, each in enumerate(value) for leaf in leaves(each, f"{place}[{n}]")]
    return [(place, value)]


@pytest.mark.parametrize("rules", EVENTFUL_MEALS)
def test_a_character_that_passes_the_audit_can_be_shown_whatever_was_changed(rules):
    table = Terminal(Path("pip.stockpot"), rules)
    table(*EVENTFUL_MEALS[rules])
    with table.open() as campaign:
        game = campaign.view()
    status, pip, refused = commands(game.info)["status"](), game.character("Pip"), 0
    text = pip.stored()
    for found, odd in product(re.finditer(r'"[^"]*"|-?\d+', text), ODD_VALUES):
        try:
            changed = pip.model_validate_json(text[: found.start()] + odd + text[found.end() :])
            check_row(game.info, game, changed)
        except (Refusal, LookupError, ValueError):
            refused += 1
        else:
            game.tables[pip.table] = Rows([changed])
            assert present(status.run(game))
    assert refused and game.party.get(pip.id) != pip


@pytest.mark.parametrize("rules", ["dbu", "five-star"])
def test_no_damaged_value_gives_a_traceback(tmp_path, rules):
    with stocked(sound := tmp_path / "sound", rules) as campaign:
        list(demo.play(campaign))
        rows = campaign.store.db.execute("SELECT kind, id, data FROM entities").fetchall()
    places = {
        (kind, place): (id, value)
        for kind, id, data in rows
        for place, value in leaves(json.loads(data))
    }
    random, named = Random(0), 0
    for (kind, place), (id, value) in sorted(places.items()):
        odd = "gravel" if isinstance(value, str) else random.choice([0, -1, 999])
        shutil.copy(sound, "saga.stockpot")
        change = f"json_set(data, '{place}', {odd!r}) WHERE (kind, id) = ('{kind}', {id})"
        sql("saga.stockpot", f"PRAGMA synchronous = OFF; UPDATE entities SET data = {change}")
        for line in ("status", "pantry list", "party list", "cook --again", "eat", "undo"):
            if "damaged" in (said := stockpot(*line.split()).stderr):
                assert f"{kind} {id}" in " ".join(said.split())
                named += 1
    assert named


def twin_of(saga, *lines):
    """A copy that has gone its own way, by as many writes, and so with the same count of them."""
    shutil.copy(saga, "twin")
    for line in lines:
        assert stockpot("-c", "twin", *line.split()).exit_code == 0


def test_a_copy_with_as_many_steps_is_read_afresh(saga):
    twin_of(saga, "wait 7", "party set Mina --snacks 3")
    with Campaign.open(saga) as campaign:
        clock = campaign.view().scene.clock
        campaign.run(dbu.Wait(minutes=100))
        campaign.run(dbu.Wait(minutes=100))
        shutil.copyfile("twin", saga)
        campaign.run(dbu.Wait(minutes=1))
    with Campaign.open(saga) as campaign:
        assert campaign.view().scene.clock == clock + 8
        assert campaign.view().character("Mina").snacks == 3
    check(saga)


def test_the_page_and_the_bot_show_the_copy(saga):
    with hosting(saga) as site, closing(CampaignCache()) as bots:
        gm = site.seated("gm")
        twin_of(saga, "party set Mina --rename Wilhelmina")
        assert gm.post("/api/wait", json={"minutes": 5}).status_code == 200
        assert "Mina" in words(gm.get("/party"))
        with bots.borrow(saga) as campaign:
            assert campaign.view().party.named("Mina")
        shutil.copyfile("twin", saga)
        assert "Wilhelmina" in words(gm.get("/party"))
        with bots.borrow(saga) as campaign:
            assert campaign.view().party.named("Wilhelmina")


@pytest.mark.parametrize("other", ["game", "format"])
def test_a_copy_of_another_kind_is_never_written_to_as_if_it_were_the_same(saga, other):
    Campaign.create("twin", "five-star" if other == "game" else "dbu").close()
    if other == "format":
        sql("twin", "PRAGMA user_version = 1")
    with Campaign.open(saga) as campaign:
        campaign.view()
        shutil.copyfile("twin", saga)
        with pytest.raises(FileTrouble, match="replaced while it was open"):
            campaign.run(dbu.Wait(minutes=1))
    assert saga.read_bytes() == Path("twin").read_bytes()


@pytest.mark.parametrize(
    ("splice", "said"),
    [
        ("REPLACE INTO steps SELECT * FROM twin.steps WHERE number = {}", "is not as step {} left"),
        ("DELETE FROM steps WHERE number = {}", "Step {} is missing"),
    ],
)
def test_check_finds_steps_that_do_not_chain(saga, splice, said):
    twin_of(saga, "wait 7")
    with Campaign.open(saga) as campaign:
        number = campaign.revision + 1
        campaign.run(dbu.Wait(minutes=100))
        campaign.run(dbu.Wait(minutes=100))
    sql(saga, f"ATTACH 'twin' AS twin; {splice.format(number)}")
    assert said.format(number) in refused("check")
