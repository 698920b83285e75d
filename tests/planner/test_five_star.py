"""5 Star Adventure's planner, as a game master uses it."""

import pytest

from stockpot.games.five_star.planner import pots


@pytest.fixture
def table(five_star):
    """Both have room for 5 once Wren has cooked."""
    five_star(
        "party add Wren --skill cooking=3d6 --fullness 6",
        "party add Pip --skill cooking=1d6 --fullness 5",
        "pantry add Jerky --group proteins --healthiness -1 --heartiness 1 --count 9",
        "pantry add Leaf --group vitamins --healthiness 3 --heartiness 0 --count 9",
    )
    return five_star


def best(table, options=""):
    return table(f"plan {options}")["plans"][0]


def test_more_portions_until_there_is_no_room(table):
    plans = table("plan --maximize force --top 3")["plans"]
    # 3d6 reaches 10 on 135 of 216 rolls, and 9 on 160.
    assert [plan["ingredients"] for plan in plans[:2]] == [["Jerky"] * 5, ["Jerky"] * 4]
    assert [plan["expected"] for plan in plans[:2]] == pytest.approx(
        [135 * 10 / 216, 160 * 8 / 216]
    )
    assert len({len(plan["ingredients"]) for plan in plans}) == 3


def test_a_healthy_meal_pays_for_its_leaves(table):
    plan = best(table, "--maximize force --healthy")
    assert sorted(plan["ingredients"]) == ["Jerky"] * 4 + ["Leaf"] * 2
    # DC 11 is 108 of 216. A fifth Jerky would make it 81 x 10, which is less.
    assert plan["expected"] == pytest.approx(108 * 8 / 216)


def test_negative_heartiness_makes_room(table):
    table("pantry add Foam --group special --healthiness 0 --heartiness -3 --bonus force=1")
    table("party set Wren --skill cooking=8d6")
    assert sorted(best(table, "--maximize force")["ingredients"]) == ["Foam"] + ["Jerky"] * 8


def test_an_eater_with_no_room_sits_out_and_is_named(table):
    table("party set Pip --fullness 10")
    plan = best(table, "--maximize force")
    assert (plan["sitting_out"], plan["worth"]) == (["Pip"], 5)
    assert "No room in Pip" in table.says("plan")
    assert best(table, "--maximize force --allow-stuffed")["sitting_out"] == []


@pytest.mark.parametrize("wellness", [3, 0])
def test_eaters_who_are_alike_each_get_the_previews_answer(table, wellness):
    table(*(f"party add {name} --fullness 5 --wellness {wellness}" for name in ("Ash", "Birch")))
    plan = best(table, "--maximize force")
    preview = table(f"preview {' '.join(plan['ingredients'])} --cook Wren")
    assert plan["characters"] == preview["characters"]
    assert [gain["name"] for gain in plan["gains"]] == ["Wren", "Pip", "Ash", "Birch"]


def test_a_third_healthy_meal_is_worth_its_advantage(table):
    table("correct Pip --run 2")
    plan = best(table, "--maximize dexterity")
    assert (len(plan["ingredients"]), plan["worth"]) == (5, 3)


def test_it_names_the_constraint_in_the_way(table):
    assert "--lasting" in table.refuses("plan --lasting 8")
    assert "without positive Healthiness" in table.refuses("plan --healthy --never Leaf")


def test_cook_best_feeds_everyone_without_stuffing_them(table):
    table("cook --best --goal fill-up --total 20", "eat")
    assert [table.status(name)["fullness"] for name in ("Wren", "Pip")] == [10, 10]


def test_an_unlimited_pantry_offers_the_catalogue(table):
    table("rules set unlimited-pantry on")
    assert "Glowcap" in best(table, "--maximize perception")["ingredients"]


def test_a_forced_save_is_why_a_plan_is_not_proven_best(table):
    table("pantry add Eel --group proteins --healthiness 0 --heartiness 1 --save-dc 9")
    assert table("plan")["exact"]
    found = table("plan --use Eel")
    assert not found["exact"]
    assert ["a save takes" in note for note in found["notes"]] == [True]


def test_past_the_memory_limit_it_says_so_and_still_answers(table, monkeypatch):
    monkeypatch.setattr(pots, "TABLE_CELLS", 1000)
    found = table("plan")
    assert found["plans"] and not found["exact"]
