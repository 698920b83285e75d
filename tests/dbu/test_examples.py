"""Worked examples of the rules, played through."""

import pytest

from tests.dbu.moves import cook, fight_on, foreseen, grades, learn, seat, shown


def test_a_grade_3_protein_at_base_tier_3(endless):
    seat(endless)
    assert endless("preview protein:3")["target"] == 10
    assert fight_on(endless, "protein:3")["modifiers"] == {"wound_rolls": 5}


def test_a_saiyan_eats_gym_food(endless):
    seat(endless, race="saiyan")
    learn(endless, "gym-food", "protein,protein")
    assert endless("preview protein:2 protein:1")["target"] == 14
    assert grades(endless, "protein:2 protein:1") == [3]
    assert fight_on(endless, "protein:2 protein:1")["modifiers"] == {"wound_rolls": 20, "might": 3}


def test_three_carbohydrates_reach_the_cap(endless):
    seat(endless, level=7)
    endless("party set Mina --hunger 2")
    assert grades(endless, "carbs:3 carbs:3 carbs:1") == [4]
    mina = fight_on(endless, "carbs:3 carbs:3 carbs:1")
    assert (mina["modifiers"], mina["hunger"]) == ({"max_ki": 28}, 0)


def test_namekian_gets_nothing_without_a_beverage(endless):
    seat(endless, race="namekian", level=7)
    assert fight_on(endless, "protein:3 dairy:2")["modifiers"] == {}
    assert "Protein +3: no Beverage in this Meal (Namekian)" in endless.says("status")


@pytest.mark.parametrize(("whole_meal", "surge"), [("off", 8), ("on", 12)])
def test_namekian_with_a_beverage(endless, whole_meal, surge):
    seat(endless, race="namekian", level=7)
    endless(f"rules set whole-meal-grade {whole_meal}")
    mina = fight_on(endless, "protein:3 beverage:2")
    assert mina["modifiers"] == {"wound_rolls": 3, "surge_life": surge, "surge_ki": surge}


def test_healthy_food_with_delicious_danger(endless):
    endless("rules set track-pools on")
    seat(endless, "--max-life 200", level=7)
    endless("party set Mina --life 100")
    learn(endless, "healthy-food", "fruit,fruit")
    mina = fight_on(endless, "fruit:2 fruit:1:delicious-danger")
    assert mina["modifiers"] == {"max_life": 10, "soak": 2, "combat_rolls": 4, "stress_bonus": 1}
    assert (mina["life"], mina["max_life"]) == (110, 210)


def test_a_hungry_saiyan_has_a_little_dairy(endless):
    seat(endless, race="saiyan", level=5)
    endless("party set Mina --hunger 4")
    mina = fight_on(endless, "dairy:1")
    assert mina["hunger"] == 3
    assert mina["modifiers"] == {"soak": 2, "combat_rolls": -6, "stress_bonus": -3}
    endless("encounter end")
    assert endless.status("Mina")["hunger"] == 5


def test_drunk_and_transformed(endless):
    seat(endless, level=5)
    endless("transform Mina --tier-boost 1")
    mina = fight_on(endless, "beverage:1:high-alcohol-content")
    assert mina["modifiers"] == {
        "surge_life": 2,
        "surge_ki": 2,
        "dodge_rolls": 6,
        "combat_rolls": -3,
        "saving_throws": -3,
    }
    assert shown(mina).items() >= {"Strike": -3, "Dodge": 3, "Wound": -3}.items()


def test_simplicity_with_two_plain_proteins(endless):
    seat(endless)
    learn(endless, "simplicity", "protein")
    assert cook(endless, "protein:1 protein:1")["contents"]["courses"][0]["f"] == 3
    assert foreseen(endless, "protein:1 protein:1") == {"wound_rolls": 5}


@pytest.mark.parametrize(("portions", "chance"), [(1, "4/5"), (2, "2/5"), (3, "1/10"), (4, "0")])
def test_the_chances_of_a_cook_at_plus_7(endless, portions, chance):
    seat(endless, "--cooking-ranks 2 --personality 6")
    assert endless(f"preview {portions}x Rice")["exact_chance"] == chance
