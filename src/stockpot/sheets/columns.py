"""Finding a sheet's header, and what each of its columns means."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from stockpot.core.errors import Refusal
from stockpot.core.names import exact, fold, match
from stockpot.core.phrases import Opt
from stockpot.core.words import excerpt, listing
from stockpot.sheets import limits
from stockpot.sheets.cells import Cell, items, plain
from stockpot.sheets.grids import TextRow


class Column(NamedTuple):
    key: str
    """The field of the command that takes it."""
    title: str
    aliases: str = ""
    """Its other ordinary headings, likeliest first, with commas between."""
    read: Callable[[str], Cell] = str
    optional: bool = False
    """Whether an export leaves it out when it would be empty."""

    @property
    def names(self) -> list[str]:
        return [self.title, *filter(None, self.aliases.split(", "))]


class HeaderRow(NamedTuple):
    position: int
    """Among the sheet's lines."""
    cells: list[str]
    columns: dict[int, Column]
    """By the position of the cell."""


def _spellings(heading: str) -> set[str]:
    """A heading's folded forms: `Qty (each)` and `Quality 2` also go by their bare words."""
    heading = plain(heading[:200])
    return {fold(heading) or heading, fold(re.sub(r"\(.*\)|\[.*\]|\d+$", "", heading))} - {""}


def _pairs(typed: Iterable[str], flag: str, example: str) -> Iterable[tuple[str, str]]:
    for text in typed:
        left, equals, right = text.partition("=")
        if not equals or not left.strip():
            raise Refusal(f"'{text}' needs two parts in ", Opt(flag), f", like {example}.")
        yield left.strip(), right.strip()


class Columns:
    """The columns that an import knows, and the headings that the user mapped to them.

    The first column names the row, so a header must have it.
    """

    def __init__(self, known: Sequence[Column], mapped: Iterable[str] = ()) -> None:
        self.known = known
        self._options = {column: [*column.names, column.key] for column in known}
        self._mapped = [self._mapping(*pair) for pair in _pairs(mapped, "map", "Stock=Count")]
        titles = [(column.title, column) for column in known]
        others = [(name, c) for c, names in self._options.items() for name in names[1:]]
        self._by_priority = [(fold(n) or n, c) for n, c in (*self._mapped, *titles, *others)]

    def named(self, typed: str) -> Column:
        return match(typed, self._options, "column to import")

    def fills(self, typed: Iterable[str]) -> Mapping[Column, str]:
        return {self.named(name): cell for name, cell in _pairs(typed, "fill", "Group=Fats")}

    def _mapping(self, heading: str, target: str) -> tuple[str, Column | None]:
        """A heading and its column, given in either order. With no target, it is left out."""
        known = [exact(name, self._options) for name in (heading, target)]
        if target and known[0] and not known[1]:
            heading, target = target, heading
        return heading, self.named(target) if target else None

    def _claim(self, cells: Sequence[str]) -> dict[int, Column]:
        places: dict[str, list[int]] = {}
        for position, cell in enumerate(cells):
            for spelling in _spellings(cell) if cell else ():
                places.setdefault(spelling, []).append(position)
        claimed: dict[int, Column | None] = {}
        for heading, column in self._by_priority:
            if heading in places and (
                not column or column.read is items or column not in claimed.values()
            ):
                claimed = dict.fromkeys(places[heading], column) | claimed
        return {position: column for position, column in sorted(claimed.items()) if column}

    def header(self, lines: Sequence[TextRow]) -> HeaderRow | None:
        """The row near the top that names the most columns."""
        top = enumerate(lines[: limits.TITLE_ROWS + 1])
        found = (HeaderRow(position, cells, self._claim(cells)) for position, (_, cells) in top)
        named = (header for header in found if self.known[0] in header.columns.values())
        return max(named, key=lambda header: len(set(header.columns.values())), default=None)

    def fit(self, lines: Sequence[TextRow]) -> int:
        header = self.header(lines)
        return len(set(header.columns.values())) if header else 0

    def check(self, header: HeaderRow, where: str) -> None:
        """Refuse a header that could be read in two ways, or that lacks a mapped column."""
        present = {spelling for cell in header.cells for spelling in _spellings(cell)}
        for heading, _ in self._mapped:
            if (fold(heading) or heading) not in present:
                have = listing(excerpt(cell) for cell in header.cells if cell)
                raise Refusal(f"{where} has no column '{heading}' to map. It has {have}.")
        for column in self.known:
            same = [excerpt(header.cells[n]) for n, c in header.columns.items() if c == column]
            if len(same) > 1 and column.read is not items:
                raise Refusal(
                    f"{where} gives {column.title} more than once, as {listing(same)}. "
                    "Rename or delete all but one."
                )
