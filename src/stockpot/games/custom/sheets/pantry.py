"""Ingredients, with a column for each attribute."""

from typing import Any

from stockpot.core.pack import Layer
from stockpot.sheets import catalogue, pantry
from stockpot.sheets.cells import RowCells
from stockpot.sheets.ingredients import IngredientLayout
from stockpot.sheets.records import Batch, Record

from ..commands.pantry import AddIngredient
from ..rules.format.attributes import laid_over
from ..rules.format.entries import Ingredient
from ..rules.game import Game
from .columns import EFFECTS, effects_cell, effects_in, own_cells, own_columns, own_values


class Layout(IngredientLayout[Game, Ingredient]):
    command = AddIngredient

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._attributes = game.rules.attributes.ingredient
        self.numbers = (*own_columns(self._attributes), EFFECTS)

    def cells(self, ingredient: Ingredient) -> RowCells:
        listed = self.game.rules.ingredients.get(self.game.slug_named(ingredient.name) or "")
        # A blank cell would read back as the catalogue's effects.
        none = "none" if listed and listed.effects else ""
        effects = effects_cell(self.game, ingredient.effects) or none
        return own_cells(self._attributes, ingredient.values) | {EFFECTS.key: effects}

    def fields(self, batch: Batch, record: Record, usual: Ingredient | None) -> dict[str, Any]:
        return {}

    def finish(self, record: Record, ingredient: Ingredient) -> Ingredient:
        fields = dict(ingredient)
        fields["values"] = laid_over(self._attributes, ingredient.values, own_values(record.values))
        if cell := record.values.get(EFFECTS.key):
            fields["effects"] = effects_in(self.game, cell)
        return self.game.ingredient(ingredient.name, fields)

    def pack_entries(self, slug: str, ingredient: Ingredient) -> Layer:
        fields = ingredient.model_dump(exclude_defaults=True, exclude={"concealed"})
        return {"ingredients": {slug: fields}}


class ImportPantry(pantry.ImportPantry[Game]):
    """Stock the pantry from a sheet. Its counts replace the pantry's, so none is ever doubled.

    What the sheet does not name is left alone. What it adds is new, unless it gives an age.
    """

    undated_is_new = True
    layout = Layout


class ExportPantry(pantry.ExportPantry[Game]):
    layout = Layout


class ImportCatalogue(catalogue.ImportCatalogue[Game]):
    layout = Layout
