"""What is wrong with a pack, in its author's words."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from operator import itemgetter
from typing import Any

from pydantic import BaseModel
from pydantic_core import ErrorDetails

from stockpot.core import errors, limits
from stockpot.core.lookup import Options, close
from stockpot.core.pack import Flaw, Spot, suggest

SHOWN = 20
_SORTED = 100 * SHOWN
"""Sorting every complaint about a file of junk would take longer than reading it."""
_WANTED = {
    "dict_type": "should be a table of key = value",
    "model_type": "should be a table of key = value",
    "model_attributes_type": 'should be a table, like { kind = "reminder", text = "..." }',
    "list_type": "should be a list in square brackets",
    "string_type": "should be text in quotes",
    "int_type": "should be a whole number",
    "bool_type": "should be true or false",
    "bool_parsing": "should be true or false",
    "too_short": "cannot be empty",
}


class Mistakes(errors.Refusal):
    """A refusal that lists a file's mistakes, so that one round of edits mends them."""

    def __init__(
        self, label: str, flaws: Iterable[Flaw], line_of: Callable[[Spot], int] = lambda spot: 0
    ) -> None:
        self.found = list(islice(flaws, SHOWN + 1))
        placed = sorted(((line_of(f.spot), f) for f in self.found[:SHOWN]), key=itemgetter(0))
        lines = [f"{label}{f', line {line}' if line else ''}: {flaw}" for line, flaw in placed]
        if len(self.found) > SHOWN:
            lines.append(f"These are the first {SHOWN} mistakes. Mend them, then check again.")
        super().__init__("\n".join(lines))


def _options(known: Iterable[str]) -> Options[str]:
    """A key is also found by its first word: `wound` suggests `wound_rolls`."""
    return {key: (key, *re.split("[_-]", key)[:1]) for key in known}


def close_keys(typed: object, known: Iterable[str]) -> list[str]:
    """The keys that `typed` may be a slip for."""
    return close(str(typed)[: limits.NAME], _options(known))


def hint(typed: object, known: Iterable[str]) -> str:
    return suggest(str(typed), _options(known))


def translate(found: Sequence[ErrorDetails], model: type[BaseModel]) -> Iterator[Flaw]:
    """A misspelt key is one mistake, though the key that was meant is missing too."""
    mended: set[Spot] = set()
    for error in sorted(found[:_SORTED], key=lambda e: (str(e["loc"][:2]), e["type"] == "missing")):
        spot, fields = _locate(error["loc"], _schema(model))
        if error["type"] == "extra_forbidden":
            mended.update((*spot[:-1], key) for key in close_keys(spot[-1], fields))
        if error["type"] != "missing" or spot not in mended:
            yield _flaw(error, spot, fields)


def _flaw(error: ErrorDetails, spot: Spot, fields: list[str]) -> Flaw:
    match error["type"]:
        case "extra_forbidden" if spot[2:] == ("replace",):
            return Flaw(spot, "should be true or false.")
        case "extra_forbidden":
            return Flaw(spot, f"is not a known key. {hint(spot[-1], fields)}")
        case "union_tag_not_found":
            return Flaw((*spot, "kind"), f"is required. {hint('', fields)}")
        case "union_tag_invalid":
            kind = error["ctx"]["tag"]
            return Flaw((*spot, "kind"), f"{kind!r:.80} is not a kind here. {hint(kind, fields)}")
        case "literal_error":
            given = error["input"]
            return Flaw(spot, f"{given!r:.80} is not known. {hint(given, fields)}")
    cause = _WANTED.get(error["type"]) or errors.cause(error)
    return Flaw(spot, f"{cause}.")


@cache
def _schema(model: type[BaseModel]) -> dict[str, Any]:
    return model.model_json_schema()


def _locate(loc: Spot, schema: dict[str, Any]) -> tuple[Spot, list[str]]:
    """A place without pydantic's own steps, and the keys, kinds or values that are known there."""
    spot: list[str | int] = []
    known: list[str] = []
    node = schema
    for part in loc:
        if reference := node.get("$ref"):
            node = schema["$defs"][reference.rpartition("/")[2]]
        if "discriminator" in node:
            node = {"$ref": node["discriminator"]["mapping"][part]}
        elif part != "[key]":
            spot.append(part)
            known = list(node.get("properties", ()))
            inner = node.get("items") or node.get("additionalProperties")
            node = node.get("properties", {}).get(part, inner if isinstance(inner, dict) else {})
    values = node.get("anyOf", [node])[0].get("enum", known)
    return tuple(spot), list(node.get("discriminator", {}).get("mapping", values))
