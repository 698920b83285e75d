"""Changing a system in mid-campaign."""

from pathlib import Path

import pytest

from tests.custom.conftest import written
from tests.terminal import stockpot

RULES = """
[attributes.character]
level = 1
luck = 0
[attributes.ingredient]
tier = 1
smell = ["faint", "strong"]
[formulas]
size = "2 * sum(tier)"
[stats]
wits = "Wits"
grit = "Grit"
[statuses]
queasy = { effects = [{ modifier = "grit", amount = -1 }] }
[meters]
hunger = { most = 5 }
[events]
rest = {}
[checks]
stomach = { dice = "1d6", target = 4 }
[pantry]
keeps = "9 days"
[cooking]
until = "rest"
effects = [
  { modifier = "wits", amount = "size + level" },
  { save = "stomach", failed = [{ status = "queasy" }] },
]
[ingredients]
Egg = { tier = 2 }
"""


def edited(*pairs):
    text = RULES
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new)
    return f"system update {written(text)}"


@pytest.fixture
def table(ours):
    table = ours(RULES)
    table("party add Ash --set luck=2,hunger=4", "pantry add '3x Egg'")
    table("pantry add Durian --set smell=strong")
    return table


def test_a_trial_says_what_would_change_and_saves_nothing(table):
    line, before = edited(("level = 1", "level = 3"), ("tier = 2", "tier = 5")), table("status")
    assert table(f"{line} --dry-run")["notes"] == [
        "Changed: ingredients.Egg and attributes.character.level.",
        "In the pantry, with the catalogue's new numbers: Egg.",
        "Ash: level 1 to 3.",
    ]
    assert table("status") == before


def test_a_cooked_meal_stays_as_it_was_and_the_next_follows_the_new_rules(table):
    table("cook Egg", edited(("2 * sum", "10 * sum"), ("tier = 2", "tier = 3")), "eat --dice 6")
    assert table.status("Ash")["modifiers"] == {"wits": 5}
    table("event rest", "cook Egg", "eat --dice 6")
    assert table.status("Ash")["modifiers"] == {"wits": 31}


def test_one_undo_takes_it_back_and_the_history_stays_sound(table):
    original = Path("ours.toml").read_text("utf-8")
    table(edited(("tier = 2", "tier = 3"), ("[meters]", "[meters]\nthirst = {}")))
    table("party set Ash --set thirst=1", "check", "undo", "undo", "system export back.toml")
    assert Path("back.toml").read_text("utf-8") == original
    assert table("preview Egg")["characters"][0]["modifiers"]["wits"] == 5
    assert stockpot("-c", table.path, "check").exit_code == 0


EATEN = ["cook Egg", "eat --dice 1"]
NO_REST = [("rest = {}", ""), ('until = "rest"', "")]


@pytest.mark.parametrize(
    ("played", "edits", "reason"),
    [
        ([], [("luck = 0", "")], "Ash has a value for luck, which is gone"),
        ([], [("luck = 0", "luck = { most = 1 }")], "Ash has luck = 2, which is no longer"),
        ([], [("most = 5", "most = 3")], "Ash has hunger = 4, which is no longer"),
        ([], [("hunger =", "appetite =")], "Ash uses meters.hunger, which is gone"),
        ([], [('"strong"', '"stronger"')], "Durian has smell = strong, which is no longer"),
        ([], [("[ingredients]", "[groups]\nfood = {}\n[ingredients]")], "Durian uses groups."),
        (["wait 2d"], [("9 days", "1 day")], "Egg would spoil at once"),
        (["cook Egg"], [("target = 4", "target = 6")], "uses checks.stomach, which has changed"),
        (["cook Egg"], [("level", "rank_held")], "uses attributes.character.level, which is gone"),
        (["cook Egg"], NO_REST, "The meal Egg uses events.rest"),
        (EATEN, NO_REST, "Ash uses events.rest, which is gone"),
        (EATEN, [("amount = -1", "amount = -9")], "Ash uses statuses.queasy, which has changed"),
        (EATEN, [("wits", "cunning")], "Ash uses stats.wits, which is gone"),
    ],
)
def test_it_refuses_rather_than_lose_anything(table, played, edits, reason):
    table("status", *played)
    assert reason in " ".join(table.refuses(edited(*edits)).split())


def test_a_choice_that_a_cooked_meal_needs_keeps_its_terms(table):
    choice = '[choices.side]\nby = "eater"\nat = "eating"\noptions = [1, 2]\n[meters]'
    uses = ("size + level", "size + side")
    table(edited(uses, ("[meters]", choice)), "cook Egg")
    changed = edited(uses, ("[meters]", choice.replace("2]", "9]")))
    assert "uses choices.side, which has changed" in table.refuses(changed)


def test_what_is_back_at_its_default_may_go(table):
    table("party set Ash --set luck=0,hunger=0")
    table(edited(("luck = 0", ""), ("hunger = { most = 5 }", "")))
    assert table.status("Ash")["meters"] == {}


def test_the_log_tells_of_an_update_without_the_file(table):
    table(edited(("tier = 2", "tier = 3")))
    log = table.says("log")
    assert "Updated the system." in log and "[stats]" not in log


def test_it_says_where_a_setting_hides_the_change(table):
    table(edited(("[formulas]", "[numbers]\nedge = 1\n[formulas]")), "rules set edge 3")
    notes = table(edited(("[formulas]", "[numbers]\nedge = 2\n[formulas]")))["notes"]
    assert notes[1] == "Also changed by the table's own setting, which wins: numbers.edge."


@pytest.mark.parametrize("later", ["cook Egg", "party set Ash --set thirst=1"])
def test_an_update_is_not_taken_from_under_what_rests_on_it(table, later):
    table(edited(("stomach", "nerve"), ("[meters]", "[meters]\nthirst = {}")), later)
    assert "step 4" in table.refuses("undo --only 4")


def test_nor_from_under_an_imported_sheet(table):
    Path("party.csv").write_text("Name,Charm\nCy,2\n")
    table(edited(("luck = 0", "luck = 0\ncharm = 0")), "party import party.csv")
    assert "step 4" in table.refuses("undo --only 4")


def test_a_pack_keeps_what_it_rests_on(table):
    Path("more.toml").write_text(
        '[pack]\nname = "More"\ngame = "custom"\n'
        '[ingredients.yam]\nname = "Yam"\neffects = [{ modifier = "wits", amount = "size" }]\n'
    )
    table("pack add more.toml")
    assert "'size' is not defined" in table.refuses(edited(("size", "bulk")))
