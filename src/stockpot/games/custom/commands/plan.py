"""What to cook."""

from stockpot.core.commands import plan as core
from stockpot.core.words import tally

from ..planner.results import Plan, Plans
from ..rules.game import Game
from .cooking import Cook
from .goals import Goals


class PlanMeal(core.PlanMeal[Game], Goals):
    """Find the best meal for each recipe, or else each number of kinds, from the pantry as it is.

    A plan's expected worth is what it adds to the goal against not eating it, summed over every
    outcome by its chance, the harmful ones too.
    """

    example = {"top": 3}

    def run(self, game: Game) -> Plans:
        found = self.plan(game, self.cook, self.top)
        assert isinstance(found, Plans)
        return found.but(plans=[plan.but(command=self._command(plan)) for plan in found.plans])

    def _command(self, plan: Plan) -> str:
        planned = {"cook": plan.cook, "recipe": plan.recipe, "choices": plan.choices}
        given = {"eaters": self.eaters, "inputs": self.inputs}
        return Cook.line({"ingredients": tally(plan.ingredients)} | planned | given)
