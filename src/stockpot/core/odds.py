"""Exact odds of a roll's total."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from operator import sub
from typing import NamedTuple

from stockpot.core.dice import Pool

PASS_OR_FAIL = {True: "Success", False: "Failure"}
"""The outcomes of a check that has only two, by whether it succeeds."""


class Odds(NamedTuple):
    """How many of the equally likely rolls give each total."""

    ways: Mapping[int, int]

    @property
    def rolls(self) -> int:
        return sum(self.ways.values())

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(total * ways for total, ways in self.ways.items()), self.rolls)

    def at_least(self, target: int) -> Fraction:
        return Fraction(sum(n for total, n in self.ways.items() if total >= target), self.rolls)

    def distribution(self) -> dict[int, float]:
        rolls = self.rolls
        return {total: self.ways[total] / rolls for total in sorted(self.ways)}


@lru_cache(maxsize=256)
def odds_of(dice: Pool) -> Odds:
    """With one more die, a total's ways are a run of those before: a difference of running sums."""
    ways = [1]
    for sides in dice.sides:
        sums = list(accumulate([0] * sides + ways + [0] * (sides - 1)))
        ways = list(map(sub, sums[sides:], sums))
    return Odds(dict(enumerate(ways, len(dice.sides) + dice.flat)))
