"""A system as a file: its examples, its limits, its schema, and its mistakes by line."""

import json
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, Field, ValidationError

from stockpot.core.errors import Refusal
from stockpot.core.fields import Upload
from stockpot.core.pack import Flaw, Layer
from stockpot.core.text import check_format, decode
from stockpot.core.values import Many, Name, Signed, Text, Value
from stockpot.packs.mistakes import SHOWN, Mistakes, translate
from stockpot.packs.schema import for_toml
from stockpot.packs.source import parse

from ..rules import limits
from ..rules.format.fields import Formula, Stored, Values, listed
from ..rules.format.system import Sections
from ..rules.pack import Pack
from ..rules.rows import System
from .lines import Lines


class Step(Value):
    """Something that happens in an example. Its `who` is the first character, unless it says."""

    do: Name | None = None
    use: Name | None = None
    event: Name | None = None
    wait: Formula | None = None
    who: Name | None = None
    set: Values = {}
    dice: Many[Signed] = []
    total: Signed | None = None


class Expected(Value):
    """Only what is given is checked. What is of a character is of the first, unless `who` says."""

    refused: bool = False
    dish: Text | None = None
    recipes: Many[Name] | None = None
    target: Signed | None = None
    chance: Stored = None
    chances: Many[Stored] | None = None
    """Of each outcome, best first."""
    cost: dict[Name, Signed] | None = None
    outcome: Name | None = None
    pantry: dict[Name, Signed] = {}
    formulas: dict[Formula, Stored] = {}
    """Formulas, each with the value that it should have."""
    who: Name | None = None
    meters: dict[Name, Signed] = {}
    items: dict[Name, Signed] = {}
    modifiers: dict[Name, Signed] | None = None
    statuses: Many[Name] | None = None


class Example(Value):
    """A worked example. With `dice`, `total` or `then` its pot is cooked, not just previewed."""

    party: Annotated[dict[Name, Values], Field(min_length=1, max_length=20)] = {"Cook": {}}
    """Attributes and meters by character. The first cooks, and knows every recipe."""
    pantry: dict[Name, Signed | Values] | None = None
    """Counts, or attributes with any `count`. Default: an endless supply of the catalogue."""
    pot: Many[Text] | None = None
    """Such as `["2x Egg", "Salt"]`."""
    recipe: Name | None = None
    choose: Annotated[Many[Text], BeforeValidator(listed)] = []
    """Such as `["Ash:boon=wits"]`."""
    set: Values = {}
    """Inputs, such as `{ help = 2 }`."""
    dice: Many[Signed] = []
    """The check's faces, and then any that eating needs."""
    total: Signed | None = None
    then: Annotated[list[Step], Field(max_length=50)] = []
    expect: Expected


class Examples(Value):
    examples: Annotated[dict[Text, Example], Field(max_length=limits.EXAMPLES)] = {}


class SystemFile(NamedTuple):
    label: str
    """What a message calls it."""
    text: str
    rules: Pack
    examples: dict[str, Example]
    layer: Layer
    """Its sections as they were written, but for the examples."""

    @property
    def row(self) -> System:
        return System(text=self.text, layer=json.dumps(self.layer))


def read(upload: Upload, encoding: str | None = None) -> SystemFile:
    label = upload.name or "The system"
    _check_size(label, len(upload.data))
    text = decode(upload, encoding).text.replace("\r\n", "\n").replace("\r", "\n")
    check_format(label, text, "a system in TOML")
    return load(label, text)


def refuse_any(label: str, text: str, flaws: Iterable[Flaw]) -> None:
    """If there are flaws, refuse the file, with the line of each."""
    if found := list(islice(flaws, SHOWN + 1)):
        raise Mistakes(label, found, Lines(text).of)


def _check_size(label: str, size: int) -> None:
    if size > limits.FILE_BYTES:
        raise Refusal(
            f"{label} is over a system's limit of {limits.FILE_BYTES // 1000} KB. "
            "Move some of its catalogue to a pack."
        )


def _check_header(label: str, layer: dict[str, Any]) -> None:
    if not isinstance(header := layer.get("system"), dict):
        raise Refusal(
            f'{label} is not a system file. One begins with [system], format = 1 and name = "...".'
        )
    if isinstance(version := header.get("format"), int) and version > limits.FORMAT:
        raise Refusal(f"{label} is in a format newer than this Stockpot reads. Upgrade to use it.")


@lru_cache(maxsize=8)
def load(label: str, text: str) -> SystemFile:
    """Refuses a file with any mistake. Its examples are read, but not run."""
    _check_size(label, len(text.encode()))
    layer = parse(label, text)
    _check_header(label, layer)
    examples = {"examples": layer.pop("examples", {})}
    parts: list[Any] = []
    flaws: list[Flaw] = []
    for model, fields in ((Pack, layer), (Examples, examples)):
        try:
            parts.append(model.model_validate(fields))
        except ValidationError as invalid:
            found = translate(invalid.errors(include_url=False), model)
            flaws += (
                Flaw(tuple(p for p in spot if p != "values"), cause)
                for spot, cause in islice(found, SHOWN + 1)
            )
    refuse_any(label, text, flaws or parts[0].flaws())
    return SystemFile(label, text, parts[0], parts[1].examples, layer)


def schema() -> dict[str, Any]:
    """The JSON Schema of a system file, for editors."""
    whole, examples = Sections.model_json_schema(), Examples.model_json_schema()
    whole["properties"] |= examples["properties"]
    whole["$defs"] |= examples["$defs"]
    Sections.widen(whole)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A Stockpot cooking system",
        **for_toml(whole),
    }
