"""An ingredient that costs Wellness or forces a save, and a stranger's ruined meal."""

import pytest

NIGHTSHADE = "pantry add Nightshade --group special --healthiness 0 --heartiness 2 --bonus force=3"


def test_each_portion_costs_its_wellness_even_in_a_ruined_meal(camp):
    camp(f"{NIGHTSHADE} --wellness-cost 2")
    assert camp("preview 2x Nightshade")["characters"][1]["wellness"] == 1
    camp("cook Nightshade --cook Wren --total 0", "eat Pip --total 99")
    assert camp.status("Pip")["wellness"] == 3


@pytest.mark.parametrize(("total", "wellness"), [(12, 5), (11, 4)])
def test_a_forced_save_is_an_action_and_costs_a_wellness_if_it_fails(camp, total, wellness):
    camp(f"{NIGHTSHADE} --save-dc 12")
    foreseen = camp("preview 2x Nightshade --cook Wren")["characters"][1]
    camp("cook 2x Nightshade --cook Wren --total 99", f"eat Pip --total {total}")
    pip = camp.status("Pip")
    assert (pip["wellness"], pip["fullness"], foreseen["fullness"]) == (wellness, 8, 8)


def test_a_strangers_ruined_meal_takes_its_own_save_and_then_its_ingredients(camp):
    camp(f"{NIGHTSHADE} --save-dc 12", "meal serve Nightshade --ruined")
    camp("eat Pip --dice 1,2,3,4,4,3")
    pip = camp.status("Pip")
    assert (pip["wellness"], pip["fullness"], pip["advantages"]) == (4, 3, {})


def test_an_immobile_eater_is_spared_both(camp):
    camp(f"{NIGHTSHADE} --wellness-cost 2 --save-dc 99", "party set Pip --size 31")
    camp("meal serve Nightshade", "eat Pip")
    assert camp.status("Pip")["wellness"] == 5


def test_one_who_cannot_roll_eats_what_forces_a_save_without_one(camp):
    camp(f"{NIGHTSHADE} --save-dc 12", "party set Pip --wellness 0", "meal serve Nightshade")
    assert "Pip cannot roll, and so fails the save." in camp("eat Pip")["notes"]


def test_plans_leave_a_dangerous_ingredient_alone_unless_it_is_asked_for(camp):
    camp(f"{NIGHTSHADE} --wellness-cost 1")
    assert "Nightshade" not in camp("plan --maximize force")["plans"][0]["ingredients"]
    plan = camp("plan --maximize force --use Nightshade")["plans"][0]
    assert plan["characters"][1]["wellness"] == 5 - plan["ingredients"].count("Nightshade") < 5


def test_a_form_and_a_sheet_keep_both(camp, tmp_path):
    sheet = tmp_path / "pantry.csv"
    camp("homebrew ingredient Wolfsbane --wellness-cost 2 --save-dc 12", "pantry add Wolfsbane")
    camp(f"pantry export {sheet}", "pantry set Wolfsbane --wellness-cost 0 --save-dc 0")
    camp("pantry remove Wolfsbane", f"pantry import {sheet}")
    (item,) = camp("pantry list Wolfsbane")["pantry"]
    assert (item["wellness_cost"], item["save_dc"]) == (2, 12)


def test_of_two_saves_in_one_meal_only_the_harder_is_made(five_star):
    five_star("party add Wren")
    for name, dc in (("Sloe", 9), ("Yew", 13)):
        five_star(
            f"pantry add {name} --group special --healthiness 0 --heartiness 1 --save-dc {dc}"
        )
    five_star("cook Sloe Yew --total 30", "eat Wren --total 12")
    assert five_star.status("Wren")["wellness"] == 4
