"""What people type in a cell: whole numbers, yes or no, and lists."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import TypeVar

from stockpot.core import limits
from stockpot.core.counts import TIMES
from stockpot.core.errors import Refusal
from stockpot.core.lists import rejoined
from stockpot.core.lookup import exact
from stockpot.core.names import fold, identity
from stockpot.core.pack import Entry, Pack, names_in, pick
from stockpot.core.phrases import joined
from stockpot.core.words import excerpt

Cell = str | int | bool | Fraction | Sequence[str | int] | None
RowCells = Mapping[str, Cell]
"""One thing as a sheet shows it, by column key."""

T = TypeVar("T")

_FAULTS = 20
"""The most that are reported of one cell, since each costs a search for a near miss."""
_DASHES = "-\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}\N{HYPHEN}"

_THOUSANDS_OR_DECIMAL = re.compile(r"[+-]?[1-9][0-9]{0,2}(,[0-9]{3}|\.[0-9]{2}0)")
"""A decimal would have dropped its last 0, so a point before that may well mark thousands."""
_EXPONENT = re.compile(r"[+-]?[0-9]{1,15}(\.[0-9]{1,15})?[eE][+-]?[0-9]{1,2}")
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}([, '][0-9]{3})+(\.0+)?")
_EITHER = re.compile(r"([+-]?[1-9][0-9]{0,2})[.,]000")
_WEIGHT = re.compile(r"([0-9]{0,9}[.,]?[0-9]{1,20}|[0-9]{1,9}/[1-9][0-9]{0,8}) ?%?")
_FACES = re.compile(r"([0-9]{1,4})(?: ?(?:-|to|\.\.) ?([0-9]{1,4}))?")
_DECIMAL = re.compile(r"[+-]?[0-9]{1,15}([.,][0-9]{0,20})?([eE][+-]?[0-9]{1,2})?")
_BREAKS = ",;|\n\r\N{BULLET}"
_ITEM = re.compile(rf' *"((?:[^"]|"")++)" *(?![^{_BREAKS}])|((?:\([^()]*\)|[^{_BREAKS}])+)')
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
    """A whole number, however a spreadsheet wrote it. One that could mean two is refused."""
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


def decimal(cell: str) -> int | str:
    """A whole number, or else the text of another, with a point for a decimal comma."""
    text = plain(cell).replace(",", ".")
    if _THOUSANDS_OR_DECIMAL.fullmatch(plain(cell)):
        small, large = text.rstrip("0").removesuffix("."), text.replace(".", "")
        raise Refusal(f"'{cell}' could be {small} or {large}. Write one of those.")
    with suppress(Refusal):
        return whole(cell)
    return f"{Decimal(text):f}" if _EXPONENT.fullmatch(text) else text


def quantity(cell: str) -> int:
    """A whole number, which may be written `3x` or `x3`."""
    return whole(cell.strip(f"{TIMES} ") or cell)


def weight(cell: str) -> int | Fraction:
    """A whole number, or else a share such as `75%`, `0.75` or `3/4`."""
    with suppress(Refusal):
        return whole(cell)
    if _EITHER.fullmatch(plain(cell)) or not (found := _WEIGHT.fullmatch(plain(cell))):
        raise Refusal(f"'{excerpt(cell)}' is not a weight. Write it like 3 or 75%.")
    return Fraction(found[1].replace(",", "."))


def faces(cell: str) -> list[int]:
    """The faces of a die in `4`, `1-3` or `1, 6`. `00` is 100."""
    covered: list[int] = []
    for item in items(plain(cell)):
        found = _FACES.fullmatch(item)
        ends = [100 if n == "00" else int(n) for n in found.groups(found[1])] if found else [1, 0]
        if ends[0] > ends[1] or len(covered) + ends[1] - ends[0] >= limits.SMALL:
            raise Refusal(f"'{excerpt(cell)}' is not a roll. Write it as text, like 4 or 1-3.")
        covered += range(ends[0], ends[1] + 1)
    return covered


def yes_no(cell: str) -> bool:
    word = re.sub(r"[.,]0+$|\ufe0f|\.$", "", plain(cell)).casefold()
    if word not in _YES | _NO:
        raise Refusal(f"'{excerpt(cell)}' is neither yes nor no. Write one of those.")
    return word in _YES


def items(cell: str) -> list[str]:
    """A list. What stands in brackets or quotation marks stays whole, commas and all."""
    found = (quoted.replace('""', '"') or bare.strip() for quoted, bare in _ITEM.findall(cell))
    return [item for item in found if fold(item) not in ("", "none", "na")]


def is_entry_name(section: Mapping[str, Entry]) -> Callable[[str], bool]:
    """Whether a text is the very name of an entry, so that `Goat, Milk` is not Goat Milk."""
    return lambda text: any(identity(text) == identity(entry.name) for entry in section.values())


def read_each(listed: Iterable[str], read: Callable[[str], T]) -> list[T]:
    """Every item read, or one refusal that names all the bad ones."""
    values, faults = [], []
    for item in listed:
        try:
            values.append(read(item))
        except Refusal as refusal:
            faults.append(refusal.message)
            if len(faults) == _FAULTS:
                break
    if faults:
        raise Refusal(joined(" ", faults))
    return values


def slugs_named(listed: Iterable[str], section: Mapping[str, Entry], what: str) -> list[str]:
    """The slugs that a list names, with `A / B` and `A and B` split unless one has that name."""
    found: list[str] = []
    for item in rejoined(listed, is_entry_name(section)):
        is_several = _JOINER.search(item) and exact(item, names_in(section)) is None
        found += filter(None, map(str.strip, _JOINER.split(item) if is_several else [item]))
    return read_each(found, lambda name: pick(name, section, what))


def speller(rules: Pack) -> Callable[[str, str], str]:
    """Writes a slug in a section as its entry's name, if that reads back as the same entry."""

    @cache
    def spell(title: str, slug: str) -> str:
        section = getattr(rules, title)
        name = section[slug].name if slug in section else slug
        return name if exact(name, names_in(section)) == slug else slug

    return spell


def _quoted_item(item: str) -> str:
    is_plain = not set(item) & set(f'{_BREAKS}"') and item.count("(") == item.count(")")
    return item if is_plain else '"{}"'.format(item.replace('"', '""'))


def cell_text(cell: Cell) -> str:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, list):
        return "; ".join(_quoted_item(str(item)) for item in cell)
    return "" if cell is None else str(cell)


def up_to(most: int, read: Callable[[str], int] = whole) -> Callable[[str], int]:
    """A reader of numbers from 0 to `most`."""

    def bounded(cell: str) -> int:
        if not 0 <= (number := read(cell)) <= most:
            raise Refusal(f"{number} is out of range. Write 0 to {most:,}.")
        return number

    return bounded
