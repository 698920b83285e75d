"""How many of something, as people write it: `3x Rice`."""

import re

TIMES = "xX\N{MULTIPLICATION SIGN}"
_NUMBER = "(?P<n>[0-9]{1,9})"
_LEADING = re.compile(rf"{_NUMBER} ?[{TIMES}](?: |$)")
_LOOSE = (
    re.compile(rf"{_NUMBER}(?: ?[{TIMES}]|\+)? (?P<name>.+)"),
    re.compile(rf"(?P<name>.+?)(?: ?[(:=] ?| )(?:[{TIMES}] ?)?{_NUMBER}\)?"),
)


def leading_count(text: str) -> tuple[str, int | None]:
    """What follows a leading `3x`, and its number."""
    found = _LEADING.match(text)
    return (text[found.end() :], int(found["n"])) if found else (text, None)


def with_count(item: str) -> tuple[str, int | None]:
    """A name and its number, from `2x Egg`, `2+ Egg`, `Egg x2`, `Egg (2)` or `Egg=2`."""
    found = next(filter(None, (form.fullmatch(item) for form in _LOOSE)), None)
    return (found["name"], int(found["n"])) if found else (item, None)
