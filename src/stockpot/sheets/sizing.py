"""How big a workbook would be once loaded, found from its XML without loading it.

The loader makes every cell from A1 to the last one used, and a copy of each repeated text, so a
file of a few kilobytes could ask it for more memory than there is.
"""

from collections import Counter
from functools import cache
from string import digits
from typing import NamedTuple
from xml.parsers import expat

from stockpot.core.progress import tracked
from stockpot.sheets import limits
from stockpot.sheets.grids import check_extent, too_big

_CHUNK = 1 << 20


class Merge(NamedTuple):
    """Merged cells side by side that span the same rows. Both count from 0."""

    rows: range
    columns: range


@cache
def _column_number(letters: str) -> int:
    if len(letters) > 7 or not (letters.isascii() and letters.isalpha()):
        raise ValueError(f"{letters} is not a column")
    return sum(26**n * (ord(c) - ord("A") + 1) for n, c in enumerate(letters.upper()[::-1]))


def _repeats(attributes: dict[str, str], name: str) -> int:
    if (times := int(attributes.get(name, 1))) < 0:
        raise ValueError(f"{name} is negative")
    return times


class SizeCheck:
    """Counts the cells and text in a workbook's XML parts, and refuses once a limit is passed.

    One class reads xlsx and ods, since they share no tag. A damaged part raises ValueError.
    """

    def __init__(self, name: str) -> None:
        self.ods_merges: dict[str, list[Merge]] = {}
        """By sheet, and empty for xlsx, whose merged cells the loader reports."""
        self._merges: list[Merge] = []
        self._name = name
        self._depth = 0
        self._row = self._column = 0
        self._last_row = self._last_column = self._earlier_cells = 0
        self._rows_at_once = self._copies = 1
        self._text = 0
        self._index: str | None = None
        self._is_shared = False
        self._shared_lengths: list[int] = []
        self._shared_uses: Counter[int] = Counter()
        self._string_began = 0

    def read(self, part: bytes) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = self._doctype
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._characters
        try:
            starts = range(0, len(part), _CHUNK)
            for start in tracked("Measuring the workbook", starts, len(starts)):
                parser.Parse(part[start : start + _CHUNK])
            parser.Parse(b"", True)
        except (expat.ExpatError, LookupError) as error:
            raise ValueError(str(error)) from None
        self._close_sheet()

    def finish(self) -> None:
        self.add_text(sum(n * self._shared_uses[i] for i, n in enumerate(self._shared_lengths)))

    def add_text(self, length: int) -> None:
        self._text += length
        if self._text > limits.UNPACKED_BYTES:
            raise too_big(self._name, f"over {limits.UNPACKED_BYTES // 10**6} MB of text")

    def _doctype(self, *_: object) -> None:
        raise ValueError("no spreadsheet program writes a DOCTYPE")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > limits.NESTING:
            raise too_big(self._name, f"XML nested more than {limits.NESTING} deep")
        match tag.rpartition(":")[2]:
            case "c":
                self._xlsx_cell(attributes)
            case "v" | "is":
                self._count_cell()
                self._index = "" if self._is_shared else None
            case "row":
                self._row, self._column = int(attributes.get("r", self._row + 1)), 0
            case "table-cell" | "covered-table-cell":
                self._ods_cell(attributes)
            case "table" if "table:name" in attributes:
                self._merges = self.ods_merges[attributes["table:name"]] = []
            case "table-row":
                self._rows_at_once = _repeats(attributes, "table:number-rows-repeated")
                self._row, self._column = self._row + self._rows_at_once, 0
            case other:
                self._start_text(other, attributes)

    def _start_text(self, tag: str, attributes: dict[str, str]) -> None:
        match tag:
            case "si":
                self._string_began = self._text
            case "s":
                self._text += _repeats(attributes, "text:c") * self._copies
            case "sst":
                check_extent(self._name, 0, 0, int(attributes.get("uniqueCount", 0)))

    def _xlsx_cell(self, attributes: dict[str, str]) -> None:
        self._is_shared = attributes.get("t") == "s"
        if place := attributes.get("r"):
            letters = place.rstrip(digits)
            self._row, self._column = int(place[len(letters) :]), _column_number(letters)
        else:
            self._column += 1

    def _ods_cell(self, attributes: dict[str, str]) -> None:
        across = _repeats(attributes, "table:number-columns-repeated")
        if (down := _repeats(attributes, "table:number-rows-spanned")) > 1:
            top, left = self._row - 1, self._column
            self._merges.append(Merge(range(top, top + down), range(left, left + across)))
        self._column += across
        self._copies = max(1, across * self._rows_at_once)
        if held := [v for k, v in attributes.items() if "value" in k or "formula" in k]:
            self._count_cell()
            self._text += sum(map(len, held)) * self._copies

    def _count_cell(self) -> None:
        if self._row > self._last_row or self._column > self._last_column:
            self._last_row = max(self._last_row, self._row)
            self._last_column = max(self._last_column, self._column)
            cells = self._earlier_cells + self._last_row * self._last_column
            check_extent(self._name, self._last_row, self._last_column, cells)

    def _characters(self, text: str) -> None:
        self._text += len(text) * self._copies
        if self._index is not None:
            self._index += text

    def _end(self, tag: str) -> None:
        self._depth -= 1
        match tag.rpartition(":")[2]:
            case "v" if self._index is not None:
                self._shared_uses[int(self._index or 0)] += 1
                self._index = None
            case "si":
                self._shared_lengths.append(self._text - self._string_began)
            case "table-cell" | "covered-table-cell":
                self._copies = 1
            case "table":
                self._close_sheet()

    def _close_sheet(self) -> None:
        self._earlier_cells += self._last_row * self._last_column
        self._row = self._column = self._last_row = self._last_column = 0
