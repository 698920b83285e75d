"""Formulas worked out for many pots at once.

A column holds each different value once, so the resolver's own exact functions do the arithmetic.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from stockpot.core.errors import Refusal

from ..rules.context import Context
from ..rules.formulas.functions import AGGREGATES, call
from ..rules.formulas.tree import FormulaError, Node

Ints = NDArray[Any]
FIXED = frozenset({"formula", "table", "world", "pantry", "input", "creature", "place"})
"""The scopes that are the same throughout one search."""
FAILED: Any = object()
"""The value of a formula that cannot be worked out."""


def attempt(work: Callable[..., Any], *values: Any) -> Any:
    try:
        return FAILED if any(value is FAILED for value in values) else work(*values)
    except (FormulaError, Refusal):
        return FAILED


class Codes(dict[Hashable, int]):
    """Numbers each value as it is first met."""

    def __missing__(self, value: Hashable) -> int:
        self[value] = len(self)
        return self[value]


class Column(NamedTuple):
    codes: Ints
    values: Sequence[Any]

    def map(self, work: Callable[[Any], Any]) -> "Column":
        known = Codes()
        codes = np.array([known[work(value)] for value in self.values], dtype=np.int32)
        return Column(codes[self.codes], list(known))


def classes(columns: Iterable[Ints], rows: int) -> tuple[Ints, Ints]:
    """The first row of each class of equal rows, and each row's class."""
    key, span = np.zeros(rows, dtype=np.int64), 1
    for codes in columns:
        if span * (width := int(codes.max(initial=0)) + 1) >= 2**62:
            key, span = np.unique(key, return_inverse=True)[1], rows
        key, span = key * width + codes, span * width
    if span > 4 * rows:
        different, key = np.unique(key, return_inverse=True)
        span = len(different)
    first = np.full(span, rows)
    np.minimum.at(first, key, np.arange(rows))
    return first[first < rows], (np.cumsum(first < rows) - 1)[key]


def aggregates(trees: Iterable[Node], over: str) -> list[Node]:
    """Every aggregate over the `pot`, or over the `eaters`."""
    seen, waiting = dict[Node, None](), list(trees)
    while waiting:
        if (node := waiting.pop()) not in seen:
            seen[node] = None
            waiting += node.args
    return [node for node in seen if node.op == over]


def form(node: Node) -> Hashable:
    """Equal for two trees that are written alike."""
    return node.op, node.type.kind, repr(node.data), *map(form, node.args)


def is_itemised(node: Node) -> bool:
    """Whether a portion adds the same to this aggregate, whatever else is cooked and by whom."""
    scopes = {scope for arg in node.args for scope in arg.scopes}
    return scopes <= FIXED | {"ingredient"} and "copies" not in node.keys("pot")


def entry(node: Node, member: Context) -> Any:
    """What one portion or eater adds to an aggregate's tally."""
    where, *values = node.args
    return attempt(lambda: (tuple(map(member.value, values)),) if member.value(where) else ())


def shortened(node: Node, entries: tuple[Any, ...]) -> Any:
    """As little of a tally as its aggregate needs."""
    if node.data in ("only", "different"):
        entries = tuple(set(entries))
    elif entries and node.data in ("sum", "count", "highest", "lowest"):
        found = AGGREGATES[node.data]([value for (value,) in entries])
        return ((found,),) if found or node.data in ("highest", "lowest") else ()
    return tuple(sorted(entries, key=repr))


class Columns:
    """`tallies` holds each pot aggregate's entries, by its `form`."""

    def __init__(self, context: Context, tallies: Mapping[Hashable, Column], rows: int) -> None:
        self._context, self._tallies, self._rows = context, tallies, rows
        self._known: dict[Hashable, Column] = {}

    def settles(self, node: Node) -> bool:
        """Whether the pot alone gives its value."""
        return node.scopes <= FIXED | {"pot"} and all(map(is_itemised, aggregates([node], "pot")))

    def seen_by(self, formulas: Iterable[str | None]) -> list[Ints]:
        """Pots that agree in each of these are alike to the formulas."""
        trees = [self._context.tree(text) for text in dict.fromkeys(formulas) if text]
        found = {id(each): each for tree in trees for each in self._parts(tree)}
        return [column.codes for column in found.values() if len(column.values) > 1]

    def _parts(self, node: Node) -> Iterator[Column]:
        if "pot" not in node.scopes:
            return
        if self.settles(node):
            yield self.value(node)
            return
        if node.op == "pot":
            yield self._tallies[form(node)]
        for arg in node.args:
            yield from self._parts(arg)

    def holds(self, node: Node) -> Ints:
        codes, values = self.value(node)
        return np.array([value is not FAILED and bool(value) for value in values])[codes]

    def value(self, node: Node) -> Column:
        if (key := form(node)) not in self._known:
            self._known[key] = self._value(node)
        return self._known[key]

    def _value(self, node: Node) -> Column:
        if "pot" not in node.scopes:
            same = np.broadcast_to(np.int32(0), self._rows)
            return Column(same, [attempt(self._context.value, node)])
        if node.op == "named":
            return self.value(node.args[0])
        if node.op == "pot":
            return self._tallies[form(node)].map(lambda each: attempt(_total, node, each))
        args = [self.value(arg) for arg in node.args]
        first, codes = classes((arg.codes for arg in args if len(arg.values) > 1), self._rows)
        given = zip(*([a.values[n] for n in a.codes[first].tolist()] for a in args), strict=True)
        return Column(codes, list(given)).map(lambda values: _apply(node, values))


def _total(node: Node, entries: Sequence[Any]) -> Any:
    return Context.total(node, [[each[n] for each in entries] for n in range(len(node.args) - 1)])


def _apply(node: Node, values: Sequence[Any]) -> Any:
    if node.op == "if":
        return FAILED if values[0] is FAILED else values[1 if values[0] else 2]
    if node.op == "table":
        return attempt(lambda *keys: node.data[0].row(keys)[node.data[1]], *values)
    return attempt(lambda *given: call(node.data, given), *values)
