"""What a pot would give each eater, before anything is spent."""

from typing import Any

from stockpot.core import clock, kitchen
from stockpot.core.commands import preview as core
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ingredients
from stockpot.core.words import duration, listing
from stockpot.present.blocks import Blocks, Heading, Paragraph

from .. import wording
from ..rules.checks import PendingCheck
from ..rules.formulas.functions import shown
from ..rules.game import Game
from ..rules.meal import Dish, portions_of
from ..rules.simulation import party_after
from ..rules.views import CharacterView
from .options import Eaters, Orders


class Forecast(core.Forecast):
    recipes: list[str]
    working: str
    """How the target comes about."""
    bonus_working: str
    cost: dict[str, int]
    """All that it uses up, with the portions named."""
    minutes: int
    by_the_serving: bool
    """Whether it is only for those whom it is cooked for."""
    chosen: dict[int, dict[str, str]]
    """The choices in force, defaults too: each eater's by their id, and the cook's under 0."""
    characters: list[CharacterView]
    outcome_totals: list[dict[int, float]] = []
    """For each of the outcomes, the chance of reaching it with each total."""

    def totals_by_outcome(self) -> list[dict[int, float]]:
        return self.outcome_totals

    def blocks(self) -> Blocks:
        yield Heading(self.name)
        if self.target is not None:
            yield from self.odds_blocks(self.working)
        if self.bonus_working:
            yield Paragraph(f"{self.bonus_working}.", "quiet")
        takes = [f"{number}x {name}" for name, number in self.cost.items()]
        if takes := takes + [duration(self.minutes)] * bool(self.minutes):
            yield Paragraph(f"It takes {listing(takes)}.")
        yield from self.hint_blocks()
        yield from wording.characters([who for who in self.characters if not who.away])


def _odds(check: PendingCheck | None) -> dict[str, Any]:
    blank: dict[str, Any] = {"roll": None, "distribution": {}, "working": "", "bonus_working": ""}
    if check is None:
        certain = core.Prospect(name="Success", success=True, chance=1, exact_chance="1")
        return blank | {"target": None, "chance": 1, "exact_chance": "1", "outcomes": [certain]}
    if not check.ways:
        unknown = {"chance": None, "exact_chance": None}
        return blank | unknown | {"target": check.target, "working": check.working}
    rule, rolls = check.rule, sum(check.ways.values())
    outcomes = [
        (each.name, rule.succeeds(each), chance)
        for each, chance in zip(rule.outcomes, check.chances, strict=True)
    ]
    said = {"roll": check.roll, "working": check.working, "bonus_working": check.bonus_working}
    totals: list[dict[int, float]] = [{} for _ in outcomes]
    for (place, total, _), number in check.ways.items():
        totals[place][total] = totals[place].get(total, 0) + number / rolls
    return core.chances(check.odds, check.target, outcomes) | said | {"outcome_totals": totals}


def _chosen(game: Game, dish: Dish) -> dict[int, dict[str, str]]:
    facts = dish.context.facts
    made = {0: facts.values} | {eater.id: eater.values for eater in facts.eaters}
    return {
        who: {key: shown(values[key]) for key in game.rules.choices if key in values}
        for who, values in made.items()
    }


def forecast(game: Game, dish: Dish) -> Forecast:
    characters, notes = party_after(game, dish)
    return Forecast(
        **_odds(dish.check),
        name=dish.name,
        cook=dish.order.cook.name,
        recipes=[game.rules.recipes[key].name for key in dish.recipes],
        cost=dish.whole_cost,
        minutes=dish.minutes,
        by_the_serving=dish.is_by_the_serving,
        chosen=_chosen(game, dish),
        characters=characters,
        notes=[*core.secrecy_notes(dish.order.portions), *notes],
    )


class Preview(core.Preview[Game], Orders):
    """Show a pot's odds and cost, and where each eater would stand after a plain success."""

    example = {"ingredients": ["Heart", "Eye"]}

    ingredients: Ingredients = []
    eaters: Eaters = []

    def previewed(self, game: Game) -> Dish:
        names, cooks = self.names(game, self.ingredients), kitchen.possible_cooks(game, self.cook)
        return self.dish(game, cooks, portions_of(game, names), self.eaters)

    def run(self, game: Game) -> Forecast:
        with clock.as_cooking_starts(game, alongside=self.alongside):
            result = forecast(game, dish := self.previewed(game))
        try:
            dish.pay(game.fork())
        except Refusal as refusal:
            return result.but(notes=[refusal.message, *result.notes])
        return result
