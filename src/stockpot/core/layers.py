"""A campaign's rules: the game's own pack, then its homebrew, then its settings."""

import json
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

import rtoml
from pydantic import ValidationError

from stockpot.core.errors import Refusal, explain
from stockpot.core.pack import Layer, Pack
from stockpot.core.phrases import Cmd, Fix

P = TypeVar("P", bound=Pack)
HEADER = "pack"
"""The section in which a pack names itself and its game."""


@lru_cache(maxsize=16)
def built_in(base: Path | str) -> Layer:
    """A game's own pack, from the TOML that Stockpot ships or the JSON that a campaign holds.

    Every command reads it, and rtoml is ten times as fast as tomllib.
    """
    if isinstance(base, Path):
        return rtoml.load(base)
    try:
        return dict(json.loads(base))
    except (ValueError, TypeError, RecursionError):
        raise Refusal("The game's rules are damaged.") from None


def merge(layers: Iterable[Layer]) -> Layer:
    """A later layer adds entries, and replaces only the fields that it gives of existing ones."""
    merged: Layer = {}
    for layer in layers:
        for title, section in layer.items():
            below = merged.get(title, {})
            if isinstance(section, dict) and isinstance(below, dict):
                section = below | {k: _override(below.get(k), v) for k, v in section.items()}
            merged[title] = section
    merged.pop(HEADER, None)
    return merged


def _override(below: Any, entry: Any) -> Any:
    if not isinstance(entry, dict):
        return entry
    if isinstance(entry.get("replace"), bool):
        entry = entry.copy()
        below = None if entry.pop("replace") else below
    if not isinstance(below, dict):
        return entry
    # Once a table has changed an entry, its numbers are no longer Stockpot's starter values.
    return {field: value for field, value in below.items() if field != "starter"} | entry


@lru_cache(maxsize=8)
def load(kind: type[P], base: Path | str, homebrew: tuple[str, ...], settings: str) -> P:
    """Campaigns with the same layers share one pack, so each layer comes as JSON."""
    try:
        layers = [built_in(base), *map(json.loads, (*homebrew, settings))]
        pack = kind.model_validate(merge(layers))
    except json.JSONDecodeError:
        raise Refusal(
            "A homebrew pack is damaged.", Fix("Add it again with ", Cmd("pack add"), ".")
        ) from None
    except ValidationError as invalid:
        raise Refusal(explain(invalid)) from None
    pack.check()
    return pack
