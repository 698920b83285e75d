"""What to cook."""

from stockpot.core.commands import plan as core

from ..planner.results import Plans
from ..rules.game import Game
from .goals import Goals


class PlanMeal(core.PlanMeal[Game], Goals):
    """Find the best meal for each number of portions, from the pantry as it is.

    A plan's expected worth is its chance times what it adds to the goal, against not eating it.
    Every plan feeds whoever is Hungry, Starving or at 0, if any can. Anyone else who has no room
    for a meal sits it out.
    """

    example = {"maximize": "force", "healthy": True}

    def run(self, game: Game) -> Plans:
        found = self.plan(game, self.cook, self.top)
        assert isinstance(found, Plans)
        reason = game.cannot_use_kit()
        return found.but(notes=[reason, *found.notes]) if reason else found
