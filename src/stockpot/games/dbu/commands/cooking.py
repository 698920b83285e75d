"""Putting a Meal on the table."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

from stockpot.core import clock, kitchen, pot
from stockpot.core.commands import cooking as core
from stockpot.core.fields import Ask, Choice
from stockpot.core.values import Many, Text
from stockpot.present.blocks import Blocks, Paragraph, glossary

from ..meal_blocks import meal_blocks
from ..rules import check, cooking, meal
from ..rules.game import Game
from ..rules.recipe import is_local
from ..rules.rows import Character, Contents
from .cooks import Chosen, cook_of
from .goals import Goals


def _bonus_choices(game: Game) -> list[Choice]:
    bonuses, races = game.rules.bonuses.values(), game.choices("races")
    plain = [(bonus.name, bonus.name) for bonus in bonuses if not is_local(bonus)]
    local = filter(is_local, bonuses)
    return plain + [(f"{b.name}:{race}", f"{b.name} for {race}") for b in local for race in races]


Bonuses = Annotated[
    Many[Text],
    Ask(
        "A Recipe Bonus that it has, such as gym-food or local-recipe:saiyan.",
        "bonuses",
        flag="bonus",
        hint="Each Recipe Bonus that it has.",
        repeats=True,
        picker=_bonus_choices,
    ),
]


class Cooked(core.Cooked):
    contents: Contents | None
    """As players know them."""
    meanings: dict[str, str] = {}
    """What their Recipe Bonuses and qualities do."""

    def blocks(self) -> Blocks:
        yield from self.check_blocks()
        if self.contents:
            yield from meal_blocks(self.contents)
            yield from glossary(self.meanings)
        yield from map(Paragraph, self.notes)


class Cook(core.Cook[Game], Goals):
    """Spend the ingredients and an hour, and make the Cooking check."""

    example = {"ingredients": ["Rice", "Eggs"], "dice": [7]}

    simple: Chosen = None

    def choose_cook(self, game: Game, named: str | None, ingredients: Sequence[str]) -> Character:
        return cook_of(game, named, cooking.chosen_first(pot.fill(game, ingredients), self.simple))

    def check(self, game: Game) -> core.Order[Character]:
        with clock.as_cooking_starts(game, alongside=self.alongside):
            order = self.order(game)
            cooking.chosen_first(pot.fill(game, order.ingredients), self.simple)
        return order

    def run(self, game: Game) -> Cooked:
        rules, (cook, typed, advice, picks, if_ruined) = game.rules, self.check(game)
        with clock.as_cooking_starts(game, alongside=self.alongside):
            portions = cooking.chosen_first(pot.fill(game, typed, spend=True), self.simple)
        made = kitchen.plate(game, cook, portions, partial(meal.resolve, rules, game.recipes(cook)))
        report = self.attempt(game, cook, made, check.target(rules, len(portions)))
        spoiled = self.take_time(game, rules.numbers.cooking_minutes)
        if not report["success"]:
            notes = ["The ingredients are lost, and there is nothing to eat.", *spoiled, *if_ruined]
            return Cooked(**report, notes=notes, meal=None, contents=None)
        made, notes = kitchen.set_on_table(game, made.but(picks=picks))
        if (stocked := game.put(cooking.with_leftovers(rules, cook))).snacks > cook.snacks:
            notes.append(f"{cook.name} keeps leftovers. Snack items: {stocked.snacks}.")
        return Cooked(
            **report,
            notes=spoiled + notes + advice,
            meal=made.id,
            contents=made.as_known().contents,
            meanings=game.explain_meal(made.as_known().contents),
        )


class Serve(core.Serve[Game]):
    """Serve a Meal cooked by someone outside the party. Nothing is spent or rolled."""

    example = {"ingredients": ["Pufferfish", "Rice"], "host": "the innkeeper", "hidden": 14}

    bonuses: Bonuses = []

    def check(self, game: Game) -> Contents:
        portions = pot.imagine(game, self.ingredients)
        recipes = cooking.improvised_recipes(game.rules, portions, self.bonuses)
        return meal.summarise(game.rules, portions, recipes)
