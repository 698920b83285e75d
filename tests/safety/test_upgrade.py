"""From format 1 to 2: an export comes out as its file does, and all of history is converted."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from stockpot import Campaign, Upload, dbu
from stockpot.campaign import json_export
from stockpot.campaign.json_import import load
from stockpot.checkup import check
from stockpot.core.actor import ONLOOKER
from tests.safety.saved_formats import FOLDER, give, saved
from tests.sweeps import IN_PYTHON


def imported(name):
    return load(Upload(name=name, data=(FOLDER / name).read_bytes()), Path("new.stockpot"))


def contents(campaign):
    with campaign.reading():
        whole = json.loads(json_export.export(campaign.store))
    return whole | {"title": None, "pot": whole["pot"]["portions"]}


@pytest.mark.parametrize("rules", IN_PYTHON)
def test_an_export_is_upgraded_as_its_file_is(rules):
    with (
        Campaign.open(shutil.copyfile(saved(rules, 1), "old.stockpot")) as opened,
        imported(f"{rules}-export-1.json") as loaded,
    ):
        assert contents(loaded) == contents(opened)


def test_a_row_is_converted_again_when_what_it_depends_on_changes():
    """Roe is stocked in step 2 and cooked in 3. A pack lists it in 4, and 5 renames it Spawn."""
    with imported("renamed-export-1.json") as campaign:
        check(campaign.path)
        seen = {}
        for step in (3, 5, 4):
            give(campaign, "undo", to=step)
            game = campaign.view()
            seen[step] = game.pantry[2].source, game.scene.last_pot[0].stock
        assert seen == {3: (None, 2), 4: ("roe", 2), 5: (None, None)}
    check(campaign.path)


def test_only_what_the_party_once_held_counts_as_met():
    """Roe was stocked and used up. Ash and Gall were only noted, and Gall hidden."""
    with imported("unmet-export-1.json") as campaign:
        assert [stock.name for stock in campaign.view(ONLOOKER).pantry] == ["Roe"]
        assert "no ingredient" in campaign.why_not(dbu.Calc(ingredients=["Gall"]), ONLOOKER)


def test_a_row_that_an_import_brought_with_no_step_is_not_damage():
    path = shutil.copyfile(saved("five-star", 1), "old.stockpot")
    with closing(sqlite3.connect(path)) as db, db:
        (id,) = db.execute(
            "UPDATE campaign SET next_id = next_id + 1 RETURNING next_id - 1"
        ).fetchone()
        row = {"id": id, "name": "Toast", "ingredients": ["Potato"]}
        db.execute("INSERT INTO entities VALUES ('dishes', ?, ?)", (id, json.dumps(row)))
    check(path)
    with Campaign.open(path) as campaign:
        give(campaign, "undo", to=0)
        assert campaign.view().choices("dishes")[0] == "Toast"
