"""What the items' statuses could add. A meal gives each once, however many items have it."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .items import Item, slug_of
from .prospects import Prospect, Prospects


class Statuses:
    def __init__(self, items: Sequence[Item], appraiser: Prospects) -> None:
        self._items, self._appraiser = items, appraiser
        self._names = sorted({name for item in items for name in item.statuses})
        self._gives = np.array([[name in item.statuses for name in self._names] for item in items])
        self._forms = Counter(map(slug_of, self._names))
        self._worths: dict[tuple[object, ...], list[int]] = {}
        self._with_each: dict[tuple[object, ...], NDArray[np.float64]] = {}

    def _most(self, prospect: Prospect) -> list[int]:
        """A status that comes both harmful and not is never charged, as one replaces the other."""
        if (key := (prospect.diners, prospect.heartiness)) not in self._worths:
            self._worths[key] = [
                max(most, 0) if self._forms[slug_of(name)] > 1 else most
                for name in self._names
                for most in [self._appraiser.most_from(name, prospect)]
            ]
        return self._worths[key]

    def credits(self, prospects: Sequence[Prospect], unit: int) -> list[int]:
        """For each item's block, in the knapsack's points and good for every prospect.

        A drawback is charged only where no other block could have paid for it already.
        """
        blocks = Counter(
            name for block in {item.statuses for item in self._items} for name in block
        )
        points = [[-(-most // (p.scale * unit)) for most in self._most(p)] for p in prospects]
        credit = {
            name: max(0, *each) if blocks[name] > 1 else max(each)
            for name, each in zip(self._names, zip(*points, strict=True), strict=True)
        }
        return [sum(credit[name] for name in item.statuses) for item in self._items]

    def with_each(self, prospect: Prospect, held: frozenset[str]) -> NDArray[np.float64]:
        """The most that a pot's statuses add once each item has joined it."""
        if (key := (prospect.diners, prospect.heartiness, held)) not in self._with_each:
            given = np.logical_or(self._gives, [name in held for name in self._names])
            self._with_each[key] = given @ np.array(self._most(prospect), dtype=float)
        return self._with_each[key]
