"""Ingredients with a grade and qualities."""

import re
from typing import Any

from stockpot.core import limits
from stockpot.core.errors import Refusal
from stockpot.core.lists import rejoined
from stockpot.core.lookup import exact
from stockpot.core.names import fold
from stockpot.core.pack import names_in
from stockpot.sheets import catalogue, pantry
from stockpot.sheets.cells import RowCells, is_entry_name, items, plain, slugs_named, whole
from stockpot.sheets.columns import Column
from stockpot.sheets.ingredients import GROUP, IngredientLayout
from stockpot.sheets.records import Batch, Record

from ..commands.pantry import AddIngredient
from ..rules.game import Game
from ..rules.pack import Ingredient

_WITH_GROUP = re.compile(r"(.+?) ?(?:\((?:as )?(.+)\)|(?::| as | - ) ?(.+))", re.IGNORECASE)


def _grade(cell: str) -> int:
    return whole(re.sub(r"(?i)^(grade|g) ?(?=[0-9])", "", cell))


class Layout(IngredientLayout[Game, Ingredient]):
    command = AddIngredient
    numbers = (
        Column("grade", "Grade", "Food Grade, Tier, Rank", _grade),
        Column("qualities", "Qualities", "Quality, Ingredient Qualities, Traits", items),
        Column("versatile_as", "Versatile As", "Versatile, Other Group", optional=True),
    )

    def cells(self, ingredient: Ingredient) -> RowCells:
        other = ingredient.versatile_as
        return {
            "qualities": [self.spell("qualities", slug) for slug in ingredient.qualities],
            "versatile_as": other and self.spell("groups", other),
        }

    def fields(self, batch: Batch, record: Record, usual: Ingredient | None) -> dict[str, Any]:
        fields, known = record.given("grade", "versatile_as"), self.game.rules.qualities
        if usual and record.is_blank("grade") and record.given(GROUP.key):
            batch.remark(record, "No Grade, so the known one was taken.")
        qualities = []
        for item in rejoined(record.values.get("qualities") or (), is_entry_name(known)):
            found = _WITH_GROUP.fullmatch(plain(item)) if len(item) <= limits.TEXT else None
            if found and exact(item, names_in(known)) is None:
                item, other = found[1], found[2] or found[3]
                if fold(fields.setdefault("versatile_as", other)) != fold(other):
                    raise Refusal("It stands in for two other groups. Give only one.")
            qualities.append(item)
        if record.given("qualities") or (record.is_blank("qualities") and record.given(GROUP.key)):
            fields["qualities"] = slugs_named(qualities, known, "quality")
        return fields


class ImportPantry(pantry.ImportPantry[Game]):
    layout = Layout


class ExportPantry(pantry.ExportPantry[Game]):
    layout = Layout


class ImportCatalogue(catalogue.ImportCatalogue[Game]):
    layout = Layout
