"""The most that the rest of the pantry could add to a pot, for every way that the pot could stand.

Items that give the same statuses stand together in a block, and a block's statuses are credited
once, with the first item taken from it.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .items import Item

Floats = NDArray[np.floating]
_EXACT_IN_FLOAT32 = 2**24


class Shape(NamedTuple):
    kinds: int
    portions: int
    lowest: int
    highest: int
    """With `lowest`, the Heartiness that part of a meal could have."""

    @property
    def width(self) -> int:
        return self.highest - self.lowest + 1


class Knapsack:
    def __init__(self, items: Sequence[Item], most: Sequence[int], shape: Shape) -> None:
        """Items that must go in come first, then the blocks. `most` caps each one's portions."""
        self.items, self.shape = items, shape
        self._counts = [
            range(max(1, item.least), cap + 1) for item, cap in zip(items, most, strict=True)
        ]
        # A stop is a place to go on from. A block has two at each item: credited, and not yet.
        self._after: list[int] = []
        stops = len(items) + 1
        for n, item in enumerate(items):
            inside = item.statuses and n + 1 < len(items) and items[n + 1].statuses == item.statuses
            self._after.append(stops if inside else n + 1)
            stops += bool(inside)
        self.cells = stops * (shape.kinds + 1) * (shape.portions + 1) * shape.width
        self._stops = stops

        pairs = [(n, count) for n, counts in enumerate(self._counts) for count in counts]
        self.item, self.count = np.array(pairs, dtype=np.int64).reshape(-1, 2).T
        """Every move: an item, and how many portions of it."""
        self.first_move = np.searchsorted(self.item, range(len(items) + 1)).tolist()
        self.stop = np.array(self._after, dtype=np.int64)[self.item]
        self.heartiness = self.of_moves([item.heartiness for item in items])
        self.healthiness = self.of_moves([item.healthiness for item in items])

    def of_moves(self, each: Sequence[int]) -> NDArray[np.int64]:
        return np.array(each, dtype=np.int64)[self.item] * self.count

    def table(self, values: Sequence[int], credits: Sequence[int]) -> Floats:
        """By stop, kinds still allowed, portions still to take, and Heartiness still to reach."""
        shape = self.shape
        largest = max(map(abs, values)) * shape.portions + max(map(abs, credits)) * shape.kinds
        kind = np.float32 if largest < _EXACT_IN_FLOAT32 else np.float64
        best = np.empty((self._stops, shape.kinds + 1, shape.portions + 1, shape.width), kind)
        best[len(self.items)] = -np.inf
        best[len(self.items), :, 0, -shape.lowest] = 0
        for n in reversed(range(len(self.items))):
            item, rest, here = self.items[n], best[self._after[n]], best[n]
            here[:] = -np.inf if item.least or item.statuses else rest
            for count in self._counts[n]:
                shift = count * item.heartiness
                if abs(shift) < shape.width:
                    source = rest[:-1, :-count, max(0, -shift) : shape.width - max(0, shift)]
                    target = here[1:, count:, max(0, shift) : shape.width - max(0, -shift)]
                    np.maximum(target, source + count * values[n], out=target)
            if item.statuses:
                if n and self._after[n - 1] != n:
                    np.maximum(here, rest, out=best[self._after[n - 1]])
                np.maximum(here + credits[n], best[n + 1], out=here)
        return best
