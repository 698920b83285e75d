"""Exact odds, against icepool and against rolling every face."""

from fractions import Fraction
from itertools import product
from random import Random

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stockpot import games
from stockpot.core.dice import Pool, Roller
from stockpot.core.odds import odds_of
from stockpot.core.words import percent
from stockpot.games.dbu.rules import check
from stockpot.games.dbu.rules.rows import Character


def assert_alike(odds, die):
    assert odds.mean == die.mean()
    for target in range(die.min_outcome() - 1, die.max_outcome() + 2):
        assert odds.at_least(target) == die.probability(">=", target)


def cook(bonus):
    return Character(name="Mina", race="earthling", power_level=1, cooking_bonus=bonus)


@given(st.lists(st.sampled_from([2, 4, 6, 10, 20]), min_size=1, max_size=8), st.integers(-9, 9))
def test_a_pool(sides, flat):
    assert_alike(odds_of(Pool(tuple(sides), flat)), sum(map(icepool.d, sides)) + flat)


@pytest.mark.parametrize("bonus", [-3, 0, 7, 18])
def test_the_dbu_check_with_its_naturals(bonus):
    die = icepool.d10.map({1: 1 - 2, 10: 10 + icepool.d4}) + bonus
    assert_alike(check.odds(games.load("dbu").new().rules, cook(bonus)), die)


def test_the_dbu_check_rolls_as_its_odds_say():
    rules, mina = games.load("dbu").new().rules, cook(7)
    totals = [
        check.roll(rules, mina, Roller(Random(), faces), None).total
        for faces in product(range(1, 11), range(1, 5))
    ]
    for target in range(5, 23):
        met = sum(total >= target for total in totals)
        assert check.odds(rules, mina).at_least(target) == Fraction(met, 40)


@pytest.mark.parametrize(
    ("chance", "said"),
    [(0, "0%"), (0.001, "under 1%"), (0.4, "40%"), (0.999, "over 99%"), (1, "100%")],
)
def test_a_risk_is_never_rounded_to_a_certainty(chance, said):
    assert percent(chance) == said
