"""Worked examples of the rules, played through."""

from tests.five_star.moves import after, feed, in_force


def test_baked_potato(camp):
    meal = camp("preview Potato Butter")
    assert (meal["name"], meal["target"], meal["exact_chance"]) == ("Baked Potato", 7, "49/54")
    assert (meal["healthiness"], meal["heartiness"]) == (-3, 3)


def test_each_die_is_a_find(five_star):
    five_star("party add Pip")
    five_star("forage Pip --in forest --dice 2,1,5 --find Apple --find Melon --find Banana")
    assert five_star.uses() == {"Apple": 2, "Melon": 1, "Banana": 5}


def test_four_proteins_and_a_carb(camp):
    meal = camp("preview 4x Egg Potato")
    assert (meal["target"], meal["exact_chance"]) == (10, "5/8")
    assert in_force(feed(camp, "4x Egg Potato")) == ({"force": 1}, {"force": 1, "dexterity": 1})


def test_six_different_ingredients_are_refused(five_star):
    six = ["Potato", "Butter", "Egg", "Salt", "Apple", "Rice"]
    five_star("party add Wren", *(f"pantry add {name}" for name in six))
    assert "at most 5 different" in five_star.refuses(f"cook {' '.join(six)}")


def test_eating_past_max_fullness(camp):
    camp("party set Pip --fullness 8 --max-fullness 10")
    assert feed(camp, "carbs:0:5")["statuses"] == {"stuffed": 3}
    pip = after(camp, 3)
    assert (pip["fullness"], pip["size"], pip["max_fullness"], pip["statuses"]) == (0, 4, 11, {})


def test_three_healthy_meals(camp):
    assert feed(camp, "carbs:2:1", "carbs:1:1", "carbs:4:3")["statuses"] == {"healthy": 3}


def test_healthiness_0_breaks_the_run(camp):
    assert feed(camp, "carbs:2:1", "carbs:0:1", "carbs:1:1", "carbs:4:3")["statuses"] == {}


def test_saves_against_a_ruined_meal(camp):
    assert camp("cook 4x Potato --total 8")["target"] == 9
    camp("eat Wren --total 9", "eat Pip --total 8")
    assert [camp.status(name)["wellness"] for name in ("Wren", "Pip")] == [5, 4]
