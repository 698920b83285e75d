"""Hunger, qualities, and one Meal at a time."""

import pytest

from tests.dbu.moves import cook, fight_on, seat

TWO_QUALITIES = "protein:1:empowering:full-recovery"


@pytest.fixture(autouse=True)
def party(endless):
    seat(endless)
    seat(endless, name="Oboe")


@pytest.mark.parametrize(("portions", "hunger"), [(1, 2), (2, 2), (3, 1), (5, 0), (7, 0)])
def test_a_meal_relieves_half_its_ingredients_rounded_up(endless, portions, hunger):
    endless("party set Mina --hunger 3")
    cook(endless, f"{portions}x Rice")
    assert endless("eat")["eaters"][0]["hunger"] == hunger


def test_hunger_applies_now_and_benefits_wait(endless):
    endless("party set Mina --hunger 3")
    cook(endless, "dairy:2")
    endless("eat")
    mina, hungry = endless.status("Mina"), {"combat_rolls": -6, "stress_bonus": -2}
    assert mina["modifiers"] == hungry
    assert mina["next_encounter"]["modifiers"] == hungry | {"soak": 3}


def test_each_eats_a_meal_once(endless):
    cook(endless, "Rice")
    endless("eat Mina")
    assert "Mina already had" in endless.refuses("eat Mina")
    assert endless("eat")["summary"] == "Oboe ate Rice."
    assert "no meal on the table" in endless.refuses("eat")


def test_each_eater_picks_exactly_one_quality(endless):
    cook(endless, TWO_QUALITIES)
    assert "Empowering or Full Recovery" in endless.refuses("eat")
    assert "no quality in this Meal" in endless.refuses("eat --quality spicy")
    assert endless("eat Mina --quality empowering")["notes"] == []
    assert "regains all" in endless("eat Oboe --quality full-recovery")["notes"][0]
    mina, oboe = endless("encounter start")["characters"]
    assert mina["modifiers"] == {"wound_rolls": 2, "combat_rolls": 3}
    assert oboe["modifiers"] == {"wound_rolls": 2, "steadfast": 1}


def test_a_preview_shows_each_quality_apart(endless):
    preview = endless(f"preview {TWO_QUALITIES}")
    assert preview["characters"][0]["modifiers"] == {"wound_rolls": 2}
    changes = [option["changes"]["Mina"] for option in preview["options"]]
    assert changes == [{"combat_rolls": 3}, {"steadfast": 1}]
    assert "Mina Strike +3, Dodge +3, Wound +3" in endless.says(f"preview {TWO_QUALITIES}")


def test_qualities_of_use_are_no_choice(endless):
    mina = fight_on(endless, "dairy:1:big-portions:fresh:empowering:as=fats")
    assert mina["quality"] == "Empowering"


def test_the_same_quality_twice_counts_once(endless):
    mina = fight_on(endless, "dairy:1:empowering fats:1:empowering")
    assert mina["modifiers"]["combat_rolls"] == 3


def test_a_second_meal_needs_keep_or_replace_and_always_relieves_hunger(endless):
    endless("party set Mina --hunger 2")
    cook(endless, "dairy:2")
    endless("eat")
    cook(endless, "fats:2:awakening")
    assert "--keep or --replace" in endless.refuses("eat")
    endless("eat Mina --keep", "eat Oboe --replace")
    mina, oboe = endless("encounter start")["characters"]
    assert (mina["modifiers"], mina["hunger"], mina["unlocked_potential"]) == ({"soak": 3}, 0, 1)
    assert (oboe["modifiers"], oboe["unlocked_potential"]) == ({"saving_throws": 3}, 1)


def test_replacing_a_meal_takes_back_nothing_that_it_did(endless):
    cook(endless, "fats:2:awakening")
    endless("eat")
    assert fight_on(endless, "Rice", "--replace")["unlocked_potential"] == 1


def test_fighters_neither_cook_nor_eat_but_bystanders_do(endless):
    endless("encounter start Mina")
    assert "in the encounter" in endless.refuses("cook Rice --cook Mina")
    endless("cook Rice --total 10")
    assert "cannot eat a Meal in an encounter" in endless.refuses("eat Mina")
    assert endless("eat")["summary"] == "Oboe ate Rice."


def test_everyone_leaves_out_those_who_are_away(endless):
    endless("party away Oboe")
    cook(endless, "Rice")
    assert "Oboe is away" in endless.refuses("eat Oboe")
    assert endless("eat")["summary"] == "Mina ate Rice."


def test_a_meal_is_named_by_number_or_name_and_a_number_is_no_prefix(endless):
    first = cook(endless, "9x Rice")["meal"]
    cook(endless, "Eggs")
    assert "no meal 9" in endless.refuses("eat --meal 9")
    assert endless(f"eat Mina --meal '#{first}'")["summary"] == "Mina ate 9x Rice."
    assert endless("eat Oboe --meal eggs")["summary"] == "Oboe ate Eggs."


def test_a_meal_holds_its_effects_and_reads_the_eater_when_used(endless):
    endless("pantry add Ham --group protein --grade 2")
    cook(endless, "Ham")
    endless("eat", "pantry set Ham --grade 1", "party set Mina --power-level 15 --race saiyan")
    assert endless("encounter start")["characters"][0]["modifiers"] == {"wound_rolls": 4 * 2}


def test_power_stacks_but_nobody_is_drunk_twice(endless):
    endless("homebrew quality Wild --effect 'state drunk, state drunk, state power, state power'")
    modifiers = fight_on(endless, "dairy:2:wild")["modifiers"]
    assert modifiers == {"soak": 3, "combat_rolls": 2 * 3 - 3, "saving_throws": -3}
