"""Many pots, and formulas worked out for all of them at once.

A column holds each different value once, so the resolver's own exact functions do the arithmetic.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from stockpot.core.pot import Portion

from ..rules import step_limit
from ..rules.context import KIND, Context
from ..rules.formulas.compiler import NO
from ..rules.formulas.functions import call, exact
from ..rules.formulas.tree import Node, opened
from .arrays import FAILED, Codes, Digest, Ints, attempt, classes
from .pantry import Pantry
from .trees import is_of_the_pot, structure

_KEPT = 20_000_000
"""The most values of aggregates to remember, over all pots."""
_ROWS_A_STEP = 100
_FEW = 200
"""Values of a column that are quicker all worked on than sifted for those in use."""


class Column(NamedTuple):
    codes: Ints
    values: Sequence[Any]

    @classmethod
    def of(cls, codes: Ints, values: Iterable[Any]) -> "Column":
        known = Codes()
        merged = [known[value] for value in values]
        return cls(np.array(merged, dtype=np.min_scalar_type(len(known)))[codes], list(known))

    def at(self, places: Ints) -> list[Any]:
        return [self.values[code] for code in self.codes[places].tolist()]


class Pots:
    """`piles` has a column for each pot, in which 0 is no pile. Smaller pots come first."""

    def __init__(self, pantry: Pantry, piles: Ints) -> None:
        self.pantry, self.piles = pantry, piles
        self.size, self.kinds = pantry.size.over(piles), pantry.kinds.over(piles)
        self._totals: dict[Hashable, Column] = {}

    def __len__(self) -> int:
        return len(self.size)

    def work(self, row: int) -> int:
        """What asking the resolver about a pot counts as."""
        return 1 + int(self.size[row]) // 8

    def portions(self, row: int) -> list[Portion]:
        return [p for n in self.piles[:, row].tolist() for p in self.pantry.piles[n].portions]

    def values(self, row: int) -> list[dict[str, Any]]:
        """One pot, as formulas read it."""
        piles = (self.pantry.piles[n] for n in self.piles[:, row].tolist() if n)
        pot = [self.pantry.samples[n - 1].values for pile in piles for n in pile.samples]
        if not self.pantry.counts_copies:
            return pot
        copies = Counter(values[KIND] for values in pot)
        return [values | {"copies": copies[values[KIND]]} for values in pot]

    def digested(self, digest: Digest, rows: Ints) -> Ints:
        """From a mark for each sample, each pot's."""
        piled = self.pantry.piled(digest)
        if 3 * len(rows) > len(self):
            return piled.over(self.piles)[rows]
        return piled.over(self.piles[:, rows])

    def _total(self, node: Node) -> Column:
        """An aggregate's value or, where that is not the pot's alone, a mark that stands for it."""
        if (key := structure(node)) not in self._totals:
            marks = self.pantry.piled(digest := self.pantry.total(node)).over(self.piles)
            (first, codes), context = classes([marks], len(self)), self.pantry.problem.context
            values = marks[first].tolist()
            if digest.unit:
                values = [attempt(exact, mark * digest.unit) for mark in values]
            elif is_of_the_pot(node):
                values = [attempt(context.but(pot=self.values(n)).value, node) for n in first]
            if len(self._totals) * len(self) > _KEPT:
                del self._totals[next(iter(self._totals))]
            self._totals[key] = Column.of(codes, values)
        return self._totals[key]

    def column(self, node: Node, rows: Ints, context: Context | None = None) -> Column:
        """`context` gives whatever is not of the pot."""
        node, context = opened(node), context or self.pantry.problem.context
        if "pot" not in node.scopes:
            return Column(np.zeros(len(rows), np.uint8), [attempt(context.value, node)])
        if node.op == "pot":
            codes, values = self._total(node)
            return Column(codes[rows], values)
        args = [self.column(arg, rows, context) for arg in node.args]
        varying = [arg for arg in args if len(arg.values) > 1]
        if len(varying) == 1 and len((only := varying[0]).values) < min(len(rows), _FEW):
            codes = only.codes
            given = [a.values if a is only else [a.values[0]] * len(only.values) for a in args]
        else:
            first, codes = classes((arg.codes for arg in varying), len(rows))
            given = [arg.at(first) for arg in args]
        step_limit.spend(3 * len(given[0] if given else ()) + len(rows) // _ROWS_A_STEP)
        return Column.of(codes, (_apply(node, each) for each in zip(*given, strict=True)))

    def seen(self, pot_inputs: Iterable[Node], rows: Ints) -> list[Ints]:
        return [self.column(node, rows).codes for node in pot_inputs]

    def where(self, node: Node, rows: Ints, context: Context | None = None) -> Ints:
        """The rows for which a condition holds."""
        if (node := opened(node)).op == "if" and node.args[2] is NO:
            return self.where(node.args[1], self.where(node.args[0], rows, context), context)
        codes, values = self.column(node, rows, context)
        holds = np.array([value is not FAILED and bool(value) for value in values], dtype=bool)
        return np.compress(holds.take(codes), rows)


def _apply(node: Node, values: Sequence[Any]) -> Any:
    if node.op == "if":
        return FAILED if values[0] is FAILED else values[1 if values[0] else 2]
    if node.op == "table":
        return attempt(lambda *keys: node.data[0].row(keys)[node.data[1]], *values)
    return attempt(lambda *given: call(node.data, given), *values)
