"""A table that formulas look things up in."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import inf
from typing import Any, NamedTuple

from stockpot.core.dice import pool
from stockpot.core.errors import Refusal
from stockpot.core.lookup import Options
from stockpot.core.names import identity
from stockpot.core.words import listing

from .dice import Throw
from .functions import call, exact, same, shown
from .tree import DICE, NUMBER, YES_NO, FormulaError, Type

_N = r"-?[0-9]{1,12}(?:\.[0-9]{1,6})?"
_RANGE = rf"({_N}) ?(?:-|\u2013|to) ?({_N})|({_N}) ?(?:\+|or more)|({_N}) or less|({_N})"
_DICE = r"[0-9]*d[0-9]+(?: ?[+-] ?[0-9]*d?[0-9]+)*"
ANY = "*"


class Span(NamedTuple):
    least: Any
    most: Any

    def holds(self, number: Any) -> bool:
        return bool(self.least <= number <= self.most)


def span(cell: Any) -> Span | None:
    """`4`, `3-5`, `10+`, `2 or less`, or `*`. As on percentile dice, a final `00` is 100."""
    if cell == ANY:
        return Span(-inf, inf)
    return None if isinstance(cell, bool) else _span(str(cell))


@lru_cache(1_000)
def _span(text: str) -> Span | None:
    if not (found := re.fullmatch(_RANGE, re.sub(r"(?<![0-9.])00$", "100", text))):
        return None
    low, high, least, most, one = found.groups()
    low, high = low or least or one, high or most or one
    return Span(exact(Fraction(low)) if low else -inf, exact(Fraction(high)) if high else inf)


def is_dice(cell: Any) -> bool:
    return isinstance(cell, str) and bool(re.fullmatch(_DICE, cell))


def value_of(stored: Any, type: Type) -> Any:
    """What a file or a row holds, as a formula's value."""
    try:
        if type.kind == "number":
            return stored if isinstance(stored, int) else exact(Fraction(str(stored)))
        if type.kind == "dice":
            sides, flat = pool(str(stored))
            if not sides:
                return flat
            return call("+", (Throw(sides), flat)) if flat else Throw(sides)
        if type.kind == "tags":
            return frozenset(stored)
    except (ValueError, TypeError, ZeroDivisionError, Refusal):
        raise FormulaError(f"'{stored}' cannot be read as {type.kind}.") from None
    return bool(stored) if type.kind == "yes/no" else str(stored)


def _column_type(cells: Sequence[Any]) -> Type:
    if all(isinstance(cell, bool) for cell in cells):
        return YES_NO
    if not (texts := [cell for cell in cells if isinstance(cell, str)]):
        return NUMBER
    return DICE if all(map(is_dice, texts)) else Type("text", tuple(dict.fromkeys(map(str, cells))))


class Grid:
    """A table with its cells read and its keys indexed. The first row that fits is the answer."""

    def __init__(
        self, name: str, columns: Sequence[str], keys: int, rows: Sequence[Sequence[Any]]
    ) -> None:
        if keys >= len(columns):
            raise FormulaError(f"The table {name} needs a column of answers after its keys.")
        for number, row in enumerate(rows, 1):
            if len(row) != len(columns):
                raise FormulaError(
                    f"Row {number} of {name} needs {len(columns)} cells, one a column."
                )
        self.name, self.columns, self.keys = name, columns, keys
        self.types: list[Type] = []
        read: list[Sequence[Any]] = []
        for position, cells in enumerate(zip(*rows, strict=True)):
            if position >= keys:
                self.types.append(_column_type(cells))
                read.append([value_of(cell, self.types[-1]) for cell in cells])
            elif all(spans := list(map(span, cells))) and any(cell != ANY for cell in cells):
                self.types.append(NUMBER)
                read.append(spans)
            else:
                given = [cell for cell in cells if cell != ANY]
                flags = bool(given) and _column_type(given) == YES_NO
                self.types.append(YES_NO if flags else Type("text", tuple(map(str, given))))
                read.append(cells if flags else list(map(str, cells)))
        self.open = [all(row[n] == ANY for row in rows) for n in range(keys)]
        """For each key, whether every row takes anything there."""
        self.possible: dict[int, Options[str]] = {}
        """By column, what its text can be. Checking the formulas that use it fills this in."""
        self.rows = list(zip(*read, strict=True))
        self._single: dict[tuple[Any, ...], int] = {}
        """By its keys, each row that fits only those."""
        self.wide: list[int] = []
        """The rows that have a range or a `*` among their keys."""
        for number, row in enumerate(self.rows):
            if any(c.least != c.most if isinstance(c, Span) else c == ANY for c in row[:keys]):
                self.wide.append(number)
            else:
                self._single.setdefault(tuple(map(_key, row[:keys])), number)

    def row(self, keys: Sequence[Any]) -> Sequence[Any]:
        found = self._single.get(tuple(map(_key, keys)), len(self.rows))
        for number in self.wide:
            if number > found or all(map(_fits, self.rows[number], keys)):
                return self.rows[min(number, found)]
        if found == len(self.rows):
            blank = " A tie in commonest() gives a blank." * ("" in keys)
            said = listing(shown(key) or "a blank" for key in keys)
            raise FormulaError(f"The table {self.name} has no row for {said}.{blank}")
        return self.rows[found]


def _key(cell: Any) -> Any:
    if isinstance(cell, Span):
        return cell.least
    return identity(cell) if isinstance(cell, str) else cell


def _fits(cell: Any, key: Any) -> bool:
    return cell.holds(key) if isinstance(cell, Span) else cell == ANY or same(cell, key)
