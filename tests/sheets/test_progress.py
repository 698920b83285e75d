"""A long import, export or pack says how far it has come."""

import pytest

from stockpot import Upload, games
from stockpot.campaign.registry import commands
from stockpot.core.progress import watching
from tests.sheets.files import text, xlsx

ROWS = [["Name", "Group", "Grade"], *([f"Root {n}", "Fats", 1] for n in range(200))]


def shares(game, path, **fields):
    """By what was being done, each share that was reported."""
    told = {}
    with watching(lambda doing, share: told.setdefault(doing, []).append(share)):
        commands(game.info)[path](**fields).run(game)
    return told


def is_steady(reported):
    return reported == sorted(reported) and len(reported) > 3 and reported[-1] > 0.75


@pytest.mark.parametrize("path", ["pantry import", "catalogue import"])
def test_an_import_reports_each_stage(path):
    told = shares(games.load("dbu").new(), path, file=Upload(name="a", data=xlsx(Sheet1=ROWS)))
    checking = "Checking rows" if path == "pantry import" else "Checking entries"
    assert all(is_steady(told[stage]) for stage in ("Reading rows", "Importing", checking))


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_so_does_an_export(name):
    game = games.load("dbu").new()
    shares(game, "pantry import", file=Upload(name="a", data=text(ROWS).encode()))
    told = shares(game, "pantry export", file=name)
    assert is_steady(told["Listing rows"]) and is_steady(told["Writing the file"])
