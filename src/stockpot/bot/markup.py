"""Blocks as pages of Discord's markdown, in which no text can become formatting."""

import re
from collections.abc import Iterable, Iterator, Sequence
from textwrap import wrap

from stockpot.bot import limits
from stockpot.present.blocks import Block, Heading, Table

_SPECIAL = re.compile(r"[\\*_~|`\[\]<>#@]|:(?=\S)|^[-+]|^(?P<number>\d+)[.)](?= )")
_CODE = {"command": "`{}`", "verbatim": "```\n{}\n```"}
"""Text to be copied. Only a backtick could end code early, so text with one is escaped instead."""
_PAGE = limits.MESSAGE - 100
"""The rest is for a message's mark and footer."""
_LONGEST = _PAGE // 2 - 10
"""Of one piece of text: even if every character is escaped or counts double, it fits a page."""


def escaped(text: str) -> str:
    """Beyond markdown: mentions, timestamps, emoji codes and links are also Discord's syntax."""
    return _SPECIAL.sub(lambda found: f"{found['number'] or ''}\\{found[0][-1]}", text)


def _pieces(text: str, mark: str = "") -> list[str]:
    """Escaped lines that each fit a page, with `mark` on either side."""
    pieces: list[str] = []
    for line in filter(None, map(str.strip, text.splitlines())):
        parts = [line] if len(line) < _LONGEST else wrap(line, _LONGEST)
        pieces += [f"{mark}{escaped(part)}{mark}" for part in parts]
    return pieces


def _length(text: str) -> int:
    """In UTF-16 units, the stricter way to count characters."""
    return len(text.encode("utf-16-le")) // 2


def _joined(pieces: Iterable[str], glue: str) -> list[str]:
    """As few runs of these pieces as will each fit a page."""
    runs: list[str] = []
    for piece in pieces:
        if runs and _length(runs[-1] + glue + piece) <= _PAGE:
            runs[-1] += glue + piece
        else:
            runs.append(piece)
    return runs


def _row(cells: Sequence[str]) -> list[str]:
    """Discord has no tables, and a code block wraps badly on a phone. So a row is a line."""
    first, *others = cells
    below = _pieces(others.pop()) if others and "\n" in others[-1] else []
    line = [*_pieces(first, "**"), *(piece for cell in others for piece in _pieces(cell))]
    return [*_joined(line, " · "), *(f"> {piece}" for piece in below)]


def _labelled(column: str, cell: str) -> str:
    return cell and f"{column}: {cell}"


def _table(table: Table) -> Iterator[str]:
    rows = table.rows
    if table.columns and not all(all(row[:-1]) for row in rows):
        # With gaps in a line, its place no longer says which column a cell is in.
        rows = [[row[0], *map(_labelled, table.columns[1:], row[1:])] for row in rows]
    else:
        yield from _pieces(" · ".join(filter(None, table.columns)), "*")
    for row in rows:
        yield from _row(row)


def _lines(block: Block) -> Iterator[str]:
    if isinstance(block, Heading):
        title = [f"__{piece}__" for piece in _pieces(block.text, "**")]
        yield from _joined([*title, *_pieces(block.detail)], " · ")
    elif isinstance(block, Table):
        yield from _table(block)
    elif not block.text:
        return
    elif block.tone in _CODE and "`" not in block.text and _length(block.text) < _PAGE - 8:
        yield _CODE[block.tone].format(block.text)
    elif block.tone == "point":
        yield from (f"- {piece}" for piece in _pieces(block.text))
    else:
        yield from _pieces(block.text, "*" if block.tone == "quiet" else "")


def pages(blocks: Iterable[Block]) -> list[str]:
    """Nothing is cut, and what is under one heading stays on one page if it can."""
    sections: list[list[str]] = [[]]
    for block in blocks:
        if isinstance(block, Heading):
            sections.append([])
        sections[-1] += _lines(block)
    return _joined((run for lines in sections for run in _joined(lines, "\n")), "\n\n")


def refitted(page: str) -> list[str]:
    """A stored page as pages that fit. Those of release 0.1.0 may be twice as long."""
    if _length(page) <= _PAGE:
        return [page]
    return _joined((p for line in page.splitlines() for p in wrap(line, _LONGEST) or [""]), "\n")
