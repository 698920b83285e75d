"""The options of `plan` and `cook --best`. The planner itself loads only when it is asked."""

from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import Field

from stockpot.core.commands import plan as core
from stockpot.core.fields import Ask
from stockpot.core.phrases import Fix, Opt, Phrase
from stockpot.core.planning import PlanRequest, Question

from ..rules.game import Game

if TYPE_CHECKING:
    from stockpot.core.plans import Plans

MOST_POTS = 8
"""Each further pot can double the outcomes that a rest must weigh."""


class PotGoals(core.Goals[Game]):
    """For a single pot."""

    _bounds: Any = None

    def sharing_work(self, game: Game) -> Self:
        """The same question, whose searches of this game share what they work out."""
        from ..planner.bounds import Bounds

        asked = self.but()
        asked._bounds = Bounds.of(game, self.request(game, [], 1))
        return asked

    def one_point_of(self, stat: str) -> Fraction:
        """Whoever asks for the most of Ki cost means the most saved."""
        return Fraction(-1 if stat == "ki_cost" else 1)

    def pots(self, game: Game) -> int:
        """How many there is time for."""
        return 1

    def search(self, game: Game, request: PlanRequest) -> "Plans":
        from ..planner.answers import best_meals

        return best_meals(game, request, self.pots(game), self._bounds)


class Goals(PotGoals):
    hours: Annotated[
        int, Field(ge=1, le=MOST_POTS), Ask("The hours of rest left, to plan them all.")
    ] = 1

    def later(self) -> Question | None:
        return {"hours": self.hours - 1} if self.hours > 1 else None

    def pots(self, game: Game) -> int:
        minutes = game.rules.numbers.cooking_minutes or 1
        return 1 if self.hours == 1 else max(1, min(MOST_POTS, self.hours * 60 // minutes))

    def answer(self, game: Game, request: PlanRequest, cook: str | None) -> "Plans":
        """Only a single pot is proven to be the best."""
        found = super().answer(game, request, cook)
        if self.pots(game) == 1:
            return found
        then = Fix("For the next pot, give ", Opt("hours"), f" {self.hours - 1}.")
        note = Phrase(
            f"This is the first pot of {self.hours} hours, and is weighed with the rest.", then
        )
        return found.but(exact=False, notes=[*found.notes, note])

    def for_one_pot(self, game: Game) -> Self:
        return self if self.pots(game) == 1 else self.but(hours=1)
