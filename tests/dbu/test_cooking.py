"""The check, the pantry, and F."""

import pytest

from tests.dbu.moves import cook, foreseen, grades, learn, seat
from tests.terminal import named

TROUT = "pantry add Trout --group protein --grade 1 --quality fresh"


@pytest.fixture(autouse=True)
def mina(dbu, endless):
    for table in (dbu, endless):
        seat(table, "--cooking-bonus 7")


def test_targets_rise_by_4_past_grandmaster(endless):
    targets = [endless(f"preview {n}x Rice")["target"] for n in range(1, 8)]
    assert targets == [10, 14, 18, 22, 26, 30, 34]


@pytest.mark.parametrize(
    ("dice", "total", "success"),
    [("7", 14, True), ("6", 13, False), ("1", 1 + 7 - 2, False), ("10,3", 10 + 7 + 3, True)],
)
def test_real_dice_against_a_target_of_14(endless, dice, total, success):
    cooked = endless(f"cook Rice Eggs --dice {dice}")
    assert (cooked["target"], cooked["total"], cooked["success"]) == (14, total, success)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--dice 11", "A d10 has no face 11"),
        ("--dice 10", "the next is a d4"),
        ("--dice 10,5", "A d4 has no face 5"),
        ("--dice 4,2", "this takes 1"),
        ("--dice 4 --total 9", "not both"),
    ],
)
def test_dice_that_were_not_rolled_spend_nothing(dbu, options, reason):
    dbu("pantry add Rice")
    assert reason in dbu.refuses(f"cook Rice {options}")


def test_a_failure_spends_the_hour_and_the_pot_and_leaves_nothing(dbu):
    dbu("party set Mina --cooking-ranks 2 --talent leftover-planner", "pantry add Rice --count 3")
    assert not dbu("cook Rice Rice --total 13")["success"]
    assert (dbu.uses(), dbu("status")["clock"]) == ({"Rice": 1}, 60)
    assert dbu.status("Mina")["snacks"] == 0
    assert "no meal on the table" in dbu.refuses("eat")


def test_too_few_portions(dbu):
    dbu("pantry add Rice --count 2")
    assert "needs 3 portions of Rice, and the pantry has 2" in dbu.refuses("cook '3x Rice'")


def test_the_pantry_holds_only_what_the_party_has(dbu):
    assert dbu.uses() == {}
    assert "no ingredient in the pantry called 'Rice'" in dbu.refuses("preview Rice")


def test_the_default_cook_rolls_highest_then_comes_first(endless):
    seat(endless, "--cooking-bonus 9", name="Oboe")
    seat(endless, "--cooking-bonus 9", name="Tuba")
    assert endless("preview Rice")["cook"] == "Oboe"
    assert endless("party away Oboe", "cook Rice")["cook"] == "Tuba"


def test_a_preview_says_how_long_freshness_lasts(dbu):
    dbu(TROUT, "wait 25")
    assert "Trout is fresh for 35 more minutes" in dbu.says("preview Trout")


def test_freshness_is_read_when_cooking_starts(dbu):
    dbu(f"{TROUT} --count 3")
    assert [cook(dbu, "Trout")["contents"]["courses"][0]["f"] for _ in range(3)] == [4, 4, 1]


def test_a_pot_takes_the_oldest_lot_that_is_still_fresh(dbu):
    dbu(f"{TROUT} --old")
    assert grades(dbu, "Trout") == [1]
    dbu("pantry add Trout", "wait 50", "pantry add Trout")
    assert dbu("preview Trout")["notes"] == ["Trout is fresh for 10 more minutes."]


def test_a_pot_takes_an_opened_big_portion_before_a_fresh_one(dbu):
    dbu(f"{TROUT} --quality big-portions --old")
    cook(dbu, "Trout")
    dbu("pantry add Trout")
    assert [grades(dbu, f"{n}x Trout") for n in (1, 2, 3)] == [[1], [2], [4]]


def test_each_use_of_big_portions_is_an_ingredient(dbu):
    dbu("pantry add Tail --group protein --grade 1 --quality big-portions")
    cooked = cook(dbu, "3x Tail")
    assert (cooked["target"], cooked["contents"]["relief"]) == (18, 2)
    assert (cooked["contents"]["courses"][0]["f"], dbu.uses()) == (3, {})


def test_f_stacks_within_a_group_and_stops_at_4(endless):
    assert grades(endless, "dairy:1 dairy:2 fats:1 beverage:3 beverage:3 beverage:3") == [3, 1, 4]


def test_house_rule_every_group_starts_from_the_meals_best_grade(endless):
    endless("rules set whole-meal-grade on")
    assert grades(endless, "dairy:1 dairy:1 fats:3 beverage:2") == [4, 3, 3]


def test_simplicity_is_a_floor_under_stacking_and_local_food(endless):
    learn(endless, "simplicity", "carbs")
    learn(endless, "local-recipe", "carbs", "--race earthling")
    by_count = [foreseen(endless, f"{n}x carbs:1")["max_ki"] for n in (1, 2, 3, 4)]
    assert by_count == [30, 30, 40, 40]


def test_house_rule_rounds_before_the_tier(endless):
    assert foreseen(endless, "protein:3") == {"wound_rolls": 5}
    endless("rules set round-before-tier on")
    assert foreseen(endless, "protein:3") == {"wound_rolls": 6}


def test_a_race_blocks_only_food_groups(endless):
    endless("party set Mina --race namekian --hunger 1")
    learn(endless, "gym-food", "protein,protein")
    assert foreseen(endless, "protein:1 protein:1:power-protein") == {"wound_rolls": 6, "might": 6}


def test_improvised_ingredients_that_differ_only_in_quality_stay_apart(endless):
    assert foreseen(endless, "dairy:1:empowering dairy:1") == {"soak": 3, "combat_rolls": 3}


def test_without_max_life_its_fractions_are_words(endless):
    [mina] = endless("preview fats:1:delicious-danger")["characters"]
    assert mina["max_life"] is None and "max_life" not in mina["modifiers"]
    assert "Max Life -1/4" in endless.says("preview fats:1:delicious-danger")


def test_stock_keeps_its_numbers_until_it_is_corrected(dbu):
    dbu("pantry add Ham --group protein --grade 2")
    assert "is different" in dbu.refuses("pantry add Ham --group protein --grade 3")
    dbu("pantry add ham --count 2", "pantry set Ham --grade 3 --quality big-portions")
    ham = named(dbu("pantry list")["pantry"], "Ham")
    assert (ham["grade"], ham["qualities"], ham["uses"]) == (3, ["big-portions"], 9)
    dbu("pantry remove Ham --uses 4")
    assert dbu.uses() == {"Ham": 5}


def test_an_unlimited_pantry_spends_nothing(endless):
    endless("pantry add Rice")
    cook(endless, "3x Rice")
    endless("rules set unlimited-pantry off")
    assert endless.uses() == {"Rice": 1}


def test_who_cooks_does_not_give_away_a_hidden_stand_in(dbu):
    seat(dbu, "--cooking-bonus 30", name="Oboe")
    dbu("party set Mina --cooking-bonus 29", "pantry add Eggs")
    learn(dbu, "gym-food", "protein,protein")
    dbu("pantry add Curd --group dairy --grade 1 --versatile-as protein --hidden 14")
    assert dbu("preview Eggs Curd")["cook"] == "Oboe"
    assert dbu("pantry reveal Curd", "preview Eggs Curd")["cook"] == "Mina"
