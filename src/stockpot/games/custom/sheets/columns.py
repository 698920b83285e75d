"""Attributes and effects as the cells of a sheet."""

import tomllib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import tomlkit

from stockpot.core.errors import Refusal
from stockpot.core.names import fold
from stockpot.packs.source import check_outline
from stockpot.sheets.cells import Cell, cell_text, decimal, items, plain, yes_no
from stockpot.sheets.columns import Column

from ..rules.format.attributes import Attribute, filled
from ..rules.format.effects import Effect
from ..rules.format.entries import EntryWithEffects
from ..rules.format.fields import title_of
from ..rules.game import Game

OWN = "own "
"""Begins the key of an attribute's column, so that an attribute may have any name."""
EFFECTS = Column("effects", "Effects", "Effect, Bonus, Bonuses", optional=True)


def _value(attribute: Attribute, cell: str) -> Any:
    readers: dict[str, Any] = {"number": decimal, "yes/no": yes_no, "dice": plain}
    kind = attribute.type.kind
    return attribute.read("It" if kind == "number" else "value", readers.get(kind, str)(cell))


def own_columns(attributes: Mapping[str, Attribute]) -> tuple[Column, ...]:
    """Each is headed by its name, or by its key where two have one name."""
    titles = {key: each.name or title_of(key) for key, each in attributes.items()}
    folded = [fold(title) for title in titles.values()]
    return tuple(
        Column(
            OWN + key,
            titles[key] if folded.count(fold(titles[key])) == 1 else key,
            key,
            items if each.type.kind == "tags" else partial(_value, each),
        )
        for key, each in attributes.items()
    )


def own_cells(attributes: Mapping[str, Attribute], values: Mapping[str, Any]) -> dict[str, Cell]:
    """No tags are written as none, since a blank cell leaves a value as it was."""
    held = filled(attributes, values)
    return {OWN + key: "none" if held[key] == [] else held[key] for key in attributes}


def own_values(cells: Mapping[str, Any]) -> dict[str, Any]:
    """By attribute, those that are not blank."""
    own = (key for key, cell in cells.items() if key.startswith(OWN) and cell is not None)
    return {key.removeprefix(OWN): cells[key] for key in own}


def tables_in(cell: str) -> list[Any]:
    """A list of inline tables, as a system file has them."""
    text = f"list = [{cell}]"
    check_outline("The cell", text)
    try:
        return list(tomllib.loads(text)["list"])
    except ValueError:
        example = '{ meter = "hunger", amount = -1 }'
        raise Refusal(f"Write what is in braces as in a system file: {example}.") from None


def effects_in(game: Game, cell: str) -> list[Effect]:
    if cell.startswith("{"):
        return EntryWithEffects.parse({"name": EFFECTS.title, "effects": tables_in(cell)}).effects
    return game.effects_named(items(cell))


def effects_cell(game: Game, effects: Sequence[Effect]) -> str:
    """In the short form if that reads back the same, and otherwise in braces."""
    short = cell_text([e.reminder or f"{e.key}={e.amount}" for e in effects])
    with suppress(Refusal):
        if effects_in(game, short) == list(effects):
            return short
    tables = tomlkit.array()
    tables.extend(effect.model_dump(exclude_defaults=True) for effect in effects)
    return tables.as_string()[1:-1]
