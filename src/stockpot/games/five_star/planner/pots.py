"""The depth-first search for pots, among cases in which each portion has the same value."""

from collections.abc import Iterable, Iterator, Sequence
from math import gcd, inf
from typing import NamedTuple

import numpy as np

from stockpot.core.planning import Budget, Ranking

from .cases import Case, Cases
from .items import NO_STATUSES, Contender, Item, StatusKeys
from .knapsack import Floats, Ints, Knapsack, Shape
from .statuses import StatusBounds
from .worth import UNIT

Found = tuple[Case, list[tuple[Item, int]]]
"""A pot, as the portions of each item."""
TABLE_CELLS = 40_000_000
"""The largest table. A cell is 4 bytes for all but extreme weights."""
_PRICES = ((1, 4), (1, 1), (1, 12), (1, 2))
"""For a point of Healthiness, as shares of what a portion is typically worth."""
_CELLS_A_STEP = 5_000
"""About as many as can be filled in the time that one partial pot takes to look at."""


class Target(NamedTuple):
    """The pots of one case that reach some Healthiness, if `least_healthiness` is given."""

    case: Case
    chances: Sequence[float]
    base: int
    least_healthiness: int | None


class _Pot(NamedTuple):
    """A pot so far. `portions` and `heartiness` are what it has left to take."""

    portions: int
    heartiness: int
    next_item: int = 0
    contents: tuple[tuple[Item, int], ...] = ()
    healthiness: int = 0
    value: int = 0
    statuses: StatusKeys = NO_STATUSES
    rare: int = 0


class _Priced(NamedTuple):
    """A table of `bottom` times the value, plus `top` times the Healthiness."""

    top: int
    bottom: int
    table: Floats
    of_moves: Ints


class PotSearch:
    def __init__(
        self,
        contenders: list[Contender],
        shape: Shape,
        among: Sequence[Case],
        cases: Cases,
        budget: Budget,
    ) -> None:
        self.among, self._cases, self._budget = among, cases, budget
        self._sack = _pack(contenders, shape, budget)
        self.items, values = self._sack.items, self._sack.values
        self._unit = gcd(*values, UNIT)
        self._values = [value // self._unit for value in values]
        self._healthiness = [item.healthiness for item in self.items]
        self._statuses = StatusBounds(self.items, cases)
        self._credits = self._statuses.credits(among, self._unit)
        self._rare = self._sack.of_moves([item.rare for item in self.items])
        self._plain = self._price(0, 1)
        self._priced: list[_Priced] = []
        self._healthiest: _Priced | None = None
        self._steps = 0

    def _price(self, top: int, bottom: int) -> _Priced:
        each = [bottom * v + top * h for v, h in zip(self._values, self._healthiness, strict=True)]
        table = self._sack.table(each, [bottom * credit for credit in self._credits])
        return _Priced(top, bottom, table, self._sack.of_moves(each))

    def _tighten(self) -> None:
        """Builds another table whenever the search has taken as long as the last ones did."""
        self._steps += 1
        cells, built = self._sack.cells, len(self._priced) + bool(self._healthiest)
        if self._steps * _CELLS_A_STEP < cells * built:
            return
        has_memory = cells * (built + 2) <= TABLE_CELLS // 2
        if not self._healthiest and (built or not has_memory):
            self._healthiest = self._price(1, 0)
        elif has_memory and len(self._priced) < len(_PRICES):
            top, bottom = _PRICES[len(self._priced)]
            top *= max(1, *map(abs, self._values))
            self._priced.append(self._price(top, bottom * max(1, *map(abs, self._healthiness))))

    def search(self, targets: Iterable[Target], ranking: Ranking[Found]) -> None:
        """Each target and size, from the one that could be worth the most."""
        sack, queue = self._sack, []
        for target in targets:
            case, scale = target.case, target.case.scale * self._unit
            values = sack.by_size(self._plain.table, case.heartiness)
            for size, (value, chance) in enumerate(zip(values, target.chances, strict=False), 1):
                if value > -inf:
                    queue.append((chance * (value * scale + target.base), size, target))
        for bound, size, target in sorted(queue, key=lambda entry: (-entry[0], entry[1])):
            if not ranking.wants(bound, (0, 0)):
                return
            if ranking.wants(bound, (0, size), size):
                self._fill(ranking, target, size, _Pot(size, target.case.heartiness))

    def _fill(self, ranking: Ranking[Found], target: Target, size: int, pot: _Pot) -> None:
        case, chance, least = target.case, target.chances[size - 1], target.least_healthiness
        if not pot.portions:
            if least is None or pot.healthiness >= least:
                sign = (pot.healthiness > 0) - (pot.healthiness < 0)
                base = self._cases.base(case.diners, case.heartiness, sign, pot.statuses)
                worth = chance * (pot.value * case.scale * self._unit + base)
                ranking.offer(worth, (pot.rare, size), size, (case, list(pot.contents)))
            return
        if not self._budget.spend() and ranking.meals():
            return
        for gain, n, count in self._branches(target, pot):
            item = self.items[n]
            if not ranking.wants(chance * gain, (pot.rare, size), size):
                return
            if ranking.wants(chance * gain, (rare := pot.rare + count * item.rare, size), size):
                fuller = _Pot(
                    pot.portions - count,
                    pot.heartiness - count * item.heartiness,
                    n + 1,
                    (*pot.contents, (item, count)),
                    pot.healthiness + count * item.healthiness,
                    pot.value + count * self._values[n],
                    pot.statuses | item.statuses,
                    rare,
                )
                self._fill(ranking, target, size, fuller)

    def _branches(self, target: Target, pot: _Pot) -> Iterator[tuple[float, int, int]]:
        """The most that each next move could lead to, its item and its count. Best first."""
        sack, kinds = self._sack, self._sack.shape.kinds - len(pot.contents)
        moves, cells = sack.moves(pot.next_item, pot.heartiness, pot.portions, kinds)

        def most(priced: _Priced) -> Floats:
            return priced.table[cells] + priced.of_moves[moves]

        value = most(self._plain)
        if target.least_healthiness is not None:
            self._tighten()
            lacking = target.least_healthiness - pot.healthiness
            for priced in self._priced:
                bound = (most(priced) - priced.top * lacking) / priced.bottom
                value = np.minimum(value, np.floor(bound))
            if self._healthiest:
                value[most(self._healthiest) < lacking] = -inf
        scale, items = target.case.scale * self._unit, sack.item[moves]
        gains = value * scale + self._statuses.with_each(target.case, pot.statuses)[items]
        gains += pot.value * scale + target.base
        kept = (value > -inf).nonzero()[0]
        gains, moves = gains[kept], moves[kept]
        for n in np.lexsort((self._rare[moves], -gains)).tolist():
            yield gains.item(n), sack.item.item(moves[n]), sack.count.item(moves[n])


def _place(item: Item) -> tuple[object, ...]:
    """Statuses come early, because the table is exact for whatever follows the last of them.

    Rare items come next, so that a pot which can only tie is given up before the plain ones.
    """
    return not item.least, not item.statuses, sorted(item.statuses), not item.rare, item.rarity


def _pack(contenders: list[Contender], shape: Shape, budget: Budget) -> Knapsack:
    """Past the limit on memory, the least valuable items and the largest pots are left out."""
    while True:
        sack = Knapsack(sorted(contenders, key=lambda each: _place(each.item)), shape)
        if sack.cells <= TABLE_CELLS:
            return sack
        budget.exact = False
        if len(contenders) > max(shape.portions, 2 * shape.kinds):
            best_first = sorted(contenders, key=lambda each: (not each.item.least, -each.value))
            contenders = best_first[: len(contenders) * 2 // 3]
        else:
            highest = shape.highest + shape.lowest - shape.lowest // 2
            shape = Shape(shape.kinds, shape.portions * 3 // 4, -(-shape.lowest // 2), highest)
