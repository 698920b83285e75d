"""Finding a sheet's header, and what each of its columns means."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from string import digits
from typing import NamedTuple

from stockpot.core.errors import Refusal
from stockpot.core.lookup import exact, match
from stockpot.core.names import fold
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
    spans: bool = False
    """Whether it names a thing that usually takes several rows."""

    @property
    def names(self) -> list[str]:
        return [self.title, *filter(None, self.aliases.split(", "))]


def prefixed(word: str, aliases: str) -> str:
    """Each of the aliases with a word before it, such as Max."""
    return ", ".join(f"{word} {alias}" for alias in aliases.split(", "))


class HeaderRow(NamedTuple):
    position: int
    """Among the sheet's lines."""
    cells: list[str]
    columns: dict[int, Column]
    """By the position of the cell."""

    @property
    def fit(self) -> int:
        """How many known columns it names."""
        return len(set(self.columns.values()))


_STATE = re.compile(r"(max(?:imum)?|cur(?:rent)?)(.+)|(.+?)(max(?:imum)?|cur(?:rent)?)")
_MAX = "max "


def _key(heading: str) -> str:
    """A heading folded, so that `HP (max)`, `HP Max` and `Maximum HP` are one."""
    folded = fold(heading) or heading
    found = _STATE.fullmatch(folded)
    return f"{(found[1] or found[4])[:3]} {found[2] or found[3]}" if found else folded


def _spellings(heading: str) -> set[str]:
    """A heading's keys. `Qty (each)` also goes by its bare word, but `HP (max)` does not."""
    heading = plain(heading[:200])
    whole, bare = _key(heading), _key(re.sub(r"\(.*\)|\[.*\]", "", heading).strip())
    return {whole} if " " in whole and " " not in bare else {whole, bare} - {""}


def _pairs(typed: Iterable[str], flag: str, example: str) -> Iterable[tuple[str, str]]:
    for text in typed:
        left, equals, right = text.partition("=")
        if not equals or not left.strip():
            raise Refusal(f"'{text}' needs two parts in ", Opt(flag), f", like {example}.")
        yield left.strip(), right.strip()


class Columns:
    """The columns that an import knows, and the headings that the user mapped to them.

    The first column names the row, so a header must have it unless it is filled in.
    """

    def __init__(
        self, known: Sequence[Column], mapped: Iterable[str], fills: Iterable[str]
    ) -> None:
        self.known = known
        self._spellings = cache(_spellings)
        self._options = {column: [*column.names, column.key] for column in known}
        self._mapped = [self._mapping(*pair) for pair in _pairs(mapped, "map", "Stock=Count")]
        titles = [(column.title, column) for column in known]
        others = [(name, c) for c, names in self._options.items() for name in names[1:]]
        ours = [(_key(name), column) for name, column in (*titles, *others)]
        ours.sort(key=lambda pair: not pair[0].startswith(_MAX))
        self._by_priority = [*((_key(name), column) for name, column in self._mapped), *ours]
        self.fills = {self.named(n): cell for n, cell in _pairs(fills, "fill", "Group=Fats")}

    def named(self, typed: str) -> Column:
        return match(typed, self._options, "column to import")

    def _mapping(self, heading: str, target: str) -> tuple[str, Column | None]:
        """A heading and its column, given in either order. With no target, it is left out."""
        known = [exact(name, self._options) for name in (heading, target)]
        if target and known[0] and not known[1]:
            heading, target = target, heading
        return heading, self.named(target) if target else None

    def _columns_of(self, cells: Sequence[str]) -> dict[int, Column]:
        """The column that each cell would name if this row were the header."""
        places: dict[str, list[int]] = {}
        numbered: dict[str, list[int]] = {}
        for position, cell in enumerate(cells):
            for spelling in self._spellings(cell) if cell else ():
                places.setdefault(spelling, []).append(position)
                if (stem := spelling.rstrip(digits)) != spelling:
                    numbered.setdefault(stem, []).append(position)
        claimed: dict[int, Column | None] = {}
        for heading, column in self._by_priority:
            if heading not in places and heading not in numbered:
                continue
            # Only a list is spread over numbered columns. `PC 1` is somebody's name.
            spreads = not column or column.read is items
            found = places.get(heading, []) + (numbered.get(heading, []) if spreads else [])
            if found and (spreads or column not in claimed.values()):
                claimed = dict.fromkeys(found, column) | claimed
        return {position: column for position, column in sorted(claimed.items()) if column}

    def header(self, lines: Sequence[TextRow]) -> HeaderRow | None:
        """The row near the top that names the most columns. It may lack the naming one.

        Below a row that has the naming column, one that lacks it is taken for an entry.
        """
        found: list[HeaderRow] = []
        named = False
        for position, (_, cells) in enumerate(lines[: limits.TITLE_ROWS + 1]):
            header = HeaderRow(position, cells, self._columns_of(cells))
            if self.names_rows(header) or (header.fit > 1 and not named):
                found.append(header)
                named = self.names_rows(header)
        return max(found, key=lambda each: (each.fit, self.names_rows(each)), default=None)

    def names_rows(self, header: HeaderRow) -> bool:
        return header.fit > 0 and self.known[0] in (*header.columns.values(), *self.fills)

    def fit(self, lines: Sequence[TextRow]) -> int:
        header = self.header(lines)
        return header.fit if header and self.names_rows(header) else 0

    def check(self, header: HeaderRow, where: str) -> None:
        """Refuse a header that could be read in two ways, or that lacks a mapped column."""
        present = {spelling for cell in header.cells for spelling in _spellings(cell)}
        present |= {spelling.rstrip(digits) for spelling in present}
        for heading, _ in self._mapped:
            if _key(heading) not in present:
                have = listing(excerpt(cell) for cell in header.cells if cell)
                raise Refusal(f"{where} has no column '{heading}' to map. It has {have}.")
        for column in self.known:
            same = [excerpt(header.cells[n]) for n, c in header.columns.items() if c == column]
            if len(same) > 1 and column.read is not items:
                raise Refusal(
                    f"{where} gives {column.title} more than once, as {listing(same)}. "
                    "Rename or delete all but one."
                )
