"""Sorting an array's rows into classes of equals, and digests that say which rows are equal."""

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from functools import reduce
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from stockpot.core.errors import Refusal

from ..rules.context import Context
from ..rules.formulas.tree import FormulaError, Node

Ints = NDArray[Any]
Floats = NDArray[np.float64]
FAILED: Any = object()
"""The value of a formula that cannot be worked out."""


def attempt(work: Callable[..., Any], *values: Any) -> Any:
    try:
        return FAILED if FAILED in values else work(*values)
    except (FormulaError, Refusal):
        return FAILED


class Codes(dict[Hashable, int]):
    """Numbers each value as it is first met."""

    def __missing__(self, value: Hashable) -> int:
        self[value] = len(self)
        return self[value]


def classes(columns: Iterable[Ints], rows: int) -> tuple[Ints, Ints]:
    """The first row of each class of equal rows, and each row's class."""
    key, span = np.zeros(rows, dtype=np.int64), 1
    for codes in columns if rows > 1 else ():
        low = int(codes.min())
        if (width := int(codes.max()) - low + 1) > 4 * rows:
            codes, low, width = np.unique(codes, return_inverse=True)[1], 0, rows
        if span * width >= 2**62:
            key, span = np.unique(key, return_inverse=True)[1], rows
        if width > 1:
            key, span = key * width + codes - low, span * width
    if span == 1:
        return key[:1], key
    if span > 4 * rows:
        key, span = np.unique(key, return_inverse=True)[1], rows
    first = np.full(span, rows)
    np.minimum.at(first, key, np.arange(rows))
    return first[first < rows], (np.cumsum(first < rows) - 1)[key]


def split(rows: Ints, columns: Iterable[Ints]) -> list[Ints]:
    """The rows of each class, all in their order."""
    first, codes = classes(columns, len(rows))
    if len(first) < 2:
        return [rows] * len(first)
    order = np.argsort(codes.astype(np.min_scalar_type(len(first))), kind="stable")
    each = np.split(rows[order], np.cumsum(np.bincount(codes))[:-1])
    return [each[n] for n in np.argsort(first)]


class Digest(NamedTuple):
    """A mark for each possible member of a row. Rows whose marks fold to the same are alike.

    Member 0 is nobody, and has the mark 0.
    """

    marks: Ints
    fold: np.ufunc = np.add
    unit: Fraction | None = None
    """What 1 stands for, where the marks are a sum's own numbers."""

    @classmethod
    def of(cls, marks: Iterable[Any], fold: np.ufunc = np.add, dtype: Any = np.int64) -> "Digest":
        return cls(np.array([0, *marks], dtype=dtype), fold)

    def over(self, members: Ints) -> Ints:
        """`members` has a line for each place in a row."""
        return reduce(self.fold, map(self.marks.take, members))


def salts(count: int) -> list[int]:
    """Large odd numbers, always the same. No two sums of a few are likely to be equal."""
    chance = Random(count)
    return [chance.getrandbits(63) | 1 for _ in range(count)]


def multiset(entries: Iterable[Hashable]) -> Digest:
    """Tells rows apart by how many they have of each entry but None."""
    known = Codes({None: 0})
    codes = [known[entry] for entry in entries]
    return Digest.of(map([0, *salts(len(known))].__getitem__, codes))


def totalled(node: Node, members: Sequence[Context]) -> Digest:
    """For an aggregate to which a member adds the same in any company: as little as it needs."""
    where, *values = node.args

    def entry(member: Context) -> Any:
        return tuple(map(member.value, values)) if member.value(where) else None

    entries = [attempt(entry, member) for member in members]
    present = dict.fromkeys(each for each in entries if each)
    if node.data in ("only", "different") and len(present) < 32:
        bits = {each: 1 << n for n, each in enumerate(present)}
        return Digest.of((bits.get(each, 0) for each in entries), np.bitwise_or, np.int32)
    if FAILED in present or not all(isinstance(each[0], int | Fraction) for each in present):
        return multiset(entries)
    if node.data in ("highest", "lowest"):
        ranked = sorted(present, reverse=node.data == "lowest")
        ranks = {each: n for n, each in enumerate(ranked, 1)}
        return Digest.of((ranks.get(each, 0) for each in entries), np.maximum, np.int32)
    scale = math.lcm(*(each[0].denominator for each in present))
    if node.data in ("sum", "count") and all(abs(each[0]) * scale < 2**50 for each in present):
        marks = (int(each[0] * scale) if each else 0 for each in entries)
        return Digest.of(marks)._replace(unit=Fraction(1, scale))
    return multiset(entries)
