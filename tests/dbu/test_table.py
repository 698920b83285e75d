"""How long a Meal stays on the table, and what it keeps from when it was cooked."""

import pytest

from stockpot import games
from stockpot.core import clock
from tests.dbu.moves import cook, grades, seat


def on_table(table):
    return [meal["name"] for meal in table("status")["meals"]]


@pytest.fixture
def rice(endless):
    seat(endless)
    seat(endless, name="Oboe")
    cook(endless, "Rice")
    return endless


def test_a_meal_goes_once_the_whole_party_has_had_it(rice):
    rice("party away Oboe", "eat", "encounter fought")
    assert on_table(rice) == ["Rice"]
    rice("party back Oboe", "eat")
    assert on_table(rice) == []


@pytest.mark.parametrize("last", ["wait 1", "clock set --minutes 1500", "cook Eggs --total 0"])
def test_a_meal_spoils_after_a_day(rice, last):
    rice("wait 1439")
    assert "It spoils in 1 minute." in rice.says("status")
    assert "Rice has spoiled, and is thrown out." in rice(last)["notes"]
    assert on_table(rice) == []
    rice("undo")
    assert on_table(rice) == ["Rice"]


def test_a_meal_keeps_the_lifetime_that_it_was_cooked_under(rice):
    rice("rules set meal-minutes 30", "meal serve Eggs", "wait 30")
    assert on_table(rice) == ["Rice"]


def test_setting_the_clock_back_gives_a_meal_no_more_time(rice):
    rice("wait 1380", "clock set --minutes 0", "wait 60")
    assert on_table(rice) == []


def test_setting_the_clock_back_keeps_the_age_of_stock(dbu):
    seat(dbu)
    dbu("wait 4320", "pantry add 'River Trout'", "wait 40", "clock set --minutes 0", "wait 20")
    assert grades(dbu, "'River Trout'") == [4]
    dbu("wait 1")
    assert grades(dbu, "'River Trout'") == [2]
    dbu("clock set --minutes 0")
    assert grades(dbu, "'River Trout'") == [2]


def test_stock_that_was_saved_with_a_later_time_is_fresh_for_one_hour_only():
    game = games.load("dbu").new()
    game.add(game.new_stock(game.listed("River Trout")).added(1, obtained=4320, now=4320))
    clock.move(game, 61)
    assert game.pantry.named("River Trout").lots[0].age(game.scene.clock) == 61


def test_meals_served_to_an_empty_party_all_stay(endless):
    endless(*["meal serve Rice"] * 21)
    assert len(on_table(endless)) == 21


def test_a_full_table_refuses_another_meal(endless, monkeypatch):
    monkeypatch.setattr("stockpot.core.limits.LIST", 2)
    endless("meal serve Rice", "meal serve Eggs")
    assert "holds 2 meals, which is the most" in endless.refuses("meal serve Rice")


@pytest.mark.parametrize(("cooked", "later", "wound"), [("off", "on", 2), ("on", "off", 3)])
def test_a_meal_keeps_its_rounding(rice, cooked, later, wound):
    """F 1 at Base Tier 3: half of 3 rounded up, or 3 times half of 1 rounded up."""
    rice(f"rules set round-before-tier {cooked}")
    cook(rice, "Eggs")
    rice("eat Mina", f"rules set round-before-tier {later}", "eat Oboe", "encounter start")
    assert [c["modifiers"] for c in rice("status")["characters"]] == [{"wound_rolls": wound}] * 2


def test_a_meal_keeps_its_f_and_its_relief(rice):
    rice("party set Mina --hunger 2")
    cook(rice, "protein:3 protein:1 dairy:1")
    rice("rules set f-cap 1", "rules set ingredients-per-relief 9", "rules set whole-meal-grade on")
    rice("eat", "encounter start")
    assert rice.status("Mina")["modifiers"] == {"wound_rolls": 6, "soak": 2}
