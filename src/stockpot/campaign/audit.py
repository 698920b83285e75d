"""Checking a campaign that comes from outside: as it stands, and wherever undo could take it."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from pydantic_core import to_json

from stockpot import games
from stockpot.campaign.document import Document, ExportedStep, Json
from stockpot.campaign.history import REDO, UNDO, Changes, Stacks, Step, WholeStep
from stockpot.campaign.json_export import Dump
from stockpot.campaign.pot_contents import PotContents
from stockpot.campaign.store import Header, Key
from stockpot.core import limits
from stockpot.core.bounds import within
from stockpot.core.errors import Refusal
from stockpot.core.game import AnyGame
from stockpot.core.pack import Entry
from stockpot.core.pantry import Stock
from stockpot.core.phrases import Cmd, Fix
from stockpot.core.rows import Character, Homebrew, Named, Row, Scene, Settings, Tasting
from stockpot.core.words import excerpt
from stockpot.packs.source import parse

_CONTROL = re.compile(r"(?<!\\)(?:\\\\)*\\(?:u00[01]|[bf])|[\x7f-\x9f]")
"""A control character as JSON writes it, other than a tab or a line break."""
_RULES = (Settings.table, Homebrew.table)


@contextmanager
def _at(where: str) -> Iterator[None]:
    """The rules trust their rows, so whatever they raise on these is a fault in the file."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{where}: ", refusal.message) from None
    except (LookupError, ArithmeticError, TypeError, ValueError, AttributeError) as error:
        raise Refusal(f"{where}: It does not fit the rules ({excerpt(repr(error))}).") from None


def _printable(text: str) -> None:
    if ("\\" in text or not text.isprintable()) and _CONTROL.search(text):
        raise Refusal("It holds a control character.")


class _Audit:
    """Holds the game at one point of its history, starting from the present."""

    def __init__(self, document: Document) -> None:
        self._manifest = games.load(document.game)
        self.game = self._manifest.new()
        self._kinds, self._next_id = self.game.row_types(), document.next_id
        self.rows: dict[Key, str] = {}

    def row(self, table: str, fields: Json) -> Row:
        if table not in self._kinds:
            raise Refusal(f"{self.game.title} has no such table.")
        row = self._kinds[table].parse(fields)
        within("id", row.id, most=self._next_id - 1)
        return row

    def move(self, rows: dict[Key, Row | None]) -> Changes:
        """Put these rows in place of those there. Returns each one's JSON, and the displaced."""
        changes: Changes = {}
        gone = [old for table, id in rows if (old := self.game.tables[table].get(id))]
        for old in gone:
            self.game.remove(old)
        for key, row in rows.items():
            text = row.model_dump_json(exclude_defaults=True) if row else None
            changes[key] = text, self.rows.pop(key, None)
            if row and text:
                with _at(f"{key[0]} {key[1]}"):
                    self._put(row, text)
                self.rows[key] = text
        if any(table in _RULES for table, _ in rows):
            with _at("The packs and settings"):
                _ = self.game.rules
        self._check(row for row in rows.values() if row)
        if any(rows[old.table, old.id] is None for old in gone if old.table == Character.table):
            self._check(row for kind in self.game.other_rows for row in self.game.table(kind))
        return changes

    def _put(self, row: Row, text: str) -> None:
        if row.key is not None and self.game.tables[row.table].keyed(row.key):
            raise Refusal("Another has the same name.")
        if isinstance(row, Homebrew):
            if parse("Its text", row.text) != json.loads(row.layer):
                raise Refusal(
                    "Its text and its layer differ.",
                    Fix("Change a pack with ", Cmd("pack add"), "."),
                )
        else:
            _printable(text)
        self.game.put(row)

    def _check(self, rows: Iterable[Row]) -> None:
        for row in rows:
            with _at(f"{row.table} {row.id}"):
                check_shared(self.game, row)
                self._manifest.check_row(self.game, row)
                if isinstance(row, Tasting):
                    self._check([row.eater])


def check_shared(game: AnyGame, row: Row) -> None:
    if isinstance(row, Named):
        Entry.parse({"name": row.name})
    elif isinstance(row, Scene):
        within("clock", row.clock, most=limits.SEED)
        within("round", row.round, most=limits.STEPS)
    elif isinstance(row, Stock):
        game.describe(row.ingredient)
        within("servings", row.servings, 1)
        within("secret", row.secret)
        for lot in row.lots:
            within("uses", lot.uses, 1, limits.STEPS)


def _at_present(document: Document) -> _Audit:
    audit = _Audit(document)
    present: dict[Key, Row | None] = {}
    for table, rows in document.rows.items():
        for position, fields in enumerate(rows):
            with _at(f"rows.{excerpt(table)}.{position}"):
                row = audit.row(table, fields)
                if present.setdefault((table, row.id), row) is not row:
                    raise Refusal("Another has the same id.")
    audit.move(present)
    with _at("The campaign as it stands"):
        audit.game.check_state()
    with _at("pot"):
        PotContents.parse(document.pot or {})
    return audit


def _rewound(audit: _Audit, last: int, newest_first: Iterable[ExportedStep]) -> Iterator[WholeStep]:
    requests: set[str] = set()
    for number, step in zip(range(last, 0, -1), newest_first, strict=True):
        with _at(f"Step {number}"):
            whole = _taken_back(audit, number, step)
        if whole.request in requests:
            raise Refusal("Two steps have the same request id.")
        if whole.request is not None:
            requests.add(whole.request)
        yield whole


def audited(document: Document) -> Dump:
    audit = _at_present(document)
    standing = dict(audit.rows)
    steps = list(_rewound(audit, len(document.steps), reversed(document.steps)))
    header = Header(audit.game.slug, document.seed, document.next_id)
    pot = PotContents.parse(document.pot).model_dump_json() if document.pot else None
    opening = [key for key in audit.rows if key[0] != Settings.table]
    return Dump(header, standing, steps[::-1], pot, opening, document.title)


def audit_in_turn(present: Document, last: int, newest_first: Iterable[ExportedStep]) -> None:
    """The same checks, for a history that comes a step at a time and need not be kept."""
    for _ in _rewound(_at_present(present), last, newest_first):
        pass


def _taken_back(audit: _Audit, number: int, step: ExportedStep) -> WholeStep:
    if step.number != number:
        raise Refusal(f"It is numbered {step.number}, so a step is missing or out of order.")
    within("undoable", step.undoable, most=number)
    within("redoable", step.redoable, most=number)
    stacks = Stacks(step.undoable, step.redoable)
    if step.command not in (UNDO, REDO) and stacks != Stacks(undoable=number):
        raise Refusal("It would send undo to the wrong step.")
    if (step.request is None) != (step.result is None):
        raise Refusal("It needs both a request and a result, or neither.")
    rows: dict[Key, Row | None] = {}
    for table, id, fields in ((each.table, each.id, each.row) for each in step.before):
        if table not in audit.game.tables or (table, id) in rows:
            raise Refusal(f"It cannot change {excerpt(table)} {id}.")
        rows[table, id] = row = None if fields is None else audit.row(table, fields)
        if row and row.id != id:
            raise Refusal(f"Its {table} {id} has another id inside.")
    arguments = to_json(step.arguments).decode()
    _printable(to_json([step.time, step.actor, step.command, step.summary]).decode())
    logged = Step(number, step.time, step.actor, step.command, arguments, step.summary, step.faces)
    result = None if step.result is None else to_json(step.result).decode()
    return WholeStep(logged, stacks, step.request, result, audit.move(rows))
