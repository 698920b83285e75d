"""A meal saved in format 1 keeps the numbers that it had at the upgrade."""

import json
import shutil
import sqlite3
from contextlib import closing

from stockpot import Campaign
from tests.safety.saved_formats import give, saved


def opened_under(rules, layer):
    """The format 1 campaign, had its table made these settings."""
    path = shutil.copyfile(saved(rules, 1), "old.stockpot")
    with closing(sqlite3.connect(path)) as db, db:
        row = json.dumps({"layer": layer})
        db.execute("UPDATE entities SET data = ? WHERE kind = 'settings'", (row,))
    return Campaign.open(path)


def test_a_meal_keeps_its_rounding_in_force_and_on_the_table():
    with opened_under("dbu", {"house_rules": {"round_before_tier": True}}) as campaign:
        give(campaign, "rules set", rule="round-before-tier", value="off")
        game = campaign.view()
        held = [game.character("Gelée").in_force, game.character("Mina").waiting, *game.meals]
        assert {c.round_before_tier for each in held for c in each.contents.courses} == {True}


def test_a_meal_starts_its_day_at_the_upgrade():
    with opened_under("dbu", {}) as campaign:
        give(campaign, "wait", minutes=24 * 60 - 1)
        assert len(campaign.view().meals)
        give(campaign, "wait", minutes=1)
        assert not len(campaign.view().meals)


def test_a_ruined_meal_still_fills_and_costs_what_it_did():
    """Gelée has Fullness 4 and Wellness 5. The save costs 1 Fullness, and Kelp gives 3."""
    layer = {"house_rules": {"ruined_meals_fill": True}, "numbers": {"failed_save_wellness": 2}}
    with opened_under("five-star", layer) as campaign:
        give(campaign, "rules reset", rule="ruined-meals-fill")
        give(campaign, "rules reset", rule="failed-save-wellness")
        (eater,) = give(campaign, "eat", who=["Gelée"], total=0).characters
        assert (eater.fullness, eater.wellness) == (6, 3)
