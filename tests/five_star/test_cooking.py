"""The pot, the check, and dishes."""

import pytest

from tests.five_star.moves import feed, in_force, ruin
from tests.terminal import stockpot


def test_five_kinds_in_any_number_add_up_over_portions(camp):
    meal = camp("preview 3x Potato 2x Butter carbs:1:0 fats:0:1 special:4:-2")
    assert (meal["target"], meal["healthiness"], meal["heartiness"]) == (13, -2, 6)


def test_cooking_needs_the_kit_and_no_threat(camp):
    camp("kit lose")
    assert "no Cooking Kit" in camp.refuses("cook Potato")
    camp("kit gain", "encounter start Pip")
    assert "threat" in camp.refuses("cook Potato --cook Wren")
    assert "threat" in camp.says("preview Potato")
    assert camp("encounter end", "cook Potato --dice 2,2,2")["success"]


def test_ingredients_are_spent_on_a_failure(five_star):
    five_star("party add Wren", "pantry add Potato --count 3")
    assert not five_star("cook Potato Potato --dice 2,2,2")["success"]
    assert five_star.uses() == {"Potato": 1}


@pytest.mark.parametrize(
    ("pot", "advantages", "flat"),
    [
        ("2x proteins:0:1", 0, 2),
        ("3x proteins:0:1", 1, 0),
        ("7x proteins:0:1", 2, 1),
        ("3x proteins:0:1 special:0:1:force=-1", 0, 2),
        ("special:0:1:force=-4", 0, -4),
    ],
)
def test_each_net_plus_3_in_a_meal_is_an_advantage(camp, pot, advantages, flat):
    pip = feed(camp, pot)
    assert (pip["advantages"].get("force", 0), pip["modifiers"].get("force", 0)) == (
        advantages,
        flat,
    )


def test_an_ingredients_own_bonuses_replace_its_groups(camp):
    pip = feed(camp, "carbs:0:1:athletics=2:harm=-1")
    assert in_force(pip) == ({}, {"dexterity": 2, "force": 2, "harm": -1})


@pytest.mark.parametrize("pot", ["Berry Root", "Root Berry"])
def test_a_status_is_harmful_if_any_ingredient_says_so(camp, pot):
    camp("pantry add Berry --group special --healthiness 0 --heartiness 1 --status Dizzy")
    camp("pantry add Root --group special --healthiness 0 --heartiness 1 --harmful Dizzy")
    assert ruin(camp, pot)["statuses"] == {"dizzy": 2}


def test_the_cook_rolls_with_the_bonuses_in_force(camp):
    feed(camp, "special:0:1:cooking=4")
    cooked = camp("cook Potato --dice 1,1,1,2")
    assert (cooked["cook"], cooked["total"], cooked["success"]) == ("Pip", 6, True)


def test_a_preview_counts_the_cooks_action(camp):
    foreseen = camp("preview Potato Butter")["characters"]
    assert [c["fullness"] for c in foreseen] == [5 - 1 + 3, 5 + 3]
    assert camp("cook Potato Butter --total 7", "eat")["characters"] == foreseen


def test_a_dish_is_only_a_name(camp):
    before = camp("preview Apple 2x Potato")
    named = camp("dish add 'Trail Mash' Potato Apple", "preview Apple 2x Potato")
    assert named["name"] == "Trail Mash"
    assert in_force(named["characters"][1]) == in_force(before["characters"][1])
    assert camp("dish remove trail", "preview Apple 2x Potato")["name"] == "Apple and 2x Potato"


def test_near_misses_name_an_advantage_or_a_dish_in_reach(camp):
    said = camp.says("preview Potato Potato")
    assert "One more point of Dexterity" in said and "Add Butter and this is Baked Potato" in said


def test_a_new_character_has_the_starter_values(five_star):
    wren = five_star("party add Wren")["character"]
    assert [wren[n] for n in ("wellness", "fullness", "max_fullness", "size")] == [5, 5, 10, 1]
    assert {skill["roll"] for skill in wren["skills"]} == {"3d6"}


def test_starter_values_are_marked_until_the_group_confirms_them(camp):
    welcome = stockpot("new", "new.stockpot", "--rules", "five-star").stdout
    assert "every skill at 3d6" in " ".join(welcome.split())
    assert "Stockpot's starter value" in camp.says("preview Potato")
    assert "starter" not in camp.says("preview carbs:0:1:force=1")
    camp("rules set starter-values-confirmed on")
    assert "starter" not in camp.says("preview Potato")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("pantry add Elk --group proteins --healthiness 1", "--heartiness"),
        ("pantry add Potato --bonus luck=2", "no skill called 'luck'"),
        ("pantry add Potato --bonus force", "Write it like force=2"),
        ("pantry add Potato --status stuffed", "comes from Heartiness"),
        ("pantry add Potato --status Glowng", "Did you mean Glowing?"),
        ("party set Pip --skill force=3d8", "not a pool of d6"),
        ("party set Pip --size 37", "the most is 36"),
    ],
)
def test_numbers_that_cannot_be(camp, line, reason):
    assert reason in camp.refuses(line)
