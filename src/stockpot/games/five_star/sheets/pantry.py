"""Ingredients with Healthiness, Heartiness, and bonuses or statuses of their own."""

import re
from collections.abc import Callable
from functools import cache, cached_property
from typing import Any

from stockpot.core.lists import rejoined
from stockpot.core.lookup import exact
from stockpot.core.names import slugify
from stockpot.core.pack import Layer, names_in
from stockpot.sheets import catalogue, pantry
from stockpot.sheets.cells import RowCells, is_entry_name, items, plain, read_each, whole, yes_no
from stockpot.sheets.columns import Column
from stockpot.sheets.ingredients import GROUP, IngredientLayout
from stockpot.sheets.records import Batch, Record

from ..commands.pantry import AddIngredient
from ..rules.game import Game
from ..rules.pack import Ingredient

_AMOUNTS = (
    Column("healthiness", "Healthiness", "Health, Healthy", whole),
    Column("heartiness", "Heartiness", "Hearty, Heart, Fullness", whole),
)
_LISTS = (
    Column("bonuses", "Bonuses", "Bonus, Skill Bonus, Skill Bonuses, Modifiers", items),
    Column("statuses", "Statuses", "Status, Status Effect, Status Effects, Condition", items),
    Column("harmful", "Harmful Statuses", "Harmful Status", items, optional=True),
)
_DANGERS = (
    Column("wellness_cost", "Wellness Cost", "Wellness Loss", whole, optional=True),
    Column("save_dc", "Save DC", "Constitution Save", whole, optional=True),
)


class Layout(IngredientLayout[Game, Ingredient]):
    command = AddIngredient
    numbers = (
        *_AMOUNTS,
        *_LISTS,
        *_DANGERS,
        Column("starter", "Starter Values", "", yes_no, optional=True),
    )

    def cells(self, ingredient: Ingredient) -> RowCells:
        bonuses = ingredient.bonuses.items()
        return {
            "bonuses": [f"{self._skill(slug)} {n:+}" for slug, n in bonuses],
            "statuses": self._statuses(ingredient.statuses),
            "harmful": self._statuses(ingredient.harmful),
            "wellness_cost": ingredient.wellness_cost or None,
            "save_dc": ingredient.save_dc or None,
            "starter": ingredient.starter or None,
        }

    @cached_property
    def _bonus(self) -> Callable[[str], str]:
        """Checks a bonus, once however many rows have it, and gives it with its skill's slug."""

        def read(typed: str) -> str:
            amounts = self.game.bonuses_named([plain(typed)])
            return ", ".join(f"{skill}={amount}" for skill, amount in amounts.items())

        return cache(read)

    def _skill(self, slug: str) -> str:
        """Its name, without the punctuation that a bonus cannot hold. It still matches."""
        return re.sub(r"[,;()=:+-]", "", self.spell("rollable", slug))

    def _statuses(self, held: list[str]) -> list[str]:
        known = self.game.rules.statuses
        return [self.spell("statuses", name) if name in known else name for name in held]

    def fields(self, batch: Batch, record: Record, usual: Ingredient | None) -> dict[str, Any]:
        fields = record.given(*(column.key for column in _AMOUNTS))
        described = bool(record.given(GROUP.key))
        blank = [column for column in _AMOUNTS if described and record.is_blank(column.key)]
        if blank and usual and not fields:
            batch.remark(record, "No numbers, so the known ones were taken.")
        else:
            for column in blank:
                fields[column.key] = 0
                batch.remark(record, f"No {column.title}, so taken as 0.")
        fields |= {c.key: [] for c in _LISTS if described and record.is_blank(c.key)}
        fields |= {c.key: 0 for c in _DANGERS if described and record.is_blank(c.key)}
        fields |= record.given(*(column.key for column in (*_LISTS, *_DANGERS)))
        if "bonuses" in fields:
            fields["bonuses"] = read_each(fields["bonuses"], self._bonus)
        known = self.game.rules.statuses
        for key in fields.keys() & {"statuses", "harmful"}:
            names = rejoined(fields[key], is_entry_name(known))
            fields[key] = [exact(name, names_in(known)) or name for name in names]
        return fields

    def finish(self, record: Record, ingredient: Ingredient) -> Ingredient:
        return ingredient.but(**record.given("starter"))

    def pack_entries(self, slug: str, ingredient: Ingredient) -> Layer:
        """A pack's ingredient may give only statuses that a pack defines."""
        new = {slugify(s): s for s in ingredient.statuses if s not in self.game.rules.statuses}
        slugs = [slugify(s) if s in new.values() else s for s in ingredient.statuses]
        statuses = {"statuses": {key: {"name": name} for key, name in new.items()}} if new else {}
        return statuses | super().pack_entries(slug, ingredient.but(statuses=slugs))


class ImportPantry(pantry.ImportPantry[Game]):
    layout = Layout


class ExportPantry(pantry.ExportPantry[Game]):
    layout = Layout


class ImportCatalogue(catalogue.ImportCatalogue[Game]):
    layout = Layout
