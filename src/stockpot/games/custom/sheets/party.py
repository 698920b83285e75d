"""Character sheets, with a column for each attribute, meter and item."""

from collections.abc import Sequence
from typing import Any

from stockpot.sheets import party as shared
from stockpot.sheets.cells import RowCells, cell_text, items, slugs_named
from stockpot.sheets.columns import Column

from ..commands.party import AddCharacter, SetCharacter
from ..rules.character import bare_sheet
from ..rules.format.attributes import Attribute, filled, read_all
from ..rules.format.fields import typed
from ..rules.game import Game
from ..rules.rows import Character
from .columns import OWN, own_cells, own_columns, own_values

_RECIPES = Column("learn", "Recipes", "Known Recipes, Recipes Known", items, optional=True)


class Layout(shared.PartyLayout[Game, Character]):
    command = SetCharacter

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        counted = {**game.rules.meters, **game.rules.items}
        self.tracked = tuple(OWN + key for key in counted)
        self._sheet = game.rules.attributes.character
        self._attributes = self._sheet | {key: Attribute(name=e.name) for key, e in counted.items()}

    def columns(self) -> Sequence[Column]:
        return (shared.NAME, *own_columns(self._attributes), _RECIPES, shared.AWAY)

    def row(self, character: Character) -> RowCells:
        cells = own_cells(self._attributes, bare_sheet(self.game, character).values)
        recipes = [self.spell("recipes", key) for key in character.recipes]
        return {"name": character.name, "away": character.away, _RECIPES.key: recipes, **cells}

    def describe(self, character: Character) -> str:
        label, values = self.game.rules.label, character.values.items()
        return ", ".join(f"{label('character', key)} {cell_text(value)}" for key, value in values)

    def add(self, name: str, values: dict[str, Any]) -> list[str]:
        usual = {OWN + key: value for key, value in filled(self._sheet).items()}
        own = {key: value for key, value in values.items() if value != usual.get(key)}
        self.game.add(AddCharacter.parse({"name": name, **self.fields(own)}).check(self.game))
        return []

    def fields(self, values: dict[str, Any]) -> dict[str, Any]:
        given = typed(read_all(self._attributes, own_values(values)))
        learnt = slugs_named(values.get(_RECIPES.key) or (), self.game.rules.recipes, "recipe")
        return {field: each for field, each in (("values", given), ("learn", learnt)) if each}


class ImportParty(shared.ImportParty[Game]):
    layout = Layout


class ExportParty(shared.ExportParty[Game]):
    layout = Layout
