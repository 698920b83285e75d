"""The base of every import command: its options, and finding the table in the file."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import Annotated, ClassVar, get_args

from stockpot.core.command import Change, Command, G
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask, DryRun, Encoding, Upload
from stockpot.core.lookup import match
from stockpot.core.names import fold
from stockpot.core.phrases import Fix, Opt, Phrase, joined
from stockpot.core.progress import tracked
from stockpot.core.text import decode
from stockpot.core.values import Many, Text
from stockpot.core.words import count, excerpt, listing
from stockpot.sheets.columns import Column, Columns, HeaderRow
from stockpot.sheets.grids import Grid, from_text
from stockpot.sheets.records import Batch, Unmapped
from stockpot.sheets.report import Imported, RowChange, RowReport, lookalikes

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


class Import(Change[G]):
    noun: ClassVar[str]
    """What a row stands for."""
    tabs: ClassVar[tuple[str, ...]]
    """Words in the name of a workbook's sheet that mark it as the one to read."""

    file: Annotated[
        Upload,
        Ask(
            "CSV, TSV, xlsx or ods; or - for pasted cells.",
            positional=True,
            hint="CSV, TSV, xlsx or ods.",
        ),
    ]
    dry_run: DryRun = False
    sheets: Annotated[
        Many[Text], Ask("Which sheet of a workbook to read.", flag="sheet", advanced=True)
    ] = []
    mapped: Annotated[
        Many[Text],
        Ask(
            "Read one of your columns as another, such as Who=Name.",
            flag="map",
            role="mapping",
            label="Column mapping",
            hint="Say what a column of yours holds.",
            advanced=True,
        ),
    ] = []
    fills: Annotated[
        Many[Text],
        Ask(
            "COLUMN=VALUE for every row that leaves it blank.",
            flag="fill",
            role="fills",
            label="Fill blanks",
            hint="A value for every row that leaves its column blank.",
            advanced=True,
        ),
    ] = []

    encoding: Encoding = None

    @abstractmethod
    def columns(self, game: G) -> Sequence[Column]:
        """The columns that it knows. The one that names a row comes first."""

    @abstractmethod
    def take(self, game: G, batch: Batch) -> Iterable[RowReport]:
        """Put each record into the game inside `batch.blame`, and report on it."""

    @abstractmethod
    def known_names(self, game: G) -> Iterable[str]:
        """The names that a new row's could be taken for."""

    def row_command(self) -> type[Command]:
        """The command that a row goes through, whose options stand for columns."""
        return Command

    def without_header(self, grid: Grid) -> Grid:
        """A chance to supply the header of text that has none."""
        return grid

    def all_fills(self) -> list[str]:
        """`fills`, with any that the command's other options stand for."""
        return self.fills

    def run(self, game: G) -> Imported:
        columns = Columns(self.columns(game), self.mapped, self.all_fills())
        batch = Batch(columns.known, columns.fills, self.row_command())
        grids, encoding = self._grids(columns, batch)
        passed_over = self._read(grids, columns, batch)
        before = list(self.known_names(game))
        entries = list(tracked("Importing", self.take(game, batch), len(batch.records)))
        batch.check()
        if not entries:
            raise Refusal(f"{self.file.name} has a header, but no rows under it to import.")
        tally = {kind: sum(e.change == kind for e in entries) for kind in get_args(RowChange)}
        parts = listing(f"{n:,} {change}" for change, n in tally.items() if n)
        verb = "Would import" if self.dry_run else "Imported"
        notes = [*batch.doubts, *batch.remarks(), *batch.notes, *batch.left_out_note()]
        notes += lookalikes([e.name for e in entries if e.change == "added"], before)
        if passed_over:
            fix = Fix("Name one with ", Opt("sheet"), ".")
            notes.append(Phrase(f"Sheets left out: {listing(passed_over)}.", fix))
        return Imported(
            summary=f"{verb} {count(len(entries), self.noun)}: {parts}.",
            notes=notes,
            dry_run=self.dry_run,
            entries=entries,
            columns=batch.columns,
            left_out=batch.left_out,
            targets=[column.title for column in columns.known],
            encoding=encoding,
            for_others=None,
            **tally,
        )

    def _grids(self, columns: Columns, batch: Batch) -> tuple[list[Grid], str | None]:
        """The file's sheets, and its encoding if it is text."""
        if self.file.data.startswith(_ZIP):
            from stockpot.sheets.workbook import sheets_in

            return sheets_in(self.file), None
        if self.file.data.startswith(_OLD_EXCEL):
            raise Refusal(
                f"{self.file.name} is an old Excel file, or has a password. "
                "Save it as .xlsx or CSV, with no password."
            )
        decoded = decode(self.file, self.encoding)
        grid = from_text(self.file.name, decoded.text, columns.fit)
        if not (self.mapped or columns.fit(grid.lines)):
            grid = self.without_header(grid)
        batch.doubts = decoded.doubts(cell for _, cells in grid.lines for cell in cells)
        return [grid], decoded.encoding

    def _read(self, grids: list[Grid], columns: Columns, batch: Batch) -> list[str]:
        """Add the file's records to `batch`. Returns the names of the sheets not read."""
        found = [grid for grid in grids if grid.lines]
        if not found:
            raise Refusal(f"{self.file.name} is empty. It needs a header row, then its entries.")
        chosen = self._choose(found, columns)
        for grid in chosen:
            where = f"{self.file.name} ({grid.name})" if len(found) > 1 else self.file.name
            header = columns.header(grid.lines)
            if header is None or not columns.names_rows(header):
                raise _no_header(where, grid, header, batch)
            columns.check(header, where)
            batch.add(grid, header, grid.name if len(chosen) > 1 else "")
        naming = columns.known[0].title
        if len(batch.columns) == 1 and batch.left_out and not (self.mapped or self.all_fills()):
            raise Unmapped(
                f"{self.file.name} does not look like a sheet of {self.noun}s: Stockpot knows none "
                f"of {listing(batch.left_out)}.",
                Fix("Say what they hold with ", Opt("map"), "."),
                Fix(
                    "To take only the names, use ",
                    Opt("map"),
                    f" to read “{next(iter(batch.columns))}” as {naming}.",
                ),
                left_out=batch.left_out,
                known=columns.known,
            )
        return [grid.name for grid in found if not any(grid is c for c in chosen)]

    def _choose(self, found: list[Grid], columns: Columns) -> list[Grid]:
        if self.sheets and found[0].name:
            names = {n: [grid.name] for n, grid in enumerate(found)}
            return [found[n] for n in sorted({match(s, names, "sheet") for s in self.sheets})]

        def rank(grid: Grid) -> tuple[bool, bool, bool, int]:
            fit = columns.fit(grid.lines)
            titled = any(word in fold(grid.name) for word in self.tabs)
            return fit > 0, not grid.hidden, titled and fit > 1, fit

        ranks = [rank(grid) for grid in found]
        best = max(ranks)
        tied = [grid for grid, each in zip(found, ranks, strict=True) if each == best]
        if len(tied) > 1 and best[0]:
            raise Refusal(
                f"{self.file.name} has {self.noun}s on {listing(grid.name for grid in tied)}.",
                Fix("Name each sheet that you want with ", Opt("sheet"), "."),
            )
        return tied[:1]


def _no_header(where: str, grid: Grid, header: HeaderRow | None, batch: Batch) -> Refusal:
    naming = batch.known[0].title
    if header:
        headings = [excerpt(c) for n, c in enumerate(header.cells) if c and n not in header.columns]
        cause = f"{where} has no {naming} column."
        add = Fix("Add one.")
    else:
        widest = max((cells for _, cells in grid.lines[:5]), key=lambda row: sum(map(bool, row)))
        headings = [excerpt(cell) for cell in widest if cell]
        near = listing(headings, most=6)
        cause = f"{where} has no header row with a {naming} column; near its top are {near}."
        add = Fix(f"Add a row of headings such as {', '.join(c.title for c in batch.known[:3])}.")
    like = f", like {headings[0]}={naming}." if header and headings else "."
    mapping = Fix(f"Or say which of yours is the {naming} with ", Opt("map"), like)
    fill = Fix("If all rows have the same, give it with ", Opt("fill"), f" {naming}=...")
    shared = [fill] if batch.known[0].spans else []
    message = joined("\n", [Phrase(cause, add, mapping, *shared), *batch.doubts])
    return Unmapped(message, left_out=headings, known=batch.known)
