"""What follows from a character sheet."""

import pytest

from tests.dbu.moves import fight_on, learn, seat


@pytest.mark.parametrize(
    ("level", "flags", "tier", "ki"),
    [
        (1, "", 1, 50),
        (4, "", 1, 86),
        (5, "", 2, 98),
        (30, "", 7, 398),
        (10, "--minion", 2, 79),
        (4, "--minion", 1, 43),
        (10, "--minion --max-ki 100", 2, 100),
    ],
)
def test_base_tier_and_max_ki(dbu, level, flags, tier, ki):
    sheet = seat(dbu, flags, level=level)
    assert (sheet["base_tier"], sheet["max_ki"], sheet["max_life"]) == (tier, ki, None)


@pytest.mark.parametrize(
    ("sheet", "bonus"),
    [
        ("", 0),
        ("--personality 7 --scholarship 3 --cooking-ranks 2", 3 + 4),
        ("--personality 1 --scholarship 4", 2 + 2),
        ("--personality 12 --scholarship 8 --cooking-ranks 4", 6 + 8 + 4),
        ("--scholarship 8 --cooking-ranks 4 --cooking-bonus 5", 5),
    ],
)
def test_the_cooking_bonus(dbu, sheet, bonus):
    assert seat(dbu, sheet)["cooking_bonus"] == bonus


def test_adding_a_character_reads_back_what_follows(dbu):
    said = dbu.says(
        "party add Kale --race saiyan --power-level 11 --cooking-ranks 2 --personality 6"
    )
    for fact in ("Base Tier 3", "+7 (Personality +3, ranks +4)", "2 free of 2", "Warrior's"):
        assert fact in said


def test_a_new_level_names_the_maxima_to_update(dbu):
    seat(dbu, "--max-life 200 --max-ki 170")
    notes = dbu("party set Mina --power-level 15 --max-ki 230")["notes"]
    assert notes == ["Max Life is still 200: update it with --max-life."]


def test_races_match_whole_and_a_slip_is_refused(dbu):
    line = "party add Kale --power-level 1 --race"
    assert "Did you mean Saiyan?" in dbu.refuses(f"{line} Sayian")
    assert "Did you mean Namekian?" in dbu.refuses(f"{line} Namek")
    for race in ("'Bio Android'", "'Neko Majin'", "Frogfolk"):
        sheet = seat(dbu, name=race, race=race)
        assert (sheet["traits"], sheet["hunger_gain"]) == ({}, 1)


def test_unnatural_is_a_flag_that_stops_hunger_but_not_bonuses(endless):
    seat(endless, "--unnatural", race="saiyan")
    assert not seat(endless, name="Bones", race="undead")["unnatural"]
    assert fight_on(endless, "dairy:2")["modifiers"] == {"soak": 6}
    assert [c["hunger"] for c in endless("encounter end")["characters"]] == [0, 1]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("party add MINA --race earthling --power-level 1", "already in the party"),
        ("party set Mina --power-level 31", "the most is 30"),
        ("party set Mina --cooking-ranks 6", "the most is 5"),
        ("party set Mina --life 5", "rules set track-pools on"),
        ("party set Mina", "Nothing to change"),
        ("party set Nina --hunger 1", "Did you mean Mina?"),
        ("transform Mina --tier-boost 3", "0 to 2"),
        ("revert Mina", "not transformed"),
    ],
)
def test_a_sheet_that_cannot_be(dbu, line, reason):
    seat(dbu)
    assert reason in dbu.refuses(line)


def test_a_renamed_cook_keeps_their_recipes_and_a_removed_one_takes_them(dbu):
    seat(dbu)
    learn(dbu, "healthy", "dairy")
    assert dbu("party set Mina --rename Minna")["summary"] == "Mina: now called Minna."
    assert dbu("recipe list")["recipes"][0]["cook"] == "Minna"
    assert dbu("party remove Minna", "recipe list")["recipes"] == []


def test_every_tracked_number_can_be_corrected(endless):
    seat(endless, "--max-life 90", race="majin")
    learn(endless, "gourmet", "dairy")
    fight_on(endless, "dairy:3")
    endless("rules set track-pools on", "surge Mina ki", "snack Mina", "use Mina gourmet")
    endless("party set Mina --hunger 4 --life 5 --ki 6 --snacks 7 --unlocked-potential 1")
    endless("correct Mina --surges-used 0 --no-snack-used --counter gourmet --left 3 --unfed")
    status = endless("clock set --minutes 5 --round 9", "status")
    [mina] = status["characters"]
    assert (status["clock"], status["round"]) == (5, 9)
    assert [mina[n] for n in ("hunger", "life", "ki", "snacks", "surges_left")] == [4, 5, 6, 7, 1]
    assert (mina["unlocked_potential"], mina["snack_maneuver"]) == (1, True)
    assert (mina["counters"][0]["left"], mina["modifiers"]["surge_life"]) == (3, -9)
    assert endless("party set Mina --clear meal", "status")["characters"][0]["meal"] is None


def test_everyone_here_gains_a_level(dbu):
    for name, level in (("Mina", 4), ("Oro", 10), ("Zed", 1)):
        dbu(f"party add {name} --race earthling --power-level {level}")
    dbu("party away Zed", "party set Oro --max-life 90")
    said = dbu.says("party level")
    assert "Mina reaches Base Tier 2" in said
    assert "Oro (Max Life 90)" in said
    dbu("party level Oro --by 3")
    assert [sheet["power_level"] for sheet in dbu("party list")["party"]] == [5, 14, 1]
    assert "Oro would pass" in dbu.refuses("party level --by 17")
