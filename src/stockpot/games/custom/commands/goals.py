"""The options of `plan` and `cook --best`. The planner itself loads only when it is asked."""

from fractions import Fraction
from itertools import islice
from typing import TYPE_CHECKING

from stockpot.core import pot
from stockpot.core.commands import plan as core
from stockpot.core.errors import Refusal
from stockpot.core.game import AnyGame
from stockpot.core.phrases import Phrase
from stockpot.core.planning import Goal, PlanRequest, supply
from stockpot.core.words import listing, tally

from ..rules import meal
from ..rules.choices import UndecidedError
from ..rules.dependencies import cooking_inputs
from ..rules.game import Game
from ..rules.inputs import read_inputs
from .options import Inputs

if TYPE_CHECKING:
    from stockpot.core.plans import Plans

    from ..planner.results import Plan

_UNSAID = "These could give away what is hidden, so the pot leaves them for you to choose: {}."


class Goals(core.Goals[Game]):
    inputs: Inputs = []

    def aim(self, game: AnyGame) -> Goal:
        """To maximize a meter that is better low means to lower it most."""
        goal = super().aim(game)
        if not self.maximize:
            return goal
        key, weight = next(iter(goal.weights.items()))
        if weight == 1 and key in game.rules.meters and game.rules.meters[key].better == "lower":
            return goal._replace(
                name=f"{goal.name} relief", weights={**goal.weights, key: Fraction(-1)}
            )
        return goal

    def search(self, game: Game, request: PlanRequest) -> "Plans":
        from ..planner.answers import best_meals

        if not game.rules.cooks:
            raise Refusal(f"{game.title} has no cooking.")
        inputs = read_inputs(game, self.inputs, cooking_inputs(game))
        found = best_meals(game, request, inputs)
        return found.but(plans=[self._suggesting(game, plan) for plan in found.plans])

    def obstacle(self, game: Game, request: PlanRequest, named: str | None) -> str:
        """Adds why the smallest pot is refused, which shows any mistake in the system's file."""
        from ..rules.simulation import party_after

        said, least = super().obstacle(game, request, named), game.rules.cooking.least_portions
        if any(self.looser(game)) or game.rules.chooses_recipes or not least.isdecimal():
            return said
        portions = (s.name for s in game.shelf() for _ in range(supply(game, s)))
        names = list(islice(portions, int(least) or 1))
        inputs = read_inputs(game, self.inputs, cooking_inputs(game))
        try:
            order = meal.Order(
                request.cooks[0], pot.fill(game, names), game.everyone(), None, inputs
            )
            party_after(game, meal.resolve(game, order))
        except UndecidedError:
            pass
        except Refusal as refusal:
            return Phrase(said, f" With {listing(tally(names))}: ", refusal.message)
        return said

    def _suggesting(self, game: Game, plan: "Plan") -> "Plan":
        """With details for the shared pot. All see that, so it gets none that a secret decided."""
        from ..rules.shared_pot import details_of

        recipe, choices, advice = plan.recipe, plan.choices, plan.advice
        is_hidden = any(pot.find(game, name).secret is not None for name in plan.ingredients)
        if self._for_shared_pot and game.is_whole and is_hidden:
            is_telling = game.rules.secret_attributes
            unsaid = [recipe, *choices] if recipe and is_telling else choices
            recipe, choices = None if is_telling else recipe, []
            if unsaid:
                advice = [*advice, _UNSAID.format(listing(unsaid, most=len(unsaid)))]
        said = details_of(game, recipe, self.eaters, choices, self.inputs)
        return plan.but(suggestion=plan.suggestion.but(details=said), advice=advice)
