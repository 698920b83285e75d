"""Rows of text, and reading them from CSV and its kin."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple

from stockpot.core.errors import Refusal
from stockpot.core.text import check_format
from stockpot.sheets import limits

TextRow = tuple[int, list[str]]
"""A row's number as a spreadsheet shows it, and its cells."""
Fit = Callable[[Sequence[TextRow]], int]
"""How many known columns a sheet's header names."""

_FORMULA = re.compile("'*[-=+@\uff0d\uff1d\uff0b\uff20]")
"""Text that CSV must mark with an apostrophe, or a spreadsheet would run it."""

_SEPARATORS = "\t,;|"


class Grid(NamedTuple):
    """One sheet, without its empty rows."""

    lines: list[TextRow]
    name: str = ""
    hidden: bool = False
    merged: Mapping[int, Mapping[int, TextRow]] = {}
    """By row number and position, the row above whose merged cell reaches down to there."""


def non_empty(rows: Iterable[Iterable[str]]) -> Iterator[TextRow]:
    for number, row in enumerate(rows, 1):
        if any(cells := [cell.strip() for cell in row]):
            yield number, cells


def too_big(name: str, what: str) -> Refusal:
    return Refusal(f"{name} has {what}. Copy the table that you need into a new file.")


def check_extent(name: str, rows: int, columns: int, cells: int) -> None:
    for found, most, unit in (
        (rows, limits.LINES, "rows"),
        (columns, limits.COLUMNS, "columns"),
        (cells, limits.CELLS, "cells"),
    ):
        if found > most:
            raise too_big(name, f"more than the limit of {most:,} {unit}, counting empty ones")


def from_text(name: str, text: str, fit: Fit) -> Grid:
    """Text is parted by the separator whose first rows `fit` best."""
    check_format(name, text, "CSV, TSV, xlsx or ods")
    # Excel may follow a table with a million rows of bare separators.
    text = text.rstrip(f"{_SEPARATORS}\r\n ")
    breaks = max(text.count("\n"), text.count("\r"))
    check_extent(name, breaks, 0, max(map(text.count, _SEPARATORS)))
    try:
        start = text[: csv.field_size_limit() // 2]
        separator = max(_SEPARATORS, key=lambda each: _rank_separator(start, each, fit))
        return Grid(_lines(name, text, separator))
    except csv.Error:
        raise Refusal(
            f"{name} has a cell of over {csv.field_size_limit():,} characters. "
            "Look for a quotation mark that is never closed."
        ) from None


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    """Ends with an empty row, unless a quotation mark that is never closed swallows it."""
    source = chain(io.StringIO(text, newline=""), ["\n"])
    return csv.reader(source, delimiter=separator, skipinitialspace=True)


def _rank_separator(start: str, separator: str, fit: Fit) -> tuple[int, int]:
    lines = list(islice(non_empty(_rows(start, separator)), limits.TITLE_ROWS + 1))
    return fit(lines), sum(len(cells) > 1 for _, cells in lines)


def _lines(name: str, text: str, separator: str) -> list[TextRow]:
    rows = list(_rows(text, separator))
    if rows[-1]:
        raise Refusal(
            f"Row {len(rows)} of {name} opens a quotation mark that is never closed. "
            "Close it, or save the file again."
        )
    check_extent(name, 0, max(map(len, rows)), 0)
    return list(non_empty(map(_unescape_formula, row) for row in rows))


def escape_formula(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def _unescape_formula(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell
