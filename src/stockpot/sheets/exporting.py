"""Writing a table as CSV or xlsx, so that its text stays text."""

import csv
import io
from abc import abstractmethod
from collections.abc import Callable, Sequence
from pathlib import PurePath
from typing import Annotated, ClassVar

from stockpot.core.command import Download, G, Query
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask
from stockpot.core.progress import tracked
from stockpot.core.values import Text
from stockpot.sheets.cells import Cell, RowCells, cell_text, escape_error
from stockpot.sheets.columns import Column
from stockpot.sheets.grids import escape_formula

LISTING, _WRITING = "Listing rows", "Writing the file"
_Table = list[list[str | int]]


def _cell(cell: Cell) -> str | int:
    if cell is None:
        return ""
    return cell if type(cell) is int else escape_error(cell_text(cell))


def _text(table: _Table, dialect: str) -> bytes:
    out = io.StringIO(newline="")
    csv.writer(out, dialect, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [escape_formula(cell) if isinstance(cell, str) else cell for cell in row]
        for row in tracked(_WRITING, table, len(table))
    )
    # Without the byte-order mark, Excel would read it in the system's own encoding.
    return out.getvalue().encode("utf-8-sig")


def _xlsx(table: _Table, title: str) -> bytes:
    from xlsxwriter import Workbook  # type: ignore[import-untyped]

    out = io.BytesIO()
    with Workbook(out, {"in_memory": True}) as book:
        sheet = book.add_worksheet(title)
        sheet.set_row(0, None, book.add_format({"bold": True}))
        sheet.freeze_panes(1, 1)
        columns = enumerate(zip(*table, strict=True))
        for position, cells in tracked(_WRITING, columns, len(table[0])):
            sheet.set_column(position, position, min(50, max(len(str(c)) for c in cells) + 2))
            for number, cell in enumerate(cells):
                if isinstance(cell, int):
                    sheet.write_number(number, position, cell)
                elif cell:
                    # xlsxwriter takes <r>...</r> for its own markup, but not with a space after it.
                    text = f"{cell} " if cell.endswith("</r>") else cell
                    sheet.write_string(number, position, text)
    return out.getvalue()


_WRITERS: dict[str, Callable[[_Table, str], bytes]] = {
    ".csv": lambda table, _: _text(table, "excel"),
    ".tsv": lambda table, _: _text(table, "excel-tab"),
    ".xlsx": _xlsx,
}


class Export(Query[G]):
    """The base of every export command."""

    tab: ClassVar[str]
    file: Annotated[Text, Ask("A name that ends in .csv, .tsv or .xlsx.", positional=True)] = ""

    @abstractmethod
    def table(self, game: G) -> tuple[Sequence[Column], Sequence[RowCells]]: ...

    def check(self, game: G) -> str:
        name = self.file or f"{self.tab.lower()}.csv"
        if PurePath(name).suffix.lower() not in _WRITERS:
            raise Refusal(f"Stockpot cannot write {name}. End the name in .csv, .tsv or .xlsx.")
        return name

    def run(self, game: G) -> Download:
        name, (known, rows) = self.check(game), self.table(game)
        columns = [
            c for c in known if not c.optional or any(_cell(r.get(c.key)) != "" for r in rows)
        ]
        table: _Table = [[column.title for column in columns]]
        table += ([_cell(row.get(column.key)) for column in columns] for row in rows)
        return Download(name=name, data=_WRITERS[PurePath(name).suffix.lower()](table, self.tab))
