"""History: steps that are only ever appended, each with the rows before and after it.

A step also records the tops of the undo and redo stacks as it left them. The rest of either stack
is what the step before that top had recorded, so undo and redo cost the same at any length.
"""

import json
import zlib
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from stockpot.campaign.store import Key, Store
from stockpot.core.names import identity

Changes = dict[Key, tuple[str | None, str | None]]
"""Each changed row's JSON before and after, with None where it did not exist."""


_WITHHELD = "_withheld"

UNDO, REDO = "undo", "redo"


class Stacks(NamedTuple):
    undoable: int = 0
    """The step that undo would take back, or 0."""
    redoable: int = 0
    """The undo that redo would take back, or 0."""


class Step(NamedTuple):
    """Who did what. Its summary holds no secret; its arguments may."""

    number: int
    time: str
    actor: str
    command: str
    arguments: str
    summary: str
    faces: list[int]

    def withheld(self, summary: str) -> "Step":
        """With another summary and no dice. Its own go among the arguments, which players lack."""
        arguments = json.loads(self.arguments) | {_WITHHELD: [self.summary, self.faces]}
        return self._replace(arguments=json.dumps(arguments), summary=summary, faces=[])

    def in_full(self) -> "Step":
        """As it was before anything was withheld."""
        arguments = json.loads(self.arguments)
        summary, faces = arguments.pop(_WITHHELD, (self.summary, self.faces))
        return self._replace(arguments=json.dumps(arguments), summary=summary, faces=faces)

    @property
    def takes_back(self) -> int | None:
        """The one old step that it undid, keeping those after."""
        return _takes_back(self.command, self.arguments)


def _takes_back(command: str, arguments: str) -> int | None:
    only = json.loads(arguments).get("only") if command == UNDO else None
    return only if isinstance(only, int) else None


class PackedStep(NamedTuple):
    """A step whose changes are unpacked only if they are wanted, for reading a long history."""

    number: int
    actor: str
    command: str
    arguments: str
    summary: str
    packed: bytes

    def in_full(self) -> "PackedStep":
        """As it was before anything was withheld."""
        if _WITHHELD not in self.arguments:
            return self
        full = Step(
            self.number, "", self.actor, self.command, self.arguments, self.summary, []
        ).in_full()
        return self._replace(arguments=full.arguments, summary=full.summary)

    @property
    def changes(self) -> Changes:
        return _unpacked(self.packed)

    @property
    def text(self) -> str:
        """Its changes as JSON, which is far quicker to look through than to parse."""
        return zlib.decompress(self.packed).decode()


class WholeStep(NamedTuple):
    step: Step
    stacks: Stacks
    request: str | None
    result: str | None
    changes: Changes


def _unpacked(packed: bytes) -> Changes:
    return {(table, id): (old, new) for table, id, old, new in json.loads(zlib.decompress(packed))}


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

    def steps(self, first: int, last: int) -> list[Step]:
        found = self._db.execute(
            "SELECT number, time, actor, command, arguments, summary, faces FROM steps"
            " WHERE number BETWEEN ? AND ? ORDER BY number",
            (first, last),
        )
        return [Step._make((*fields, json.loads(faces))) for *fields, faces in found]

    def step(self, number: int) -> Step:
        return self.steps(number, number)[0]

    def scan(self, first: int, last: int, *, backwards: bool = False) -> Iterator[PackedStep]:
        found = self._db.execute(
            "SELECT number, actor, command, arguments, summary, changes FROM steps"
            f" WHERE number BETWEEN ? AND ? ORDER BY number {'DESC' if backwards else 'ASC'}",
            (first, last),
        )
        return map(PackedStep._make, found)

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
        found = self._db.execute(
            "SELECT changes FROM steps WHERE number BETWEEN ? AND ? ORDER BY number", (first, last)
        )
        net: Changes = {}
        for (packed,) in found:
            for key, (before, after) in _unpacked(packed).items():
                net[key] = after, net.get(key, (after, before))[1]
        return {key: rows for key, rows in net.items() if rows[0] != rows[1]}

    def successors(self, table: str, making: Sequence[str]) -> dict[int, int]:
        """For each row whose making was undone, the id that it has had since it was made again.

        `making` are the commands that make such rows.
        """
        commands = json.dumps([*making, UNDO, REDO])
        found = self._db.execute(
            "SELECT command, changes FROM steps"
            " WHERE command IN (SELECT value FROM json_each(?)) ORDER BY number",
            (commands,),
        )
        undone: dict[str, int] = {}
        heirs: dict[int, int] = {}
        for command, packed in found:
            for (kind, id), (before, after) in _unpacked(packed).items():
                if kind != table or (before and after):
                    continue
                name = identity(json.loads(before or after or "")["name"])
                if before and command == UNDO:
                    undone[name] = id
                elif after and (old := undone.pop(name, id)) != id:
                    heirs = {k: id if v == old else v for k, v in heirs.items()} | {old: id}
        return heirs

    def record(self, whole: WholeStep) -> None:
        """Store a step, without applying it."""
        step, stacks, request, result, changes = whole
        rows = json.dumps([(*key, *pair) for key, pair in changes.items()])
        packed = (text and zlib.compress(text.encode()) for text in (result, rows))
        self._db.execute(
            "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (*step[:-1], json.dumps(step.faces), *stacks, request, *packed),
        )

    def whole(self) -> list[WholeStep]:
        """Every step, with all that `record` stored."""
        rest = self._db.execute(
            "SELECT undoable, redoable, request, result, changes FROM steps ORDER BY number"
        )
        return [
            WholeStep(
                step,
                Stacks(undoable, redoable),
                request,
                result and zlib.decompress(result).decode(),
                _unpacked(changes),
            )
            for step, (undoable, redoable, request, result, changes) in zip(
                self.steps(1, self.revision()), rest, strict=True
            )
        ]

    def is_requested(self, number: int, prefix: str) -> bool:
        """Whether a step came with a request id that begins with this, from any seat."""
        query = "SELECT 1 FROM steps WHERE number = ? AND instr(request, char(10) || ?)"
        return bool(self._db.execute(query, (number, prefix)).fetchone())

    def answer(self, request: str) -> tuple[str, bytes] | None:
        """The command that a request id came with, and its result's JSON."""
        found = self._db.execute("SELECT command, result FROM steps WHERE request = ?", (request,))
        return next(((command, zlib.decompress(result)) for command, result in found), None)
