"""The rows of a table that formulas look things up in, or the results of one that is rolled on."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Annotated, Any

from stockpot.core import topics
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask
from stockpot.core.lookup import Options, exact
from stockpot.core.pack import pick, suggest
from stockpot.core.phrases import Fix, Opt
from stockpot.core.values import Name, Value
from stockpot.core.words import count, excerpt, listing
from stockpot.packs.store import put_entries
from stockpot.sheets.catalogue import PACK, PackName
from stockpot.sheets.cells import cell_text, decimal, items, plain, yes_no
from stockpot.sheets.columns import Column
from stockpot.sheets.importing import Import
from stockpot.sheets.records import Batch, Record
from stockpot.sheets.report import Imported, RowReport, added

from ..rules import limits
from ..rules.format.attributes import Attribute
from ..rules.format.entries import RollResult, Table
from ..rules.format.fields import title_of
from ..rules.formulas.tables import ANY, span
from ..rules.game import Game
from ..rules.vocabulary import word_for
from .columns import EFFECTS, effects_in


def _number(cell: str) -> Any:
    return Attribute(least=-limits.NUMBER, most=limits.NUMBER).read("It", decimal(cell))


def _range(cell: str) -> Any:
    if not (found := span(plain(cell))):
        raise Refusal(f"'{excerpt(cell)}' is not a number or a range. Write it like 3, 3-5 or 10+.")
    return _number(cell) if found.least == found.most else plain(cell)


def _word(possible: Options[str], cell: str) -> str:
    if cell != ANY and exact(cell, possible) is None:
        raise Refusal(f"'{excerpt(cell)}' is not a possible value. {suggest(cell, possible)}")
    return cell


def _possible(game: Game, key: str) -> dict[int, Options[str]]:
    """By column, all that a table's text can be, going by the formulas that use it."""
    list(game.rules.flaws())
    return game.rules.compiler.tables[word_for(key)]().possible


def _reader(table: Table, position: int, possible: Options[str] | None) -> Callable[[str], Any]:
    """A column keeps its kind, since formulas rely on it."""
    if possible:
        return partial(_word, possible)
    cells = [row[position] for row in table.rows]
    if all(isinstance(cell, bool) for cell in cells):
        return yes_no
    if position < table.keys:
        return _range if all(map(span, cells)) and set(cells) != {ANY} else str
    if all(isinstance(cell, list) for cell in cells):
        return items
    return _number if all(isinstance(cell, int | float) for cell in cells) else str


_ROLLED = (
    Column("on", "Roll", "On, Total, D100, D20", _range),
    Column("name", "Name", "Result"),
    EFFECTS,
)


class ImportTable(Import[Game]):
    """Replace the rows of one of the system's tables with a sheet's."""

    path = "table import"
    title = "Import a table"
    about = topics.Topic("The tables to look things up in, or to roll on", "prep")
    example = {"file": "menu.csv", "table": "menu"}
    noun = "row"
    tabs = ("table",)

    table: Annotated[Name | None, Ask("The table, if the system has several.", "tables")] = None
    pack: PackName = PACK

    def _key(self, game: Game) -> str:
        if not (tables := {**game.rules.rolls, **game.rules.tables}):
            raise Refusal("This system has no tables. Add one to its file first.")
        if not self.table and len(tables) > 1:
            names = listing((table.name for table in tables.values()), "or")
            raise Refusal(f"Is it {names}?", Fix("Say which with ", Opt("table"), "."))
        return pick(self.table or next(iter(tables)), tables, "table")

    def run(self, game: Game) -> Imported:
        return Import.run(self.but(table=self._key(game)), game)

    def columns(self, game: Game) -> Sequence[Column]:
        """Those of every table, until one is named."""
        if self.table and self.table not in game.rules.tables:
            return _ROLLED
        possible = _possible(game, self.table) if self.table else {}
        return [
            Column(column, title_of(column), "", _reader(table, position, possible.get(position)))
            for key, table in game.rules.tables.items()
            if self.table in (None, key)
            for position, column in enumerate(table.columns)
        ]

    def known_names(self, game: Game) -> Sequence[str]:
        return ()

    def take(self, game: Game, batch: Batch) -> Iterator[RowReport]:
        key = self._key(game)
        return (self._rows if key in game.rules.tables else self._results)(game, batch, key)

    def _results(self, game: Game, batch: Batch, key: str) -> Iterator[RowReport]:
        results = []
        for record in batch.records:
            with batch.blame(record):
                cell = record.values.get(EFFECTS.key)
                fields = record.given("on", "name") | {"effects": effects_in(game, cell or "")}
                results.append(result := RollResult.parse(fields))
                yield added(record, str(result.on), result.name)
        batch.check()
        if results:
            self._replace(game, batch, "rolls", key, game.rules.rolls[key].but(results=results))

    def _rows(self, game: Game, batch: Batch, key: str) -> Iterator[RowReport]:
        old = game.rules.tables[key]
        held = {cell_text(row[: old.keys]): row for row in old.rows}
        rows, seen = [], dict[str, Record]()
        for record in batch.records:
            with batch.blame(record):
                if blank := [c.title for c in batch.known if record.values.get(c.key) is None]:
                    raise Refusal(f"It has no {listing(blank)}. Every cell needs a value.")
                rows.append(row := [record.values[column] for column in old.columns])
                record.check_unique(seen, name := cell_text(row[: old.keys]))
                entry = added(record, name, cell_text(row[old.keys :]))
                change = "unchanged" if held.get(name) == row else "updated"
                yield entry.but(change=change) if name in held else entry
        batch.check()
        if not rows or rows == old.rows:
            return
        if gone := [name for name in held if name not in seen]:
            rows_gone = count(len(gone), "row")
            batch.notes.append(f"Dropped {rows_gone} that the sheet lacks: {listing(gone)}.")
        self._replace(game, batch, "tables", key, old.but(rows=rows))

    def _replace(self, game: Game, batch: Batch, title: str, key: str, new: Value) -> None:
        fields = new.model_dump(exclude_defaults=True) | {"replace": True}
        batch.notes += put_entries(game, self.pack, {title: {key: fields}})
