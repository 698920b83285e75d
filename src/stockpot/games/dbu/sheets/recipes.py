"""Recipes, a row each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, partial

from stockpot.core import limits, topics
from stockpot.core.counts import with_count
from stockpot.core.lists import rejoined
from stockpot.core.lookup import exact
from stockpot.core.pack import names_in, pick
from stockpot.sheets.cells import is_entry_name, items, read_each
from stockpot.sheets.columns import Column
from stockpot.sheets.importing import Import
from stockpot.sheets.records import Batch, Record
from stockpot.sheets.report import RowReport, added, compared, unchanged

from ..commands.recipes import AddRecipe, card, groups_named
from ..rules.game import Game
from ..rules.rows import Recipe

_COLUMNS = (
    Column("name", "Name", "Recipe, Recipe Name, Dish"),
    Column("cook", "Cook", "Chef, Character, Owner, Known By, Who"),
    Column("bonus", "Bonus", "Recipe Bonus, Effect"),
    Column("groups", "Groups", "Food Groups, Group, Food Group, Ingredients, Ingredient", items),
    Column("race", "Race", "Local Race, For Race, Species"),
)


def _groups(game: Game, listed: Sequence[str]) -> list[str]:
    """`2x Protein + Dairy`, minding the comma in `Fats, Oils and Sweets`."""
    section = game.rules.groups
    is_name = is_entry_name(section)

    def is_group(text: str) -> str | None:
        return exact(with_count(text, is_name)[0], names_in(section))

    def read(part: str) -> list[str]:
        name, times = with_count(part, is_name)
        return [pick(name, section, "group")] * (
            1 if times is None else min(times, limits.LIST + 1)
        )

    parts = [part.strip() for item in listed for part in item.split("+") if part.strip()]
    return [slug for slugs in read_each(rejoined(parts, is_group), read) for slug in slugs]


class ImportRecipes(Import[Game]):
    """Add recipes from a sheet. One that its cook already knows by name is replaced."""

    path = "recipe import"
    title = "Import recipes"
    about = topics.RECIPE
    example = {"file": "recipes.csv", "dry_run": True}
    noun = "recipe"
    tabs = ("recipe", "cookbook")

    def columns(self, game: Game) -> Sequence[Column]:
        return _COLUMNS

    def known_names(self, game: Game) -> Iterator[str]:
        return (recipe.name for recipe in game.table(Recipe))

    def row_command(self) -> type[AddRecipe]:
        return AddRecipe

    def take(self, game: Game, batch: Batch) -> Iterator[RowReport]:
        groups_in = cache(partial(_groups, game))
        seen: dict[str, Record] = {}
        changes: list[tuple[Record, AddRecipe, Recipe | None]] = []
        for record in batch.tracked():
            with batch.blame(record):
                fields = record.given(*(column.key for column in _COLUMNS))
                if "groups" in fields:
                    fields["groups"] = groups_in(tuple(fields["groups"]))
                command = AddRecipe.parse(fields)
                cook = game.character(command.cook)
                key = Recipe(name=command.name, cook=cook.id, bonus="", groups=[]).key
                record.check_unique(seen, key)
                old = game.table(Recipe).keyed(key)
                if old and _is_the_same(game, command, old):
                    yield unchanged(record, old.name)
                    continue
                changes.append((record, command, old))
                # All that are replaced go first, so that none takes up another's slot.
                if old:
                    game.remove(old)
        for record, command, old in changes:
            with batch.blame(record):
                new = _row(game, game.add(command.check(game)[1]))
                if old:
                    yield compared(record, old.name, _COLUMNS, _row(game, old), new)
                else:
                    details = "{cook}: {groups} gives {bonus}".format(**new)
                    yield added(record, command.name, details)


def _is_the_same(game: Game, command: AddRecipe, recipe: Recipe) -> bool:
    rules = game.rules
    return (
        pick(command.bonus, rules.bonuses, "Recipe Bonus") == recipe.bonus
        and Counter(groups_named(rules, command.groups)) == Counter(recipe.groups)
        and (rules.race_named(command.race) if command.race else None) == recipe.race
    )


def _row(game: Game, recipe: Recipe) -> dict[str, str | None]:
    shown = card(game, recipe)
    return {
        "cook": shown.cook,
        "bonus": shown.bonus_name,
        "groups": shown.listed,
        "race": shown.race,
    }
