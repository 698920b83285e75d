"""Holding a campaign from outside to the rules: as it stands, and wherever undo could take it."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache

from pydantic import ValidationError
from pydantic_core import to_json

from stockpot import games
from stockpot.campaign.changes import Key
from stockpot.campaign.document import Head
from stockpot.campaign.history import REDO, UNDO, Step
from stockpot.core import limits
from stockpot.core.bounds import within
from stockpot.core.errors import Refusal, explain
from stockpot.core.game import AnyGame
from stockpot.core.manifest import Manifest
from stockpot.core.pack import Entry
from stockpot.core.pantry import Stock
from stockpot.core.phrases import Cmd, Fix
from stockpot.core.rows import Character, Homebrew, Named, Row, Scene, Tasting
from stockpot.core.words import excerpt
from stockpot.packs.source import parse

_ESCAPE = re.compile(r"\\(?:(u00(?i:[0189]|7f)|[bf])|.)")
"""Its group is a control character, other than a tab or a line break."""
_CONTROL = re.compile(r"[\x7f-\x9f]")
"""Those that JSON need not escape."""
_FAULTS = (Refusal, LookupError, ArithmeticError, TypeError, ValueError, AttributeError)
"""The rules trust their rows, so whatever they raise on these is a fault in the file."""
_REMEMBERED = 300
"""Rows. Keeping more is slower than reading them again."""


class Audit:
    """The game at one point of its history. It starts at the present, and goes back by steps."""

    def __init__(self, head: Head, tables: Mapping[str, list[str]]) -> None:
        self._manifest = games.load(head.game)
        self._game = self._manifest.new()
        self._kinds, self._last_id = self._game.row_types(), head.next_id - 1
        self._requests: set[str | None] = set()
        self._passed: dict[tuple[str, str], Row] = {}
        """By table and text, rows that fit the present rules and party. Play often repeats one."""
        self.present: dict[Key, Row] = {}
        for table, texts in tables.items():
            for position, text in enumerate(texts):
                with _at(f"rows.{excerpt(table)}.{position}"):
                    row = self._parse(table, text)
                    if self.present.setdefault((table, row.id), row) is not row:
                        raise Refusal("Another has the same id.")
        self._replace(self.present, self.present.values())
        with _at("The campaign as it stands"):
            self._game.check_state()

    def take_back(self, step: Step, before: Mapping[Key, str | None]) -> dict[Key, Row | None]:
        """Check a step, and the game as it was before it. Returns those rows, parsed."""
        try:
            self._check_step(step)
            unchecked: dict[tuple[str, str], Row] = {}
            rows = {key: self._earlier(key, text, unchecked) for key, text in before.items()}
            self._replace(rows, unchecked.values())
        except _FAULTS as error:
            raise _located(f"Step {step.number}", error) from None
        if len(self._passed) > _REMEMBERED:
            self._passed.clear()
        self._passed |= unchecked
        return rows

    def _check_step(self, step: Step) -> None:
        within("undoable", step.undoable, most=step.number)
        within("redoable", step.redoable, most=step.number)
        if step.command not in (UNDO, REDO) and (step.undoable, step.redoable) != (step.number, 0):
            raise Refusal("It would send undo to the wrong step.")
        if (step.request is None) != (step.packed_result is None):
            raise Refusal("It needs both a request and a result, or neither.")
        if step.request is not None and step.request in self._requests:
            raise Refusal("Another step has the same request id.")
        self._requests.add(step.request)
        _check_printable(to_json([step.time, step.actor, step.command, step.summary]).decode())

    def _earlier(
        self, key: Key, text: str | None, unchecked: dict[tuple[str, str], Row]
    ) -> Row | None:
        """The row with this text. One that has not passed before is added to `unchecked`."""
        table, id = key
        if table not in self._kinds or not 0 <= id <= limits.STEPS:
            raise Refusal(f"It cannot change {excerpt(table)} {id}.")
        if text is None:
            return None
        if not (row := self._passed.get((table, text))):
            row = unchecked[table, text] = self._parse(table, text)
        if row.id != id:
            raise Refusal(f"Its {table} {id} has another id inside.")
        return row

    def _parse(self, table: str, text: str) -> Row:
        if table not in self._kinds:
            raise Refusal(f"{self._game.title} has no such table.")
        row = self._kinds[table].model_validate_json(text)
        within("id", row.id, most=self._last_id)
        if table != Homebrew.table:
            _check_printable(text)
        elif isinstance(row, Homebrew) and parse("Its text", row.text) != json.loads(row.layer):
            fix = Fix("Change a pack with ", Cmd("pack add"), ".")
            raise Refusal("Its text and its layer differ.", fix)
        return row

    def _replace(self, rows: Mapping[Key, Row | None], unchecked: Iterable[Row]) -> None:
        """Put these rows in place of those there, all at once, since two may swap names.

        Those that have passed before are checked again only if the rules change or someone leaves.
        """
        game, new = self._game, []
        changes_rules = loses_character = False
        for (table, id), row in rows.items():
            if old := game.tables[table].get(id):
                game.remove(old)
            if row:
                new.append(row)
            changes_rules |= table in game.rules_tables
            loses_character |= table == Character.table and not row
        _each(self._put, new)
        if changes_rules:
            with _at("The packs and settings"):
                _ = game.rules
        if loses_character:
            new += (row for kind in game.other_rows for row in game.table(kind))
        if changes_rules or loses_character:
            self._passed.clear()
            unchecked = new
        _each(self._check, unchecked)

    def _put(self, row: Row) -> None:
        if (key := row.key) is not None and self._game.tables[row.table].keyed(key):
            raise Refusal("Another has the same name.")
        self._game.put(row)

    def _check(self, row: Row) -> None:
        check_row(self._manifest, self._game, row)


def check_row(manifest: Manifest, game: AnyGame, row: Row) -> None:
    """Refuse a row that has the right shape, but is out of bounds or does not fit the game."""
    if isinstance(row, Named):
        _check_name(row.name)
    elif isinstance(row, Scene):
        within("clock", row.clock, most=limits.SEED)
        within("round", row.round, most=limits.STEPS)
    elif isinstance(row, Stock):
        game.describe(row.ingredient)
        within("servings", row.servings, 1)
        within("secret", row.secret)
        for lot in row.lots:
            within("uses", lot.uses, 1, limits.STEPS)
    elif isinstance(row, Tasting):
        check_row(manifest, game, row.eater)
    manifest.check_row(game, row)


@lru_cache(maxsize=1024)
def _check_name(name: str) -> None:
    Entry.parse({"name": name})


def _check_printable(text: str) -> None:
    is_plain = "\x7f" not in text if text.isascii() else not _CONTROL.search(text)
    if not is_plain or ("\\" in text and any(_ESCAPE.findall(text))):
        raise Refusal("It holds a control character.")


def _each(check: Callable[[Row], None], rows: Iterable[Row]) -> None:
    for row in rows:
        try:
            check(row)
        except _FAULTS as error:
            raise _located(f"{row.table} {row.id}", error) from None


@contextmanager
def _at(where: str) -> Iterator[None]:
    try:
        yield
    except _FAULTS as error:
        raise _located(where, error) from None


def _located(where: str, error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return Refusal(f"{where}: ", error.message)
    if isinstance(error, ValidationError):
        return Refusal(f"{where}: ", explain(error))
    return Refusal(f"{where}: It does not fit the rules ({excerpt(repr(error))}).")
