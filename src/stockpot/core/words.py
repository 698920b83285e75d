"""Small pieces of English."""

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")
DAY = 24 * 60
"""In minutes, as all game time is."""


def plain_minus(typed: str) -> str:
    """With a hyphen for each minus that a keyboard or a book has written as some other dash."""
    return typed if typed.isascii() else re.sub(r"\u2212|[\u2010-\u2014](?=\d)", "-", typed)


def listing(items: Iterable[str], joiner: str = "and", most: int = 12) -> str:
    """`a, b and c`, cut short after `most` items."""
    words = list(items)
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def decimal(number: float) -> str:
    return f"{number:,.2f}".rstrip("0").removesuffix(".")


def rounded(chance: float) -> tuple[str, str]:
    """Any `under` or `over`, and a percentage. It never rounds a risk to a certainty."""
    if 0 < chance < 0.01 or 0.99 < chance < 1:
        return ("under", "1%") if chance < 0.5 else ("over", "99%")
    return "", f"{chance:.0%}"


def percent(chance: float) -> str:
    return " ".join(filter(None, rounded(chance)))


def run_on(clauses: Iterable[str]) -> str:
    """Clauses as one run, though some were written as sentences of their own."""
    return "; ".join(clause.removesuffix(".") for clause in clauses)


def tally(names: Iterable[str]) -> list[str]:
    """Repeats gathered the way that a pot is typed: `3x Rice`."""
    return [name if n == 1 else f"{n}x {name}" for name, n in Counter(names).items()]


def clock(minutes: int) -> str:
    """Game time, counted from the start of the campaign."""
    return f"day {day(minutes)}, {time_of_day(minutes)}"


def day(minutes: int) -> int:
    return minutes // DAY + 1


def time_of_day(minutes: int) -> str:
    return f"{minutes // 60 % 24}:{minutes % 60:02}"


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:].removesuffix('.')}."


def excerpt(text: str, most: int = 40) -> str:
    """Text from a file as a message quotes it: short, with nothing that a terminal would act on."""
    text = "".join(c if c.isprintable() else " " for c in text[: most + 1])
    return text if len(text) <= most else f"{text[: most - 3]}..."


def chat_safe(text: str) -> str:
    """With its Markdown escaped. A zero-width space keeps a name from pinging anyone."""
    return re.sub(r"([\\*_~`|<>\[\]#])", r"\\\1", text).replace("@", "@\N{ZERO WIDTH SPACE}")


def heading(section: str) -> str:
    return section.replace("_", " ").capitalize()


def setting(value: object) -> str:
    """A house rule or core number, as `rules set` takes it."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)


def numbered(name: str, separator: str) -> Iterator[str]:
    """`name`, `name-2`, `name-3` and so on, for finding one that is free."""
    yield name
    yield from (f"{name}{separator}{number}" for number in itertools.count(2))


def grouped(pairs: Iterable[tuple[K, V]]) -> dict[K, list[V]]:
    """The values that share each key, in the order that they came."""
    groups: dict[K, list[V]] = {}
    for key, value in pairs:
        groups.setdefault(key, []).append(value)
    return groups


def duration(minutes: int) -> str:
    """`2 hours and 30 minutes`."""
    hours, rest = divmod(minutes, 60)
    days = hours // 24 if hours > 24 else 0
    parts = ((days, "day"), (hours - 24 * days, "hour"), (rest, "minute"))
    return listing(count(number, unit) for number, unit in parts if number) or "0 minutes"
