"""A pack as a file: its TOML, its header, and the limits on both."""

import json
import re
import tomllib
from collections.abc import Sequence
from itertools import accumulate
from pathlib import PurePath
from typing import Annotated, NamedTuple

from pydantic import Field, ValidationError

from stockpot.core import limits
from stockpot.core.errors import Refusal
from stockpot.core.fields import Upload
from stockpot.core.layers import HEADER
from stockpot.core.pack import Flaw, Layer
from stockpot.core.phrases import Cmd, Fix
from stockpot.core.progress import report
from stockpot.core.rows import Homebrew
from stockpot.core.text import check_format, decode
from stockpot.core.values import Name, Text, Value
from stockpot.packs.mistakes import Mistakes, translate

BYTES = 10_000_000
ENTRIES = limits.ROWS
VALUES = 12 * ENTRIES
"""Keys, their parts, and list items. The parser's time goes on these, whatever their length."""
NESTING = 12
"""Of brackets, and of the parts of a dotted key. The deepest thing in a pack needs 5."""

PROSE = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+(?:"{3,5})?|'{3}.*?(?:'{3,5}|\Z)'''
    r"""|"(?:[^"\\\n]++|\\.)*+"?|'[^'\n]*+'?|#[^\n]*""",
    re.DOTALL,
)
"""Strings and comments. One that is left open still matches, so no text is scanned twice."""
_TABLE = re.compile(r"^\[(?!\[)", re.MULTILINE)
_TABLES_AN_ENTRY = 3
"""An entry's fields can be tables of their own, such as `[bonuses.picnic.needs]`."""
_LONG_LIST = re.compile(rf"\[(?:[^,\[\]{{}}]*+,){{{10 * limits.LIST}}}")
_DOTTED = re.compile(rf"\.(?:[\w \t-]*+\.){{{NESTING - 1}}}")
_PASTED = {
    "```": "Take out the lines of ``` that came with it.",
    "\N{NO-BREAK SPACE}": "This line holds a no-break space. Type its spaces again.",
}
_SYNTAX_HINTS = {
    "Cannot declare": "This entry is there twice. Give one another slug.",
    "Cannot overwrite": "This key is there twice.",
    "Duplicate": "This key is there twice.",
    "Invalid value": 'Text goes in straight quotes, like "2(bT)". A switch is true or false.',
    "Expected newline": 'Text and amounts go in straight quotes, like "2(bT)".',
    "Unclosed": "Look for a missing comma, bracket or pair of quotes.",
    "Invalid initial": "A { } table stays on one line, with no comma at its end.",
    "Expected '='": "Write key = value, with hyphens in place of spaces in a slug.",
    "Expected ']'": "Write [section.slug], with hyphens in place of spaces in the slug.",
    "Illegal character": "Look for a missing closing quote.",
}


class PackHeader(Value):
    """What a pack says of itself."""

    name: Annotated[Name | None, Field(description="Default: the file's name.")] = None
    game: Annotated[Name | None, Field(description="The game that it is for.")] = None
    text: Annotated[Text, Field(description="What it is about.")] = ""


class ParsedPack(NamedTuple):
    name: str
    label: str
    """What a message calls it: its file's name, if it has just come from one."""
    text: str
    layer: Layer
    doubts: Sequence[str] = ()
    """Notes on what its file's encoding may have misspelled."""

    @classmethod
    def of(cls, pack: Homebrew) -> "ParsedPack":
        return cls(pack.name, f"The pack {pack.name}", pack.text, json.loads(pack.layer))

    @property
    def header(self) -> PackHeader:
        return PackHeader.model_validate(self.layer.get(HEADER, {}))


def read(upload: Upload, encoding: str | None = None) -> ParsedPack:
    label = upload.name or "The pack"
    check_size(label, len(upload.data), 0)
    decoded = decode(upload, encoding)
    text = decoded.text.replace("\r\n", "\n").replace("\r", "\n")
    check_format(label, text, "a pack in TOML")
    if not text.strip():
        raise Refusal(f"{label} is empty.", Fix(Cmd("pack new"), " writes one to start from."))
    strings = (found[0].strip("\"'") for found in PROSE.finditer(text) if found[0][0] != "#")
    source = ParsedPack("", label, text, parse(label, text), decoded.doubts(strings))
    try:
        header = source.header
    except ValidationError as invalid:
        found = translate(invalid.errors(include_url=False), PackHeader)
        flaws = (Flaw((HEADER, *spot), cause) for spot, cause in found)
        raise Mistakes(label, flaws) from None

    try:
        name = header.name or PackHeader(name=PurePath(upload.name).stem).name
    except ValidationError:
        cause = "is needed, since the file's name cannot serve. Add it under [pack]."
        raise Mistakes(label, [Flaw((HEADER, "name"), cause)]) from None
    return source._replace(name=name or "")


def check_size(label: str, size: int, entries: int) -> None:
    if size > BYTES:
        raise Refusal(f"{label} is over a pack's limit of {BYTES // 10**6} MB. Split it in two.")
    if entries > ENTRIES:
        raise Refusal(f"{label} is over a pack's limit of {ENTRIES:,} entries. Split it in two.")


def parse(label: str, text: str) -> Layer:
    check_outline(label, text)
    report("Reading TOML", 0)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise Refusal(_syntax(label, text, str(error))) from None
    except ValueError:
        raise Refusal(f"{label} holds a number that is too long to read. Shorten it.") from None


def check_outline(label: str, text: str) -> None:
    """Apply the limits before the parser, which is slow, and recurses on what is nested."""
    outline = PROSE.sub("", text)
    named = len(re.findall(r"name ?=", outline)) - 1
    check_size(label, 0, max(named, len(_TABLE.findall(outline)) // _TABLES_AN_ENTRY))
    if _LONG_LIST.search(outline):
        raise Refusal(
            f"{label} holds a list far over the limit of {limits.LIST} items. Shorten it."
        )
    if sum(map(outline.count, "=,.")) > VALUES:
        raise Refusal(f"{label} is over a pack's limit of {VALUES:,} values. Split it in two.")
    depths = accumulate(1 if c in "[{" else -1 for c in re.sub(r"[^\[\]{}]+", "", outline))
    if _DOTTED.search(outline) or any(depth > NESTING for depth in depths):
        raise Refusal(
            f"{label} is nested more than {NESTING} deep, which no pack needs. "
            "Look for brackets that are never closed."
        )


def _syntax(label: str, text: str, error: str) -> str:
    cause, _, position = error.rpartition(" (at ")
    lines = text.rstrip().split("\n")
    found = re.match(r"line (\d+)", position)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    line = lines[number - 1]
    hints = [hint for sign, hint in _PASTED.items() if sign in line]
    hints += [hint for start, hint in _SYNTAX_HINTS.items() if cause.startswith(start)]
    hint = hints[0] if hints else ""
    shown = "".join(c if c.isprintable() else " " for c in line.strip()[:200])
    said = f"{label}, line {number}, is not valid TOML: {cause[:200]}. {hint}"
    return f"{said.strip()}\n  {shown}"
