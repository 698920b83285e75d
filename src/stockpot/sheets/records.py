"""From rows of text to records, keeping note of all that was wrong or left out."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from stockpot.core import limits
from stockpot.core.command import Command
from stockpot.core.errors import Refusal
from stockpot.core.fields import params
from stockpot.core.names import fold
from stockpot.core.phrases import Fix, Invalid, Opt, Part, Phrase, joined
from stockpot.core.progress import tracked
from stockpot.core.words import count, excerpt, listing
from stockpot.sheets.cells import cell_text, is_blank, items, unescape_error
from stockpot.sheets.columns import Column, HeaderRow
from stockpot.sheets.grids import Grid, TextRow

LONGEST_CELL = 10 * limits.TEXT

_RULE = re.compile(r"[-:=_`]+")
"""A line ruled across a table, or the fence around one pasted from chat."""

_TOTALS = ("total", "totals", "sum", "grandtotal", "subtotal", "partytotal", "average")


class Unmapped(Refusal):
    """A refusal that carries the unread headings, so that a form can offer to map them."""

    def __init__(self, *parts: Part, left_out: list[str], known: Sequence[Column]) -> None:
        super().__init__(*parts)
        self.left_out, self.targets = left_out, [column.title for column in known]


class Record(NamedTuple):
    """One row of a sheet, with its cells read."""

    tab: str
    row: int
    name: str
    """As its cell has it, so it may be blank or too long."""
    values: dict[str, Any]
    """By column key. A blank cell is None, and a column that the sheet lacks is absent."""
    repeated: frozenset[str] = frozenset()
    """The keys of merged cells that an earlier row of this same entry has already given."""

    @property
    def where(self) -> str:
        return f"{self.tab} row {self.row}".strip()

    def given(self, *keys: str) -> dict[str, Any]:
        return {key: self.values[key] for key in keys if self.values.get(key) is not None}

    def check_named(self) -> None:
        if not self.name:
            raise Refusal("It has no Name. Give one, or delete the row.")

    def check_unique(self, seen: dict[str, "Record"], key: str) -> None:
        """Refuse a second record with this key. `seen` holds the first of each."""
        if (first := seen.setdefault(key, self)) is not self:
            raise Refusal(f"It repeats {first.where}. Rename or delete one of the two.")

    def is_blank(self, key: str) -> bool:
        return key in self.values and self.values[key] is None


def letters(position: int) -> str:
    """A column as a spreadsheet labels it."""
    before, last = divmod(position, 26)
    return (letters(before - 1) if before else "") + chr(ord("A") + last)


class Batch:
    """The records of one import, with their faults. A bad row does not stop the rest being read."""

    def __init__(
        self, known: Sequence[Column], fills: Mapping[Column, str], command: type[Command]
    ) -> None:
        self.records: list[Record] = []
        self.columns: dict[str, str] = {}
        """The sheet's headings, and the titles that they were read as."""
        self.left_out: list[str] = []
        self.notes: list[str] = []
        self.doubts: list[str] = []
        """Notes on what the file's encoding may have misspelled."""
        self._titles = {column.key: column.title for column in known}
        self._fields = {param.flag: param.name for param in params(command)}
        self.known, self._naming = known, known[0]
        self._fills = {column.key: _read(column, cell) for column, cell in fills.items()}
        self._faults: list[tuple[Record, str]] = []
        self._remarks: dict[str, list[str]] = {}

    def add(self, grid: Grid, header: HeaderRow, tab: str = "") -> None:
        body = grid.lines[header.position + 1 :]
        if len(self.records) + len(body) > limits.ROWS:
            raise Refusal(f"An import takes at most {limits.ROWS:,} rows. Split the sheet.")
        self.columns |= {excerpt(header.cells[n]): c.title for n, c in header.columns.items()}
        used = {n for _, cells in body for n, cell in enumerate(cells) if cell}
        for n in sorted(used - header.columns.keys()):
            heading = header.cells[n] if n < len(header.cells) else ""
            self.left_out.append(excerpt(heading) or f"column {letters(n)}")
        notes = _footnotes(body)
        naming = next((n for n, column in header.columns.items() if column == self._naming), -1)
        for number, own in tracked("Reading rows", body, len(body)):
            if _RULE.fullmatch("".join(own)):
                continue
            record, cells = self._record(grid, header, naming, (number, own), tab)
            if kind := "a note" if number in notes else _why_no_entry(own, header):
                self.remark(record, f"Passed over as {kind}.")
            else:
                with self.blame(record):
                    self._fill(record, header, cells)
                    name = cell_text(record.values[self._naming.key])
                    self.records.append(record._replace(name=name))

    def _record(
        self, grid: Grid, header: HeaderRow, naming: int, line: TextRow, tab: str
    ) -> tuple[Record, list[str]]:
        """A row's record with no values yet, and its cells with those merged down into it."""
        number, own = line
        cells, repeated = own, frozenset[str]()
        if merged := grid.merged.get(number):
            tops = {n: top for n, top in merged.items() if top[0] > grid.lines[header.position][0]}
            cells = [tops[n][1][n] if n in tops else cell for n, cell in enumerate(own)]
            if naming in tops:
                repeated = frozenset(c.key for n, c in header.columns.items() if n in tops)
        name = cells[naming] if 0 <= naming < len(cells) else ""
        return Record(tab, number, name, {}, repeated), cells

    def _fill(self, record: Record, header: HeaderRow, cells: Sequence[str]) -> None:
        if any(cells[len(header.cells) :]):
            raise Refusal(
                "It has more cells than the header. Put quotation marks around a cell with a "
                "comma in it, or give the last column a heading."
            )
        values, faults = record.values, []
        for position, column in header.columns.items():
            cell = cells[position] if position < len(cells) else ""
            try:
                value = _read(column, cell)
            except Refusal as refusal:
                faults.append(refusal.message)
                continue
            if column.read is items and values.get(column.key):
                value = values[column.key] + (value or [])
            values[column.key] = value
        values |= {key: fill for key, fill in self._fills.items() if values.get(key) is None}
        if faults:
            raise Refusal(joined(" ", faults))

    def tracked(self) -> Iterator[Record]:
        """The records, with progress reported, for a pass over them that yields nothing yet."""
        return tracked("Checking rows", self.records, len(self.records))

    @contextmanager
    def blame(self, record: Record) -> Iterator[None]:
        """Note a refusal inside as this row's fault, and carry on."""
        try:
            yield
        except Refusal as refusal:
            self.fault(record, refusal.message)

    def fault(self, record: Record, cause: str) -> None:
        self._faults.append((record, cause))

    def remark(self, record: Record, text: str) -> None:
        self._remarks.setdefault(text, []).append(f"{record.tab} {record.row}".strip())

    def remarks(self) -> Iterator[str]:
        for text, rows in self._remarks.items():
            where = f"{'Rows' if rows[1:] else 'Row'} {listing(rows)}: "
            yield Phrase(where, self._as_columns(text, "the {} column"))

    def left_out_note(self) -> Iterator[str]:
        if self.left_out:
            fix = Fix("Say what one holds with ", Opt("map"), ".")
            yield Phrase(f"Columns left out: {listing(self.left_out)}.", fix)

    def check(self) -> None:
        """Refuse if any row was bad, listing every one."""
        if not self._faults:
            return
        lines = [f"Nothing was imported. Fix {count(len(self._faults), 'row')} and try again."]
        for record, cause in sorted(self._faults, key=lambda fault: fault[0][:2]):
            name = f" ({excerpt(record.name)})" if record.name else ""
            where = record.where if record.tab else record.where.capitalize()
            lines.append(Phrase(f"{where}{name}: ", self._as_columns(cause)))
        message = joined("\n", [*lines, *self.doubts, *self.left_out_note()])
        raise Unmapped(message, left_out=self.left_out, known=self.known)

    def _as_columns(self, part: Part, shape: str = "{}") -> Part:
        """The text with each option that it mentions replaced by the title of its column."""
        match part:
            case Phrase():
                return type(part)(*(self._as_columns(each, shape) for each in part.parts))
            case Opt(flag) if title := self._titles.get(self._fields.get(flag, "")):
                return shape.format(title)
            case Invalid(field, problem) if field in self._titles:
                return f"{self._titles[field]}: {problem}"
        return part


def _read(column: Column, cell: str) -> Any:
    if is_blank(cell):
        return None
    try:
        if len(cell) > LONGEST_CELL:
            raise Refusal(f"'{excerpt(cell)}' is over {LONGEST_CELL:,} characters. Shorten it.")
        return column.read(unescape_error(cell))
    except Refusal as refusal:
        raise Refusal(f"{column.title}: ", refusal.message) from None


def _why_no_entry(cells: list[str], header: HeaderRow) -> str | None:
    """What a row is if it holds no entry, such as "a total"."""
    if cells == header.cells:
        return "a repeat of the header"
    first, *rest = filter(None, cells)
    is_read = any(cells[n] for n in header.columns if n < len(cells))
    if not is_read or (first.startswith("# ") and not rest):
        return "a comment"
    return "a total" if _is_total(cells) else None


def _is_total(cells: list[str]) -> bool:
    first, *rest = filter(None, cells)
    return fold(first) in _TOTALS and not any(c.isalpha() for c in "".join(rest))


def _footnotes(body: list[TextRow]) -> set[int]:
    """The last rows that hold one cell each, if they follow a total, or are prose after a gap."""
    lone = [sum(map(bool, cells)) == 1 and not _is_total(cells) for _, cells in body]
    end = max((n + 1 for n, is_lone in enumerate(lone) if not is_lone), default=0)
    if end and _is_total(body[end - 1][1]):
        return {number for number, _ in body[end:]}
    for n in range(end or len(body), len(body)):
        number, cells = body[n]
        is_prose = len(cells[0].split()) > 3 or ": " in cells[0]
        if is_prose and number > body[n - 1][0] + 1:
            return {number for number, _ in body[n:]}
    return set()
