"""What every import shares: its options, the choice of sheet, and its report."""

import re
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, ClassVar, Literal

from stockpot.core.command import UNSAVED, Change, Command, G, Outcome, and_more
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask, DryRun, Encoding, Upload
from stockpot.core.names import fold, identity, match
from stockpot.core.phrases import Fix, Opt, Phrase, joined
from stockpot.core.text import decode
from stockpot.core.values import Many, Text, Value
from stockpot.core.words import count, excerpt, listing
from stockpot.present.blocks import Blocks, Paragraph, Table
from stockpot.sheets.cells import RowCells, written
from stockpot.sheets.columns import Column, Columns, HeaderRow
from stockpot.sheets.grids import Grid, from_text
from stockpot.sheets.records import Batch, Record, Unmapped

SHOWN = 100
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


class Entry(Value):
    """What became of one thing that the sheet names."""

    row: int
    name: str
    change: Literal["added", "updated", "unchanged"]
    details: str = ""


class Imported(Outcome):
    dry_run: bool
    added: int
    updated: int
    unchanged: int
    entries: list[Entry]
    columns: dict[str, str]
    """The sheet's headings, and what each was read as."""
    left_out: list[str]
    """The headings that were not read."""
    targets: list[str]
    """What they could be mapped to."""
    encoding: str | None
    """What its bytes were read as. None for a workbook."""

    def blocks(self) -> Blocks:
        yield Paragraph(self.summary, "good")
        # What overwrites something comes first, so that a long list never cuts it off.
        changed = [e for kind in ("updated", "added") for e in self.entries if e.change == kind]
        if changed:
            rows = [(str(e.row), e.name, e.change, e.details) for e in changed[:SHOWN]]
            yield Table(rows, ("Row", "Name", "Change", "Details"))
        if len(changed) > SHOWN:
            yield and_more(len(changed) - SHOWN)
        renamed = [f"{yours} as {ours}" for yours, ours in self.columns.items() if yours != ours]
        if renamed:
            yield Paragraph(f"Read {', '.join(renamed)}.", "quiet")
        yield from map(Paragraph, self.notes)
        if self.dry_run:
            yield Paragraph(UNSAVED, "quiet")


def added(record: Record, name: str, details: str) -> Entry:
    return Entry(row=record.row, name=name, change="added", details=details)


def compared(
    record: Record, name: str, columns: Iterable[Column], old: RowCells, new: RowCells
) -> Entry:
    pairs = ((c.title, written(old.get(c.key)), written(new.get(c.key))) for c in columns)
    moved = [f"{title} {a or 'none'} to {b or 'none'}" for title, a, b in pairs if a != b]
    change: Literal["updated", "unchanged"] = "updated" if moved else "unchanged"
    return Entry(row=record.row, name=name, change=change, details=", ".join(moved))


def once(seen: dict[str, Record], key: str, record: Record) -> None:
    if (first := seen.setdefault(key, record)) is not record:
        raise Refusal(f"It repeats {first.where}. Rename or delete one of the two.")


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
    def take(self, game: G, batch: Batch) -> Iterable[Entry]:
        """Put the records into the game, each inside `batch.blame`."""

    @abstractmethod
    def known_names(self, game: G) -> Iterable[str]:
        """The names that a new row's could be taken for."""

    def row_command(self) -> type[Command]:
        """The command that a row goes through, whose options stand for columns."""
        return Command

    def without_header(self, grid: Grid) -> Grid:
        """Text that has no header, with one put over it if it can be read all the same."""
        return grid

    def fill(self) -> list[str]:
        return self.fills

    def run(self, game: G) -> Imported:
        columns = Columns(self.columns(game), self.mapped, self.fill())
        batch = Batch(columns.known, columns.fills, self.row_command())
        grids, encoding = self._grids(columns, batch)
        passed_over = self._read(grids, columns, batch)
        before = list(self.known_names(game))
        entries = list(self.take(game, batch))
        batch.check()
        if not entries:
            raise Refusal(f"{self.file.name} has a header, but no rows under it to import.")
        changes = [entry.change for entry in entries]
        tally = {change: changes.count(change) for change in ("added", "updated", "unchanged")}
        parts = listing(f"{n:,} {change}" for change, n in tally.items() if n)
        verb = "Would import" if self.dry_run else "Imported"
        notes = [*batch.doubts, *batch.remarks(), *batch.notes, *batch.left_out_note()]
        notes += _likenesses([e.name for e in entries if e.change == "added"], before)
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
        if len(batch.columns) == 1 and batch.left_out and not (self.mapped or self.fill()):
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


def _likenesses(added: Sequence[str], before: Sequence[str]) -> Iterator[str]:
    """A note on new names that differ from another only in accents, punctuation or a plural."""

    def stem(name: str) -> str:
        return re.sub("(e|y|ies?|es|s)$", "", fold(name))

    first: dict[str, str] = {}
    for name in (*before, *added):
        first.setdefault(stem(name), name)
    old = set(map(identity, before))
    pairs = [
        f"{name} from {other}"
        for name in added
        if identity(name) not in old and identity(other := first[stem(name)]) != identity(name)
    ]
    if pairs:
        yield f"Names that look alike were kept apart: {listing(pairs)}."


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
