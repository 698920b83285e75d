"""History: steps that are only ever appended, each with the rows before and after it.

A step also records the tops of the undo and redo stacks as it left them. The rest of either stack
is what the step before that top had recorded, so undo and redo cost the same at any length.
"""

import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from pydantic_core import from_json

from stockpot.campaign.changes import Changes, parse_changes, unpack
from stockpot.campaign.store import Store
from stockpot.core.names import identity
from stockpot.core.progress import tracked

UNDO, REDO = "undo", "redo"
_WITHHELD = "_withheld"


class Stacks(NamedTuple):
    undoable: int = 0
    """The step that undo would take back, or 0."""
    redoable: int = 0
    """The undo that redo would take back, or 0."""


class Step(NamedTuple):
    """One row of the steps table. Its summary holds no secret; its arguments may."""

    number: int
    time: str
    actor: str
    command: str
    arguments: str
    summary: str
    faces_json: str
    undoable: int
    redoable: int
    request: str | None
    packed_result: bytes | None
    """Kept for a step with a request id, to answer a repeat."""
    packed_changes: bytes

    @property
    def faces(self) -> list[int]:
        return list(from_json(self.faces_json))

    @property
    def result(self) -> str | None:
        return None if self.packed_result is None else unpack(self.packed_result)

    @property
    def changes(self) -> Changes:
        return parse_changes(unpack(self.packed_changes))

    @property
    def takes_back(self) -> int | None:
        """The one old step that it undid, keeping those after."""
        return _takes_back(self.command, self.arguments)

    def withheld(self, summary: str) -> "Step":
        """With another summary and no dice. Its own go among the arguments, which players lack."""
        arguments = json.loads(self.arguments) | {_WITHHELD: [self.summary, self.faces]}
        return self._replace(arguments=json.dumps(arguments), summary=summary, faces_json="[]")

    def in_full(self) -> "Step":
        """As it was before anything was withheld."""
        if _WITHHELD not in self.arguments:
            return self
        given = json.loads(self.arguments)
        summary, faces = given.pop(_WITHHELD, (self.summary, self.faces))
        return self._replace(
            arguments=json.dumps(given), summary=summary, faces_json=json.dumps(faces)
        )


def _takes_back(command: str, arguments: str) -> int | None:
    only = from_json(arguments).get("only") if command == UNDO else None
    return only if isinstance(only, int) else None


class History:
    """Every method runs inside one of the store's transactions."""

    def __init__(self, store: Store) -> None:
        self.store, self._db = store, store.db

    def revision(self) -> int:
        return int(self._db.execute("SELECT max(number) FROM steps").fetchone()[0] or 0)

    def mark(self, revision: int | None = None) -> str:
        """The revision and a checksum of its step, which a copy that went its own way lacks."""
        last = self._db.execute(
            "SELECT number, time, command, arguments, changes FROM steps WHERE number = ?",
            (self.revision() if revision is None else revision,),
        ).fetchone()
        return f"{last[0] if last else 0}-{zlib.crc32(repr(last).encode()):08x}"

    def time(self, number: int) -> datetime | None:
        """When a step was taken, in this computer's time zone."""
        found = self._db.execute("SELECT time FROM steps WHERE number = ?", (number,)).fetchone()
        try:
            return datetime.fromisoformat(found[0]).astimezone() if found else None
        except (ValueError, OverflowError, OSError):
            # An import may bring a time that this computer's clock cannot tell.
            return None

    def is_at(self, seen: int | str) -> bool:
        """Whether it still stands at this revision or mark."""
        return seen == (self.revision() if isinstance(seen, int) else self.mark())

    def stacks(self, after: int) -> Stacks:
        found = self._db.execute("SELECT undoable, redoable FROM steps WHERE number = ?", (after,))
        return Stacks(*(found.fetchone() or ()))

    def step(self, number: int) -> Step:
        return Step(*self._db.execute("SELECT * FROM steps WHERE number = ?", (number,)).fetchone())

    def scan(
        self, first: int, last: int, *, backwards: bool = False, doing: str = "Reading history"
    ) -> Iterator[Step]:
        """These steps, reporting progress as `doing`."""
        order = "DESC" if backwards else "ASC"
        query = f"SELECT * FROM steps WHERE number BETWEEN ? AND ? ORDER BY number {order}"
        found = map(Step._make, self._db.execute(query, (first, last)))
        return tracked(doing, found, last - first + 1)

    def numbers_of(self, command: str) -> list[int]:
        found = self._db.execute(
            "SELECT number FROM steps WHERE command = ? ORDER BY 1", (command,)
        )
        return [number for (number,) in found]

    def in_force(self, first: int) -> dict[int, int | None]:
        """The steps from `first` on that have not been undone, each with any that it takes back."""
        found = self._db.execute(
            "SELECT number, undoable, command, arguments FROM steps"
            " WHERE number >= ? ORDER BY number DESC",
            (first,),
        )
        standing: dict[int, int | None] = {}
        taken_back: set[int | None] = set()
        top = None
        for number, undoable, command, arguments in found:
            top = undoable if top is None else top
            if number == top:
                top = None
                if number not in taken_back:
                    standing[number] = _takes_back(command, arguments)
                    taken_back.add(standing[number])
        return standing

    def reversal(self, first: int, last: int) -> Changes:
        """The changes that take back these steps, all at once."""
        net: Changes = {}
        for step in self.scan(first, last):
            for key, (before, after) in step.changes.items():
                net[key] = after, net.get(key, (after, before))[1]
        return {key: rows for key, rows in net.items() if rows[0] != rows[1]}

    def successors(self, table: str, making: Sequence[str]) -> dict[int, int]:
        """For each row whose making was undone, the id that it has had since it was made again.

        `making` are the commands that make such rows.
        """
        commands = json.dumps([*making, UNDO, REDO])
        found = self._db.execute(
            "SELECT * FROM steps WHERE command IN (SELECT value FROM json_each(?)) ORDER BY number",
            (commands,),
        )
        undone: dict[str, int] = {}
        heirs: dict[int, int] = {}
        for step in map(Step._make, found):
            for (kind, id), (before, after) in step.changes.items():
                if kind != table or (before and after):
                    continue
                name = identity(json.loads(before or after or "")["name"])
                if before and step.command == UNDO:
                    undone[name] = id
                elif after and (old := undone.pop(name, id)) != id:
                    heirs = {k: id if v == old else v for k, v in heirs.items()} | {old: id}
        return heirs

    def record(self, steps: Iterable[Step]) -> None:
        """Store steps, without applying them."""
        self._db.executemany(
            f"INSERT INTO steps VALUES ({','.join('?' * len(Step._fields))})", steps
        )

    def is_requested(self, number: int, prefix: str) -> bool:
        """Whether a step came with a request id that begins with this, from any seat."""
        query = "SELECT 1 FROM steps WHERE number = ? AND instr(request, char(10) || ?)"
        return bool(self._db.execute(query, (number, prefix)).fetchone())

    def requested(self, request: str) -> Step | None:
        """The step that came with this request id."""
        found = self._db.execute("SELECT * FROM steps WHERE request = ?", (request,)).fetchone()
        return Step(*found) if found else None
