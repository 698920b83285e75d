"""The search among meals whose portions are each worth the same to the table.

The knapsack table is exact but for Healthiness. Where a meal must reach some, further tables that
put a price on it tighten the bound, and are built only if the search runs long without them.
"""

from collections.abc import Iterable, Iterator, Sequence
from math import gcd
from typing import NamedTuple

import numpy as np

from stockpot.core.planning import Budget, Ranking

from .items import Item
from .knapsack import Floats, Knapsack, Shape
from .prospects import Prospect, Prospects
from .statuses import Statuses
from .worth import UNIT

Moves = list[tuple[Item, int]]
TABLE_CELLS = 40_000_000
"""The largest table. A cell is 4 bytes for all but extreme weights."""
_PRICES = ((1, 4), (1, 1), (1, 12), (1, 2))
"""For a point of Healthiness, as shares of what a portion is typically worth."""
_CELLS_A_STEP = 8_000
"""About as many as can be filled in the time that one partial pot takes to look at."""


class Target(NamedTuple):
    prospect: Prospect
    chances: Sequence[float]
    bare_gain: int
    least_healthiness: int | None


class _Pot(NamedTuple):
    """A pot so far, and what it has left to take."""

    moves: tuple[int, ...]
    portions: int
    heartiness: int
    healthiness: int = 0
    value: int = 0
    statuses: frozenset[str] = frozenset()
    rare: int = 0
    """Its portions that are Special or give a status."""


class Frame:
    def __init__(
        self,
        valued: list[tuple[Item, int]],
        fit: dict[int, int],
        shape: Shape,
        prospects: Sequence[Prospect],
        appraiser: Prospects,
        budget: Budget,
    ) -> None:
        self._appraiser, self._budget = appraiser, budget
        self._sack, values = _pack(valued, fit, shape, budget)
        self._unit = gcd(*values, UNIT)
        self._values = [value // self._unit for value in values]
        self._statuses = Statuses(self._sack.items, appraiser)
        self._credits = self._statuses.credits(prospects, self._unit)
        self._move_values = self._sack.of_moves(self._values)
        self._move_rare = self._sack.of_moves([item.rare for item in self._sack.items])
        self._best = self._sack.table(self._values, self._credits)
        self._healthiness = [item.healthiness for item in self._sack.items]
        self._healthiest: Floats | None = None
        self._priced: list[tuple[int, int, Floats]] = []
        self._steps = 0

    def _tighten(self) -> None:
        sack, healthiness, built = self._sack, self._healthiness, len(self._priced)
        if self._healthiest is None:
            self._healthiest = sack.table(healthiness, [0] * len(healthiness))
        self._steps += 1
        due = self._steps * _CELLS_A_STEP > sack.cells * (built + 1)
        if due and built < len(_PRICES) and sack.cells * (built + 3) <= TABLE_CELLS // 2:
            top, bottom = _PRICES[built]
            top *= max(1, *map(abs, self._values))
            bottom *= max(1, *map(abs, healthiness))
            priced = [bottom * v + top * h for v, h in zip(self._values, healthiness, strict=True)]
            self._priced.append(
                (top, bottom, sack.table(priced, [bottom * c for c in self._credits]))
            )

    def search(self, targets: Iterable[Target], ranking: Ranking[tuple[Prospect, Moves]]) -> None:
        shape, queue = self._sack.shape, []
        for target in targets:
            prospect, sizes = target.prospect, min(len(target.chances), shape.portions)
            most = self._best[0, shape.kinds, 1 : sizes + 1, prospect.heartiness - shape.lowest]
            bounds = self._gains(target, most) * target.chances[:sizes]
            queue += [(b, n, target) for n, b in enumerate(bounds.tolist(), 1) if b > -np.inf]
        for bound, portions, target in sorted(queue, key=lambda entry: (-entry[0], entry[1])):
            if ranking.wants(bound, (0, portions), portions):
                self._descend(
                    ranking, target, portions, _Pot((), portions, target.prospect.heartiness)
                )

    def _gains(self, target: Target, points: Floats) -> Floats:
        gains: Floats = points.astype(float) * (target.prospect.scale * self._unit)
        return gains + target.bare_gain

    def _descend(
        self, ranking: Ranking[tuple[Prospect, Moves]], target: Target, size: int, pot: _Pot
    ) -> None:
        sack, chance = self._sack, target.chances[size - 1]
        if not pot.portions:
            moves = [(sack.items[sack.item[move]], int(sack.count[move])) for move in pot.moves]
            prospect, sign = target.prospect, int(np.sign(pot.healthiness))
            bare_gain = self._appraiser.bare_gain(
                prospect.diners, prospect.heartiness, sign, pot.statuses
            )
            gained = pot.value * prospect.scale * self._unit + bare_gain
            ranking.offer(chance * gained, (pot.rare, size), size, (prospect, moves))
            return
        if not self._budget.spend() and ranking.meals():
            return
        for gain, move in self._branches(target, pot):
            if not ranking.wants(chance * gain, (pot.rare, size), size):
                return
            rare = pot.rare + int(self._move_rare[move])
            if not ranking.wants(chance * gain, (rare, size), size):
                continue
            grown = _Pot(
                (*pot.moves, move),
                pot.portions - int(sack.count[move]),
                pot.heartiness - int(sack.heartiness[move]),
                pot.healthiness + int(sack.healthiness[move]),
                pot.value + int(self._move_values[move]),
                pot.statuses | sack.items[sack.item[move]].statuses,
                rare,
            )
            self._descend(ranking, target, size, grown)

    def _branches(self, target: Target, pot: _Pot) -> Iterator[tuple[float, int]]:
        """Each next move, best first, with the most that it could lead to."""
        sack, shape = self._sack, self._sack.shape
        last = int(sack.item[pot.moves[-1]]) if pot.moves else -1
        end = sack.first_move[last + 2] if sack.items[last + 1].least else len(sack.item)
        moves = np.arange(sack.first_move[last + 1], end)
        portions = pot.portions - sack.count[moves]
        column = pot.heartiness - shape.lowest - sack.heartiness[moves]
        fits = (portions >= 0) & (column >= 0) & (column < shape.width)
        moves = moves[fits]
        cell = (sack.stop[moves], shape.kinds - len(pot.moves) - 1, portions[fits], column[fits])
        rest = self._best[cell]
        if target.least_healthiness is not None:
            self._tighten()
            assert self._healthiest is not None
            spare = pot.healthiness + sack.healthiness[moves] - target.least_healthiness
            rest = np.where(spare + self._healthiest[cell] >= 0, rest, -np.inf)
            for top, bottom, priced in self._priced:
                rest = np.minimum(rest, np.floor((priced[cell] + top * spare) / bottom))
        gains = self._gains(target, rest + (pot.value + self._move_values[moves]))
        gains += self._statuses.with_each(target.prospect, pot.statuses)[sack.item[moves]]
        order = np.lexsort((self._move_rare[moves], -gains))
        return ((float(gains[n]), int(moves[n])) for n in order)


def _place(item: Item) -> tuple[object, ...]:
    """Statuses come early, because the table is exact for whatever follows the last of them.

    Rare items come next, so that a pot which can only tie is given up before the plain ones.
    """
    return not item.least, not item.statuses, sorted(item.statuses), not item.rare, item.rarity


def _pack(
    valued: list[tuple[Item, int]], fit: dict[int, int], shape: Shape, budget: Budget
) -> tuple[Knapsack, list[int]]:
    """Past the limit on memory, the least valuable items and the largest pots are left out."""
    while True:
        ordered = sorted(valued, key=lambda each: _place(each[0]))
        most = [min(item.held, fit[item.heartiness], shape.portions) for item, _ in ordered]
        sack = Knapsack([item for item, _ in ordered], most, shape)
        if sack.cells <= TABLE_CELLS:
            return sack, [value for _, value in ordered]
        budget.exact = False
        if len(valued) > max(shape.portions, 2 * shape.kinds):
            valued = sorted(valued, key=lambda e: (not e[0].least, -e[1]))[: len(valued) * 2 // 3]
        else:
            highest = shape.highest + shape.lowest - shape.lowest // 2
            shape = Shape(shape.kinds, shape.portions * 3 // 4, -(-shape.lowest // 2), highest)
