"""What every planner's search uses: the request, the ranking of answers, and the limit on work."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from itertools import takewhile
from math import inf
from typing import Any, Generic, NamedTuple, TypeVar

from stockpot.core import limits, progress
from stockpot.core.game import AnyGame
from stockpot.core.odds import Odds
from stockpot.core.pack import Preset
from stockpot.core.pantry import Stock

T = TypeVar("T")
Question = dict[str, Any]
"""The fields of a `plan` command."""
_NOISE = 1e-11
"""Searches rank in floating point. Worths closer than this share of their size count as equal."""


class Goal(NamedTuple):
    """What a point of each stat is worth."""

    name: str
    weights: Mapping[str, Fraction]
    preset: Any = None

    @classmethod
    def of(cls, preset: Preset) -> "Goal":
        weights = {stat: Fraction(f"{weight:.3f}") for stat, weight in preset.weights.items()}
        return cls(preset.name, weights, preset)


class PlanRequest(NamedTuple):
    """A planner's question, with every name looked up."""

    goal: Goal
    cooks: Sequence[Any]
    eaters: Sequence[Any]
    """Those whose gains count."""
    stocks: Sequence[Any]
    """What may go in the pot."""
    must: Counter[str]
    """The least portions of some of those, by name."""
    min_chance: Fraction
    top: int
    reserved: Mapping[str, Any] = {}
    """The stocks that only the reserve keeps out of the pot, by name."""

    above: float = -inf
    """A search may leave out plans that are worth no more than this."""

    def with_reserved(self) -> "PlanRequest":
        return self._replace(stocks=[*self.stocks, *self.reserved.values()], reserved={})

    def chances(self, odds: Odds, target: Callable[[int], int]) -> list[Fraction]:
        """A cook's chance with one portion, two and so on, for as long as it is enough."""
        each = (odds.at_least(target(portions)) for portions in range(1, limits.PORTIONS + 1))
        return list(takewhile(lambda chance: chance > 0 and chance >= self.min_chance, each))


def supply(game: AnyGame, stock: Stock) -> int:
    """How many portions of a stock one pot could take."""
    return limits.PORTIONS if game.unlimited else min(stock.uses, limits.PORTIONS)


def exceeds(worth: float, other: float) -> bool:
    return worth - other > _NOISE * (1 + abs(worth)) if -inf < worth < inf else worth > other


SEARCHING = "Searching for the best meal"
Cost = tuple[int, ...]
"""What settles a tie in worth: the least wins."""


class _Entry(NamedTuple, Generic[T]):
    worth: float
    cost: Cost
    meal: T

    def loses_to(self, worth: float, cost: Cost) -> bool:
        return not exceeds(self.worth, worth) if cost < self.cost else exceeds(worth, self.worth)


class Ranking(Generic[T]):
    """The leading meals: at most one of each `shape`, such as a number of portions."""

    def __init__(self, places: int, above: float = -inf) -> None:
        self._places, self._above = places, above
        self._best: dict[Hashable, _Entry[T]] = {}
        self._last: _Entry[T] | None = None

    def wants(self, worth: float, cost: Cost, shape: Hashable = None) -> bool:
        """Whether such a meal would place. Given the most worth and least cost, if one might."""
        rival = self._best.get(shape) or self._last
        return rival.loses_to(worth, cost) if rival else exceeds(worth, self._above)

    def offer(self, worth: float, cost: Cost, shape: Hashable, meal: T) -> None:
        if not self.wants(worth, cost, shape):
            return
        self._best[shape] = _Entry(worth, cost, meal)
        ranked = sorted(self._best.items(), key=lambda e: (-float(f"{e[1].worth:.11g}"), e[1].cost))
        self._best = dict(ranked[: self._places])
        if len(self._best) == self._places:
            self._last = ranked[self._places - 1][1]

    def clear(self) -> None:
        self._best, self._last = {}, None

    def meals(self) -> list[T]:
        return [entry.meal for entry in self._best.values()]


class Budget:
    """Counts a search's steps, so that it stops at the same point on every machine.

    Given what it is `doing`, it reports its progress toward that point.
    """

    def __init__(self, limit: int, doing: str = "") -> None:
        self.limit, self._doing, self._next_report = limit, doing, 0
        self.spent = 0
        self.exact = True

    def spend(self, steps: int = 1, share: float = 1) -> bool:
        """False, and the answer no longer exact, once this share of the limit has gone."""
        within = self.spent < self.limit * share
        self.spent += steps * within
        self.exact &= within
        if self._doing and self.spent >= self._next_report:
            self._next_report = self.spent + self.limit // 1_000
            progress.report(self._doing, self.spent / self.limit)
        return within
