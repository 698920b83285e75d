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
