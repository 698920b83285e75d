"""Lots, and how a pot is typed."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stockpot.core.pack import Ingredient
from stockpot.core.pantry import Stock

deliveries = st.lists(st.tuples(st.integers(1, 4), st.integers(0, 2000)), min_size=1, max_size=6)


@given(deliveries, st.sampled_from([1, 3]), st.data())
def test_taking_from_lots_loses_and_makes_nothing(lots, servings, data):
    stock, now = Stock(ingredient=Ingredient(name="Trout", group="fish"), servings=servings), 0
    for items, wait in lots:
        stock, now = stock.added(items * servings, now, now), now + wait
    held = servings * sum(items for items, _ in lots)
    while held:
        wanted = data.draw(st.integers(1, held))
        stock, taken = stock.take(wanted, now, 60)
        held -= wanted
        assert (sum(lot.uses for lot in taken), stock.uses) == (wanted, held)
        assert sum(lot.uses % servings > 0 for lot in stock.lots) <= 1


@pytest.fixture
def potatoes(five_star):
    five_star("party add Wren", "pantry add Potato --count 999")
    return five_star


@pytest.mark.parametrize("pot", ["Potato potato POT", "'3x Potato'", "3x Potato", "'2 X pot' pot"])
def test_ways_to_type_three_portions(potatoes, pot):
    assert potatoes(f"preview {pot}")["name"] == "3x Potato"


@pytest.mark.parametrize(
    ("pot", "reason"),
    [("'0x Potato'", "1 or more"), ("3x", "a name after it"), ("'999x Potato'", "at most 200")],
)
def test_pots_that_cannot_be(potatoes, pot, reason):
    assert reason in potatoes.refuses(f"preview {pot}")


def test_an_ingredient_may_be_named_like_a_count(potatoes):
    potatoes("pantry set Potato --rename '2x Baked'")
    assert potatoes("preview '2x Baked'")["target"] == 6


def test_a_full_table_loses_its_oldest_meal_and_says_so(potatoes):
    potatoes("meal serve Egg", *["meal serve Rice --from Oboe"] * 19)
    assert "Meal from a stranger is thrown out" in potatoes.says("meal serve Rice")
    assert len(potatoes("status")["meals"]) == 20


def test_a_meal_that_everyone_here_has_had_is_the_first_to_make_room(five_star):
    five_star("party add Wren", "party add Pip", "party away Pip", "meal serve Egg --from Ann")
    five_star("meal serve Egg --from Bo", "eat Wren", *["meal serve Rice"] * 18)
    assert "Meal from Bo is thrown out" in five_star.says("meal serve Rice")
