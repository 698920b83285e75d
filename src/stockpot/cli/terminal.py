"""Blocks as text that reads well at 80 columns, with or without colour."""

import json
import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from textwrap import wrap
from typing import Any

import click

from stockpot.core.command import Result
from stockpot.core.phrases import CommandLine, pieces
from stockpot.present.blocks import Block, Heading, Paragraph, Table

_STYLES: dict[str, dict[str, Any]] = {
    "good": {"fg": "green"},
    "bad": {"fg": "red"},
    "quiet": {"dim": True},
}
_GAP = "  "


_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def harmless(text: str) -> str:
    """With every character that a terminal would obey, or reorder text by, spelled out."""
    if not _CONTROL.search(text):
        return text
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def _harmless(block: Block) -> Block:
    if isinstance(block, Heading):
        return Heading(*map(harmless, block))
    if isinstance(block, Table):
        rows = [list(map(harmless, row)) for row in block.rows]
        return Table(rows, list(map(harmless, block.columns)))
    return block._replace(text=harmless(block.text))


def width() -> int:
    return max(40, min(shutil.get_terminal_size().columns, 110))


def _is_latin(text: str) -> bool:
    """Every character before the combining accents is one column wide."""
    return text.isascii() or max(text) < "\N{COMBINING GRAVE ACCENT}"


def _columns(text: str) -> int:
    """How wide it is on screen. Latin text spares the import."""
    if _is_latin(text):
        return len(text)
    import wcwidth

    return wcwidth.width(text)


def _wrapped(text: str, columns: int, indent: str = "") -> list[str]:
    if _columns(text) <= columns:
        return [text]
    if _is_latin(text):
        return wrap(text, columns, subsequent_indent=indent, break_on_hyphens=False)
    import wcwidth

    return wcwidth.wrap(text, columns, subsequent_indent=indent, break_on_hyphens=False)


def _continued(line: CommandLine, room: int) -> list[str]:
    """Broken so that it can still be pasted. Windows shells share no way to continue a line."""
    if _columns(str(line)) <= room or os.name == "nt":
        return [str(line)]
    broken = [f"stockpot {line.path}"]
    for word in line.words:
        if _columns(broken[-1] + word) + 3 > room:
            broken[-1] += " \\"
            broken.append(" ")
        broken[-1] += f" {word}"
    return broken


def _fit(rows: Sequence[Sequence[str]], room: int) -> list[int]:
    """Column widths: the widest gives way first, and the last keeps the most room."""
    columns = zip(*rows, strict=True)
    widths = [max(map(_columns, "\n".join(column).split("\n"))) for column in columns]
    last = len(widths) - 1
    for _ in range(sum(widths) - room):
        widths[max(range(last + 1), key=lambda n: widths[n] / (2 if n == last else 1))] -= 1
    return widths


def _padded(text: str, columns: int) -> str:
    return text + " " * (columns - _columns(text))


def _table(table: Table, room: int) -> Iterator[str]:
    rows = [table.columns, *table.rows] if table.columns else table.rows
    widths = _fit(rows, room - len(_GAP) * len(rows[0]))
    for row in rows:
        cells = (
            [
                part
                for line in cell.split("\n")
                for part in _wrapped(line, n, _GAP if n > 12 else "")
            ]
            for cell, n in zip(row, widths, strict=True)
        )
        for parts in zip_longest(*cells, fillvalue=""):
            line = (_GAP + _GAP.join(map(_padded, parts, widths))).rstrip()
            yield click.style(line, bold=True) if row is table.columns else line


def bulleted(paragraph: Paragraph) -> str:
    return f"- {paragraph.text}" if paragraph.tone == "point" else paragraph.text


def _paragraph(paragraph: Paragraph, room: int) -> Iterable[str]:
    match paragraph.tone, pieces(paragraph.text):
        case "verbatim", _:
            return [paragraph.text]
        case "command", [CommandLine() as command]:
            return (click.style(line, fg="cyan") for line in _continued(command, room))
        case _, [str(lead), CommandLine() as command] if _columns(paragraph.text) > room:
            return [*_wrapped(lead.rstrip(), room), *_continued(command, room)]
    style = _STYLES.get(paragraph.tone, {"reset": False})
    return (click.style(line, **style) for line in _wrapped(bulleted(paragraph), room))


def lines(blocks: Iterable[Block], room: int) -> Iterator[str]:
    for number, block in enumerate(map(_harmless, blocks)):
        if isinstance(block, Heading):
            if number:
                yield ""
            title = f"{block.text}{_GAP}{block.detail}".rstrip()
            for line in _wrapped(title, room):
                yield line.replace(block.text, click.style(block.text, bold=True), 1)
        elif isinstance(block, Table):
            yield from _table(block, room) if block.rows else ()
        else:
            yield from _paragraph(block, room)


def show(blocks: Iterable[Block]) -> None:
    click.echo("\n".join(lines(blocks, width())), color=False if os.getenv("NO_COLOR") else None)


def show_json(data: dict[str, Any]) -> None:
    click.echo(json.dumps(data))


def answer(result: Result, as_json: bool) -> None:
    if as_json:
        show_json(result.model_dump(mode="json"))
    else:
        show(result.blocks())


def complain(message: str) -> None:
    """A person gets it wrapped. A script gets each sentence whole."""
    message = harmless(message)
    room = width() if sys.stderr.isatty() else _columns(message)
    wrapped = (part for line in message.split("\n") for part in _wrapped(line, room))
    click.echo("\n".join(wrapped), err=True)
