"""Lists of names as people type them, with commas between."""

import re
from collections.abc import Callable, Iterable

from stockpot.core.lookup import K, Options, indexed
from stockpot.core.names import (
    fold,
)


class Whole(str):
    """One value of a list, as a form gives it. It is never split."""

    __slots__ = ()


def has_comma(text: str) -> bool:
    return "," in text or ";" in text


def is_among(options: Options[K]) -> Callable[[str], bool]:
    """Whether a text with a comma is one name. "Butter, Milk" is never Buttermilk."""
    index = indexed(options)
    return lambda text: any(
        has_comma(name) and fold(name) == fold(text)
        for key in index.similar(text)
        for name in index[key]
    )


def split(texts: Iterable[str], is_name: Callable[[str], bool] = lambda _: False) -> list[str]:
    """Lists typed with commas or semicolons. A name that holds a comma stays whole."""
    names: list[str] = []
    for text in texts:
        parts = [part.strip() for part in re.split("[,;\n]", text) if part.strip()]
        is_whole = isinstance(text, Whole) or parts == [text] or is_name(text)
        names += [text] if is_whole else rejoined(parts, is_name)
    return names


def rejoined(items: Iterable[str], is_name: Callable[[str], object]) -> list[str]:
    """A list's items, with those that a name's own commas parted put together again."""
    parts, names = list(items), []
    while parts:
        size = next((n for n in (4, 3, 2) if parts[n - 1 :] and is_name(", ".join(parts[:n]))), 1)
        names.append(", ".join(parts[:size]))
        del parts[:size]
    return names
