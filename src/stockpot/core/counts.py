"""How many of something, as people write it: `3x Rice`."""

import re
from collections.abc import Callable

TIMES = "xX\N{MULTIPLICATION SIGN}"
_NUMBER = "(?P<n>[0-9]{1,9})"
_LEADING = re.compile(rf"{_NUMBER} ?[{TIMES}](?: |$)")
_BULLET = re.compile(r"^(?:[-*\N{BULLET}\N{EN DASH}]|[0-9]{1,3}[.)])\s+")
_LOOSE = (
    re.compile(rf"{_NUMBER}(?: ?[{TIMES}]|\+)? (?P<name>.+)"),
    re.compile(rf"(?P<name>.+?)(?: ?[(:=] ?| )(?:[{TIMES}] ?)?{_NUMBER}\)?"),
)


def leading_count(text: str) -> tuple[str, int | None]:
    """What follows a leading `3x`, and its number."""
    found = _LEADING.match(text)
    return (text[found.end() :], int(found["n"])) if found else (text, None)


def lines(text: str) -> list[str]:
    """The items of a pasted list, without their bullets."""
    return [item for line in text.splitlines() if (item := _BULLET.sub("", line.strip()))]


def with_count(
    item: str, is_name: Callable[[str], object] = lambda _: False
) -> tuple[str, int | None]:
    """A name and its number, from `2x Egg`, `2+ Egg`, `Egg x2`, `Egg (2)` or `Egg=2`.

    A known name keeps any number that is part of it, as in `7 Spice x2`.
    """
    found = filter(None, (form.fullmatch(item) for form in _LOOSE))
    readings: list[tuple[str, int | None]] = [(each["name"], int(each["n"])) for each in found]
    known = (reading for reading in [(item, None), *readings] if is_name(reading[0]))
    return next(known, readings[0] if readings else (item, None))
