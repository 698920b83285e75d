"""The most that the items' statuses could add. A meal gives each once, however many have it."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .cases import Case, Cases
from .items import Item, StatusKeys


class StatusBounds:
    def __init__(self, items: Sequence[Item], cases: Cases) -> None:
        self._items, self._cases = items, cases
        self._keys = sorted({key for item in items for key in item.statuses})
        self._gives = np.array([[key in item.statuses for key in self._keys] for item in items])
        self._forms = Counter(slug for slug, _ in self._keys)
        self._worths: dict[tuple[object, ...], list[int]] = {}
        self._with_each: dict[tuple[object, ...], NDArray[np.float64]] = {}

    def _most(self, case: Case) -> list[int]:
        """A status that comes both harmful and not is never charged, as one replaces the other."""
        if (key := (case.diners, case.heartiness)) not in self._worths:
            self._worths[key] = [
                max(most, 0) if self._forms[status[0]] > 1 else most
                for status in self._keys
                for most in [self._cases.most_from(status, case)]
            ]
        return self._worths[key]

    def credits(self, cases: Sequence[Case], unit: int) -> list[int]:
        """For each item's block, as a value in these units that is enough for every case.

        A drawback is charged only where no other block could have paid for it already.
        """
        blocks = Counter(key for block in {item.statuses for item in self._items} for key in block)
        values = [[-(-most // (case.scale * unit)) for most in self._most(case)] for case in cases]
        credit = {
            key: max(0, *each) if blocks[key] > 1 else max(each)
            for key, each in zip(self._keys, zip(*values, strict=True), strict=True)
        }
        return [sum([credit[key] for key in item.statuses]) for item in self._items]

    def with_each(self, case: Case, held: StatusKeys) -> NDArray[np.float64]:
        """The most that a pot's statuses add once each item has joined it."""
        if (key := (case.diners, case.heartiness, held)) not in self._with_each:
            given = np.logical_or(self._gives, [status in held for status in self._keys])
            self._with_each[key] = given @ np.array(self._most(case), dtype=float)
        return self._with_each[key]
