"""Putting a Meal on the table."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

from stockpot.core import clock, kitchen, pot
from stockpot.core.commands import cooking as core
from stockpot.core.fields import Ask, Choice
from stockpot.core.pot import Portion
from stockpot.core.values import Many, Name, Text
from stockpot.present.blocks import Blocks, Paragraph, glossary

from .. import wording
from ..rules import check, cooking, meal
from ..rules.game import Game
from ..rules.recipe import is_local
from ..rules.rows import Character, Contents
from .goals import Goals


def _bonus_choices(game: Game) -> list[Choice]:
    bonuses, races = game.rules.bonuses.values(), game.choices("races")
    plain = [(bonus.name, bonus.name) for bonus in bonuses if not is_local(bonus)]
    local = filter(is_local, bonuses)
    return plain + [(f"{b.name}:{race}", f"{b.name} for {race}") for b in local for race in races]


Chosen = Annotated[
    Name | None, Ask("Simplicity's chosen ingredient. Default: the first named.", "pantry")
]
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


def cook_of(game: Game, named: str | None, portions: Sequence[Portion]) -> Character:
    """The one named, else the best roller, unless another's recipe makes more of this pot.

    The pot is judged as players know it, so that who cooks gives no secret away.
    """
    usual, known = kitchen.choose_cook(game, named), [p.as_known() for p in portions]
    others = (cook for cook in kitchen.possible_cooks(game, named) if cook.id != usual.id)
    rivals = [cook for cook in others if meal.applying(game.rules, known, game.recipes(cook))]
    if not rivals:
        return usual
    from ..planner.cooks import best_cook

    return best_cook(game, [usual, *rivals], known)


class Cooked(core.Cooked):
    contents: Contents | None
    """As players know them."""
    meanings: dict[str, str] = {}
    """What their Recipe Bonuses and qualities do."""

    def blocks(self) -> Blocks:
        yield from self.check_blocks()
        if self.contents:
            yield from wording.contents(self.contents)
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
