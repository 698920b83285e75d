"""A meal keeps the house rules and numbers that it was cooked under."""

import pytest

from tests.five_star.moves import feed, in_force


def test_both_eaters_get_the_same_advantages(camp):
    camp("cook '4x proteins:0:1' --cook Wren --total 99", "eat Wren")
    camp("rules set bonus-per-advantage 2")
    assert camp("status")["meals"][0]["plate"]["gives"] == ["Force +4 (Advantage and +1)"]
    camp("eat Pip")
    assert in_force(camp.status("Pip")) == ({"force": 1}, {"force": 1})


@pytest.mark.parametrize(("cooked", "later", "fullness"), [("off", "on", 4), ("on", "off", 7)])
def test_a_ruined_meal_fills_and_sickens_as_it_would_have(camp, cooked, later, fullness):
    """Pip has Fullness 5, and the save costs 1."""
    camp(f"rules set ruined-meals-fill {cooked}", "cook carbs:0:3 --cook Wren --total 0")
    camp(f"rules set ruined-meals-fill {later}", "rules set failed-save-wellness 4")
    (pip,) = camp("eat Pip --total 0")["characters"]
    assert (pip["fullness"], pip["wellness"]) == (fullness, 4)


def test_the_third_meal_gives_healthy_as_it_was_then(camp, tmp_path):
    feed(camp, "special:1:3", "special:1:3")
    camp("cook special:1:3 --cook Wren --total 99", "rules set meals-in-a-run 5")
    (pack := tmp_path / "dull.toml").write_text("[statuses.healthy]\neffects = []\n")
    (pip,) = camp(f"pack add '{pack}'", "eat Pip")["characters"]
    assert (pip["statuses"], pip["advantages"]) == ({"healthy": 3}, {"dexterity": 1})


def test_a_skill_may_have_digits_in_its_name(five_star, tmp_path):
    pack = tmp_path / "odd.toml"
    pack.write_text('[skills]\narea-51 = { name = "Area 51" }\nk9 = { name = "K9" }\n')
    five_star(f"pack add '{pack}'")
    five_star("party add Wren --skill 'Area 51 4d6+1' --skill k9=2d6")
    assert five_star("roll Wren 'Area 51' --dice 1,1,1,1")["total"] == 5
    assert five_star("roll Wren K9 --dice 1,1")["total"] == 2
    five_star("pantry add Moss --group special --healthiness 0 --heartiness 1")
    for typed in ("'Area 51=2, K9 -1'", "'+2 Area 51' --bonus k9=-1", "'Area 51 +2; -1 to K9'"):
        five_star(f"pantry set Moss --bonus {typed}")
        assert five_star("pantry list")["pantry"][0]["bonuses"] == {"area-51": 2, "k9": -1}
