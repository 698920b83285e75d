"""A table of rows in memory."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from stockpot.core import limits
from stockpot.core.errors import Refusal
from stockpot.core.names import identity
from stockpot.core.rows import Row

R = TypeVar("R", bound=Row)


class Rows(Generic[R]):
    """Rows in the order of their making, which remembers the ids that it has changed."""

    def __init__(self, rows: Iterable[R] = ()) -> None:
        self._rows = {row.id: row for row in rows}
        self._ids = {row.key: row.id for row in self._rows.values()}
        self._owned: defaultdict[int | None, dict[int, R]] | None = None
        self.touched: set[int] = set()

    def __iter__(self) -> Iterator[R]:
        return iter(list(self._rows.values()))

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, id: int) -> R:
        return self._rows[id]

    def get(self, id: int) -> R | None:
        return self._rows.get(id)

    def keyed(self, key: str) -> R | None:
        return self._rows.get(self._ids.get(key, -1))

    def named(self, name: str) -> R | None:
        """The row with this very name. It never completes or loosens one."""
        return self.keyed(identity(name))

    def owned_by(self, owner: int) -> list[R]:
        if self._owned is None:
            self._owned = defaultdict(dict)
            for row in self._rows.values():
                self._owned[row.owner][row.id] = row
        return list(self._owned[owner].values())

    def put(self, row: R) -> None:
        if (old := self._rows.get(row.id)) is not None:
            self._ids.pop(old.key, None)
        elif len(self._rows) >= limits.ROWS:
            raise Refusal(f"A campaign holds at most {limits.ROWS:,} rows in its {row.table}.")
        self._rows[row.id] = row
        self._ids[row.key] = row.id
        if self._owned is not None:
            self._owned[row.owner][row.id] = row
        self.touched.add(row.id)

    def remove(self, id: int) -> None:
        row = self._rows.pop(id)
        self._ids.pop(row.key, None)
        if self._owned is not None:
            del self._owned[row.owner][id]
        self.touched.add(id)

    def copy(self) -> "Rows[R]":
        twin: Rows[R] = Rows()
        twin._rows, twin._ids = self._rows.copy(), self._ids.copy()
        return twin
