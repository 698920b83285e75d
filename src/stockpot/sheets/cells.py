"""What people type in a cell: whole numbers, yes or no, and lists."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from functools import cache

from stockpot.core.counts import TIMES
from stockpot.core.errors import Refusal
from stockpot.core.names import exact, fold
from stockpot.core.pack import Entry, Pack, names_in
from stockpot.core.words import excerpt

Cell = str | int | bool | list[str] | None
RowCells = Mapping[str, Cell]
"""One thing as a sheet shows it, by column key."""

_DASHES = "-\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}\N{HYPHEN}"

_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}([, '][0-9]{3})+(\.0+)?")
_EITHER = re.compile(r"([+-]?[1-9][0-9]{0,2})[.,]000")
_DECIMAL = re.compile(r"[+-]?[0-9]{1,15}([.,][0-9]{0,20})?([eE][+-]?[0-9]{1,2})?")
_ITEM = re.compile(r"(?:\([^()]*\)|[^,;|\n\r\N{BULLET}])+")
_JOINER = re.compile(r"[/+&]|\band\b", re.IGNORECASE)
_ERROR = re.compile(r"'*#(N/A|[A-Z/0_]{3,12}[!?])")
_YES = {"yes", "y", "true", "x", "1", *"✓✔✅☑☒"}
_NO = {"no", "n", "false", "0", *"☐✗✘❌"}


def is_blank(cell: str) -> bool:
    return not cell.strip(_DASHES)


def unescape_error(cell: str) -> str:
    """Refuse a spreadsheet's error, such as #REF!, unless an apostrophe marks it as text."""
    if cell[0] not in "#'" or not _ERROR.fullmatch(cell):
        return cell
    if cell[0] == "#":
        raise Refusal(f"{cell} is a spreadsheet error. Mend its formula.")
    return cell[1:]


def escape_error(cell: str) -> str:
    return f"'{cell}" if _ERROR.fullmatch(cell) else cell


def plain(cell: str) -> str:
    """With ordinary digits, spaces and minus signs."""
    return re.sub(f"[{_DASHES}]", "-", unicodedata.normalize("NFKC", cell))


def whole(cell: str) -> int:
    if cell.isascii() and cell.isdigit() and len(cell) < 16:
        return int(cell)
    text = re.sub(r"^([+-]) ", r"\1", plain(cell))
    if either := _EITHER.fullmatch(text):
        raise Refusal(f"'{cell}' could be {either[1]} or {either[1]}000. Write one of those.")
    if _THOUSANDS.fullmatch(text):
        text = re.sub("[, ']", "", text)
    if _DECIMAL.fullmatch(text) and (number := Decimal(text.replace(",", "."))) == int(number):
        return int(number)
    raise Refusal(f"'{excerpt(cell)}' is not a whole number. Write it like 2.")


def quantity(cell: str) -> int:
    """A whole number, which may be written `3x` or `x3`."""
    return whole(cell.strip(f"{TIMES} ") or cell)


def yes_no(cell: str) -> bool:
    word = re.sub(r"[.,]0+$|\ufe0f|\.$", "", plain(cell)).casefold()
    if word not in _YES | _NO:
        raise Refusal(f"'{excerpt(cell)}' is neither yes nor no. Write one of those.")
    return word in _YES


def items(cell: str) -> list[str]:
    """A list. What stands in brackets stays with its item, commas and all."""
    found = (item.strip() for item in _ITEM.findall(cell))
    return [item for item in found if fold(item) not in ("", "none", "na")]


def entries(listed: Iterable[str], section: Mapping[str, Entry]) -> list[str]:
    """The names in a list, with `A / B` and `A and B` split unless an entry has that name."""
    found: list[str] = []
    for item in listed:
        joined = _JOINER.search(item) and exact(item, names_in(section)) is None
        found += filter(None, map(str.strip, _JOINER.split(item) if joined else [item]))
    return found


def speller(rules: Pack) -> Callable[[str, str], str]:
    """Writes a slug in a section as its entry's name, if that reads back as the same entry."""

    @cache
    def spell(title: str, slug: str) -> str:
        section = getattr(rules, title)
        name = section[slug].name if slug in section else slug
        return name if exact(name, names_in(section)) == slug else slug

    return spell


def listable(name: str) -> str:
    """A name without the punctuation that separates a list. It still matches."""
    return re.sub(r"[,;()]", "", name)


def written(cell: Cell) -> str:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, list):
        return "; ".join(cell)
    return "" if cell is None else str(cell)
