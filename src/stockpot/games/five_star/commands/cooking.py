"""Putting a meal on the table."""

from functools import partial
from typing import Annotated

from stockpot.core import kitchen, pot
from stockpot.core.commands import cooking as core
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask
from stockpot.core.rows import Meal
from stockpot.present.blocks import Blocks, Paragraph

from .. import wording
from ..rules import meal
from ..rules.game import Game
from ..rules.rows import Character, Contents
from ..rules.totals import Plate, plate
from .goals import Goals


class Cooked(core.Cooked):
    plate: Plate
    """As players know it."""

    def blocks(self) -> Blocks:
        yield from self.check_blocks()
        yield from wording.plate(self.plate)
        yield from map(Paragraph, self.notes)


class Cook(core.Cook[Game], Goals):
    """Spend the ingredients and make the Cooking roll. A failure leaves a ruined meal."""

    example = {"ingredients": ["Potato", "Butter"], "total": 11}

    def check(self, game: Game) -> core.Order[Character]:
        if reason := game.cannot_use_kit():
            raise Refusal(reason)
        order = self.order(game)
        meal.check_kinds(game.rules, pot.fill(game, order.ingredients))
        return order

    def run(self, game: Game) -> Cooked:
        rules, (cook, typed, advice, picks, _) = game.rules, self.check(game)
        portions = pot.fill(game, typed, spend=True)
        self.take_time(game, 0)
        made = kitchen.plate(game, cook, portions, partial(meal.resolve, rules, game.dishes()))
        dc = made.contents.dc
        report = self.attempt(game, cook, made, dc)
        made = made.but(picks=picks) if report["success"] else made.but(ruined=True)
        made, notes = kitchen.set_on_table(game, made)
        if made.ruined:
            notes.append(f"It gives no benefit, and whoever eats it saves against DC {dc}.")
        else:
            notes += advice
        return Cooked(
            **report,
            notes=notes + game.changes(cook),
            meal=made.id,
            plate=plate(rules, made.as_known().contents, ruined=made.ruined),
        )


class Serve(core.Serve[Game]):
    """Serve a meal cooked by someone outside the party. Nothing is spent or rolled."""

    example = {"ingredients": ["Potato", "Glowcap"], "host": "the innkeeper", "hidden": 12}

    ruined: Annotated[bool, Ask("Its cook failed, so whoever eats it must save.")] = False

    def dish_up(self, meal: Meal) -> Meal:
        return meal.but(ruined=self.ruined)

    def check(self, game: Game) -> Contents:
        portions = pot.imagine(game, self.ingredients)
        meal.check_kinds(game.rules, portions)
        return meal.summarise(game.rules, portions)
