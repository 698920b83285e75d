"""The most value that the rest of the items could add to a pot, for every way that it could stand.

A table has a row for each item, for taking only that one and those after it. A row has a cell for
each Heartiness, number of portions and number of kinds still to take. Rows are flat, so that taking
some portions of an item is one shift of a whole row.

Items that give the same statuses stand together in a *block*. Its statuses are credited once, with
the first item taken from it, so a block's later items have a second row: for when that is done.
"""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .items import Contender

Floats = NDArray[np.floating]
Ints = NDArray[np.int64]
_EXACT_IN_FLOAT32 = 2**24


class Shape(NamedTuple):
    """The most kinds and portions, and the range of Heartiness, that part of a meal could have."""

    kinds: int
    portions: int
    lowest: int
    highest: int


class Knapsack:
    def __init__(self, contenders: Sequence[Contender], shape: Shape) -> None:
        """Items that must go in come first, then the blocks."""
        self.items = items = [each.item for each in contenders]
        self.values, self.shape = [each.value for each in contenders], shape
        self._portion_step = shape.kinds + 1
        self._heartiness_step = self._portion_step * (shape.portions + 1)
        self._row_size = self._heartiness_step * (shape.highest - shape.lowest + 1)
        self._rows, self._row_after = len(items) + 1, list(range(1, len(items) + 1))
        for n, (item, following) in enumerate(pairwise(items)):
            if item.statuses and following.statuses == item.statuses:
                self._row_after[n], self._rows = self._rows, self._rows + 1
        self.cells = self._rows * self._row_size

        self._counts = [range(c.fewest, min(c.most, shape.portions) + 1) for c in contenders]
        self._first_move = [0, *accumulate(map(len, self._counts))]
        self.item = np.repeat(np.arange(len(items)), np.diff(self._first_move))
        self.count = np.fromiter(chain.from_iterable(self._counts), np.int64)
        """With `item`, every *move*: an item, and how many portions of it."""
        self._heartiness = self.of_moves([item.heartiness for item in items])
        shift = self._heartiness * self._heartiness_step + self.count * self._portion_step + 1
        self._landing = np.array(self._row_after)[self.item] * self._row_size - shift

    def of_moves(self, each: Sequence[int]) -> Ints:
        """From a number for a portion of each item, one for each move."""
        return np.array(each, dtype=np.int64)[self.item] * self.count

    def by_size(self, table: Floats, heartiness: int) -> list[float]:
        """The most value of a whole pot of one portion, two and so on."""
        first, end = self._cell(heartiness, 1, self.shape.kinds), self._cell(heartiness + 1, 0, 0)
        return list(table[first : end : self._portion_step].tolist())

    def _cell(self, heartiness: int, portions: int, kinds: int) -> int:
        """Its place in a row."""
        column = heartiness - self.shape.lowest
        return column * self._heartiness_step + portions * self._portion_step + kinds

    def moves(self, start: int, heartiness: int, portions: int, kinds: int) -> tuple[Ints, Ints]:
        """The moves that fit, from this item on, and the cell of a table that each leads to."""
        first = self._first_move[start]
        is_forced = start < len(self.items) and self.items[start].least
        span = slice(first, self._first_move[start + 1] if is_forced else None)
        fits = self.count[span] <= portions
        fits &= self._heartiness[span] <= heartiness - self.shape.lowest
        fits &= self._heartiness[span] >= heartiness - self.shape.highest
        moves = fits.nonzero()[0] + first
        return moves, self._landing[moves] + self._cell(heartiness, portions, kinds)

    def table(self, values: Sequence[int], credits: Sequence[int]) -> Floats:
        """For these values of each item's portion and of its block. -inf cannot be reached."""
        shape, size, step = self.shape, self._row_size, self._portion_step
        largest = max(map(abs, values)) * shape.portions + max(map(abs, credits)) * shape.kinds
        best = np.empty((self._rows, size), np.float32 if largest < _EXACT_IN_FLOAT32 else float)
        best[len(self.items)] = -np.inf
        best[len(self.items), self._cell(0, 0, 0) : self._cell(0, 1, 0)] = 0
        scratch, gained = np.empty_like(best[0]), np.empty((), best.dtype)

        @cache
        def shifting(heartiness: int, count: int) -> tuple[slice, slice, Floats, Floats]:
            """From where and to where, and those parts of `scratch`: all, and what wraps round."""
            shift = count * (heartiness * self._heartiness_step + step) + 1
            start = max(0, shift)
            end = max(start, size + min(0, shift))
            wrapped = scratch.reshape(-1, self._heartiness_step)[:, : count * step]
            return slice(start - shift, end - shift), slice(start, end), scratch[start:end], wrapped

        for n in reversed(range(len(self.items))):
            item, rest, here = self.items[n], best[self._row_after[n]], best[n]
            here[:] = -np.inf if item.least or item.statuses else rest
            no_kinds = here[::step].copy()
            for count in self._counts[n]:
                source, target, shifted, wrapped = shifting(item.heartiness, count)
                gained[()] = count * values[n]
                np.add(rest[source], gained, out=shifted)
                wrapped.fill(-np.inf)
                np.maximum(part := here[target], shifted, out=part)
            here[::step] = no_kinds
            if item.statuses:
                if n and self._row_after[n - 1] != n:
                    np.maximum(here, rest, out=best[self._row_after[n - 1]])
                np.maximum(here + credits[n], best[n + 1], out=here)
        return best.ravel()
