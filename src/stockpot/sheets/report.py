"""What an import reports: each thing that it added or updated, and how it read the columns."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from stockpot.core.command import UNSAVED, Outcome, and_more
from stockpot.core.names import fold, identity
from stockpot.core.values import Value
from stockpot.core.words import listing
from stockpot.present.blocks import Blocks, Paragraph, Table
from stockpot.sheets.cells import RowCells, cell_text
from stockpot.sheets.columns import Column
from stockpot.sheets.records import Record

SHOWN = 100
RowChange = Literal["added", "updated", "unchanged"]


class RowReport(Value):
    """What became of one thing that the sheet names."""

    row: int
    name: str
    change: RowChange
    details: str = ""


class Imported(Outcome):
    dry_run: bool
    added: int
    updated: int
    unchanged: int
    entries: list[RowReport]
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


def added(record: Record, name: str, details: str) -> RowReport:
    return RowReport(row=record.row, name=name, change="added", details=details)


def unchanged(record: Record, name: str) -> RowReport:
    return RowReport(row=record.row, name=name, change="unchanged")


def compared(
    record: Record, name: str, columns: Iterable[Column], old: RowCells, new: RowCells
) -> RowReport:
    """Updated, with each cell that differs, or else unchanged."""
    differing = (column for column in columns if old.get(column.key) != new.get(column.key))
    pairs = ((c.title, cell_text(old.get(c.key)), cell_text(new.get(c.key))) for c in differing)
    moved = [f"{title} {a or 'none'} to {b or 'none'}" for title, a, b in pairs if a != b]
    change: RowChange = "updated" if moved else "unchanged"
    return RowReport(row=record.row, name=name, change=change, details=", ".join(moved))


def lookalikes(added: Sequence[str], before: Sequence[str]) -> Iterator[str]:
    """A note on any new names that differ from another only in accents, punctuation or a plural."""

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
