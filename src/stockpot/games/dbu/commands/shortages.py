"""The recipes that the pantry is a portion or two short of."""

from collections import Counter
from collections.abc import Iterator, Sequence

from stockpot.core.commands import shortages as core
from stockpot.core.words import listing, run_on

from ..rules.game import Game
from ..rules.pack import Ingredient, Pack
from ..rules.recipe import missing
from ..rules.rows import Recipe

Slot = tuple[str, int]
"""A Food Group, and the least grade that will do."""


def _lacking(rules: Pack, recipe: Recipe, shelf: Sequence[Ingredient]) -> list[Slot]:
    bonus = rules.bonuses[recipe.bonus]
    usable = [each for each in shelf if each.grade <= (bonus.no_grade_above or each.grade)]
    slots = [(group, 1) for group in missing(recipe, usable)]
    least = bonus.some_grade_of or 1
    listed_only = rules.house_rules.exact_recipes
    fine = (each for each in usable if each.grade >= least)
    if any(not listed_only or {i.group, i.versatile_as} & set(recipe.groups) for i in fine):
        return slots
    return [(slots[0][0] if slots else recipe.groups[0], least), *slots[1:]]


def _want(game: Game, slot: Slot, portions: int, most: int | None) -> core.Want:
    group, least = slot
    # The catalogue is the game master's to browse. Players are reminded of what they have had.
    known = game.known_ingredients() if game.actor.is_gm else game.pantry
    suited = [
        stock.name
        for stock in known
        if stock.ingredient.group == group
        and least <= stock.ingredient.grade <= (most or stock.ingredient.grade)
        and not game.is_reserved(stock)
    ]
    grade = f" of grade {least} or more" * (least > 1) + f" of no grade above {most}" * bool(most)
    return core.Want(
        name=game.rules.groups[group].name + grade,
        portions=portions,
        where=f"such as {listing(suited[:3], 'or')}" if suited else "",
    )


class Short(core.Short[Game]):
    """List the recipes that are one or two portions away: what to get, and what each gives.

    Reserved stock is left out, as it is from plans.
    """

    def shortages(self, game: Game) -> Iterator[core.Shortage]:
        rules, longest = game.rules, game.rules.numbers.max_ranks
        shelf = [
            stock.ingredient
            for stock in game.shelf()
            if not game.is_reserved(stock)
            for _ in range(longest if game.unlimited else min(stock.uses, longest))
        ]
        for cook in game.everyone():
            for recipe in game.recipes(cook):
                bonus, lacking = rules.bonuses[recipe.bonus], _lacking(rules, recipe, shelf)
                race = f" for {rules.race(recipe.race).name}" if recipe.race else ""
                gives = run_on(effect.says(rules) for effect in bonus.effects)
                yield core.Shortage(
                    name=recipe.name,
                    cook=cook.name,
                    missing=[
                        _want(game, slot, portions, bonus.no_grade_above)
                        for slot, portions in Counter(lacking).items()
                    ],
                    gives=f"{bonus.name}{race}: {gives}",
                )
