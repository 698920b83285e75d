"""The options of `plan` and `cook --best`. The planner itself loads only when it is asked."""

from fractions import Fraction
from math import inf
from typing import TYPE_CHECKING, Annotated, Self

from pydantic import Field

from stockpot.core.commands import plan as core
from stockpot.core.fields import Ask
from stockpot.core.phrases import Fix, Opt, Phrase
from stockpot.core.planning import PlanRequest
from stockpot.core.plans import Plan, Plans, Pot, Question

from ..rules.game import Game

if TYPE_CHECKING:
    from ..planner.bounds import Bounds

MOST_POTS = 8
"""Each further pot can double the outcomes that a rest must weigh."""


class PotGoals(core.Goals[Game]):
    """For a single pot."""

    _bounds: "Bounds | None" = None

    def sharing_work(self, game: Game) -> Self:
        """The same question, whose searches of this game share what they work out."""
        asked = self.but()
        asked._bounds = self._bounds_for(game, self.request(game, [], 1))
        return asked

    def _bounds_for(self, game: Game, request: PlanRequest) -> "Bounds":
        from ..planner.bounds import Bounds

        return self._bounds or Bounds.of(game, request)

    def one_point_of(self, stat: str) -> Fraction:
        """Whoever asks for the most of Ki cost means the most saved."""
        return Fraction(-1 if stat == "ki_cost" else 1)

    def pots(self, game: Game) -> int:
        """How many there is time for."""
        return 1

    def search(self, game: Game, request: PlanRequest) -> Plans:
        from ..planner.answers import best_meals

        return best_meals(game, request, self._bounds_for(game, request), self.pots(game))


class Goals(PotGoals):
    hours: Annotated[
        int, Field(ge=1, le=MOST_POTS), Ask("The hours of rest left, to plan them all.")
    ] = 1

    def later(self) -> Question | None:
        return {"hours": self.hours - 1} if self.hours > 1 else None

    def pots(self, game: Game) -> int:
        minutes = game.rules.numbers.cooking_minutes or 1
        return 1 if self.hours == 1 else max(1, min(MOST_POTS, self.hours * 60 // minutes))

    def answer(self, game: Game, request: PlanRequest, cook: str | None) -> Plans:
        """Only a single pot is proven to be the best."""
        found = super().answer(game, request, cook)
        if self.pots(game) == 1:
            return found
        then = Fix("For the next pot, give ", Opt("hours"), f" {self.hours - 1}.")
        note = Phrase(
            f"This is the first pot of {self.hours} hours, and is weighed with the rest.", then
        )
        return found.but(exact=False, notes=[*found.notes, note])

    def best_pot(self, game: Game, request: PlanRequest, above: float) -> Pot | None:
        from ..planner.answers import best_pot

        return best_pot(game, request, self._bounds_for(game, request), above)

    def baseline(self, game: Game, request: PlanRequest, best: Plan) -> tuple[str, float]:
        """A rest is too long to plan twice, so single pots are compared."""
        if self.pots(game) > 1 and (single := self.best_pot(game, request, -inf)):
            return "single pot", single.expected
        return super().baseline(game, request, best)
