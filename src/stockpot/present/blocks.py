"""What any interface can show. Every string is plain text, never markup."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, Protocol

Tone = Literal["plain", "good", "bad", "quiet", "point", "command", "verbatim"]
"""A `point` is one of a list, a `command` is a line to copy, and `verbatim` is never wrapped."""


class Heading(NamedTuple):
    text: str
    detail: str = ""


class Paragraph(NamedTuple):
    text: str
    tone: Tone = "plain"


class Table(NamedTuple):
    rows: Sequence[Sequence[str]]
    """A cell of the last column may hold several lines."""
    columns: Sequence[str] = ()


Block = Heading | Paragraph | Table
Blocks = Iterator[Block]


class Worded(Protocol):
    def blocks(self) -> Blocks: ...


def glossary(meanings: dict[str, str]) -> Blocks:
    """What each of some named things does."""
    return (Paragraph(f"{name}: {does}", "quiet") for name, does in meanings.items())
