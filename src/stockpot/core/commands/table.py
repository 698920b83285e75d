"""The table and the clock."""

from functools import partial
from typing import Annotated

from stockpot.core import clock, kitchen, topics, words
from stockpot.core.command import Change, Outcome
from stockpot.core.commands.encounter import check_running
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask, MealName
from stockpot.core.game import AnyGame
from stockpot.core.phrases import Opt
from stockpot.core.rows import Meal
from stockpot.core.values import Count, Positive


class Discard(Change):
    """Throw a meal away: the newest that someone here has yet to eat."""

    path = "discard"
    title = "Throw out"
    audience = "table"
    players = True
    meal: MealName = None

    def check(self, game: AnyGame) -> Meal:
        meal: Meal = kitchen.find_meal(game, self.meal, partial(kitchen.yet_to_eat, game))
        return meal

    def run(self, game: AnyGame) -> Outcome:
        meal = self.check(game)
        game.remove(meal)
        return Outcome(summary=f"Threw out {meal.name}.")


class Wait(Change):
    """Move the game clock on."""

    path = "wait"
    audience = "summary"
    example = {"minutes": 30}

    minutes: Annotated[Count, Ask("How many minutes pass.", positional=True)]

    def run(self, game: AnyGame) -> Outcome:
        notes = clock.move(game, self.minutes)
        summary = f"{words.count(self.minutes, 'minute')} later: {words.clock(game.scene.clock)}."
        return Outcome(summary=summary, notes=notes)


class SetClock(Change):
    """Correct the game clock or the encounter's round. Nothing recovers or ticks.

    Stock and meals age when the clock is set forward, and keep their age when it is set back.
    """

    path = "clock set"
    title = "Set the clock"
    about = topics.CLOCK
    example = {"minutes": 120}
    correction = True
    minutes: Annotated[Count | None, Ask("Minutes since the campaign began.")] = None
    round: Annotated[Positive | None, Ask("The round of the running encounter.")] = None

    @classmethod
    def current(cls, game: AnyGame, subject: str) -> dict[str, int | None]:
        return {"minutes": game.scene.clock, "round": game.scene.round or None}

    def check(self, game: AnyGame) -> None:
        if self.minutes is None and self.round is None:
            raise Refusal("Give ", Opt("minutes"), " or ", Opt("round"), ".")
        if self.round:
            check_running(game)

    def run(self, game: AnyGame) -> Outcome:
        self.check(game)
        notes = [] if self.minutes is None else clock.move(game, self.minutes - game.scene.clock)
        scene = game.put(game.scene.but(round=self.round or game.scene.round))
        in_round = f", round {scene.round}" if scene.round else ""
        return Outcome(summary=f"It is now {words.clock(scene.clock)}{in_round}.", notes=notes)
