"""The options of `plan` and `cook --best`. The planner itself loads only when it is asked."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from stockpot.core.commands import plan as core
from stockpot.core.fields import Ask
from stockpot.core.phrases import Opt, Phrase
from stockpot.core.planning import PlanRequest
from stockpot.core.words import count

from ..rules.game import Game

if TYPE_CHECKING:
    from stockpot.core.plans import Plans


class Goals(core.Goals[Game]):
    healthy: Annotated[bool, Ask("Only meals of positive Healthiness.")] = False
    lasting: Annotated[int, Field(ge=0, le=200), Ask("The fewest actions that it lasts.")] = 3
    allow_stuffed: Annotated[bool, Ask("Let everyone eat, even past their Max Fullness.")] = False
    feed_all: Annotated[bool, Ask("Only meals that everyone has room for.")] = False

    def looser(self, game: Game) -> Iterator[tuple[str, dict[str, Any]]]:
        yield from super().looser(game)
        aim = self.aim(game)
        if self.healthy or (aim.preset and aim.preset.healthy):
            yield "positive Healthiness", {"healthy": False, "goal": None}
        if self.lasting > 1:
            lasts = f"the need to last {count(self.lasting, 'action')} ("
            yield Phrase(lasts, Opt("lasting"), ")"), {"lasting": 1}
        if self.feed_all:
            yield Phrase(Opt("feed-all")), {"feed_all": False}
        if not self.allow_stuffed:
            yield Phrase("the need for room (", Opt("allow-stuffed"), ")"), {"allow_stuffed": True}

    def answer(self, game: Game, request: PlanRequest, cook: str | None) -> "Plans":
        found = super().answer(game, request, cook)
        if not any(stock.ingredient.save_dc for stock in request.stocks):
            return found
        note = "The search does not count the action that a save takes, so a better meal may exist."
        return found.but(exact=False, notes=[*found.notes, note])

    def search(self, game: Game, request: PlanRequest) -> "Plans":
        from ..planner.answers import best_meals
        from ..planner.search import Needs

        healthy = self.healthy or bool(request.goal.preset and request.goal.preset.healthy)
        # Nothing that a meal gives lasts at Heartiness 0, so there is no planning for less than 1.
        lasting = max(1, self.lasting)
        fed = game.everyone() if self.feed_all else []
        return best_meals(game, request, Needs(healthy, lasting, self.allow_stuffed, fed))
