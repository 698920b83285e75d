"""The table and the clock."""

from functools import partial
from typing import Annotated

from stockpot.core import kitchen, topics, words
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
        now = game.put(game.scene.but(clock=game.scene.clock + self.minutes)).clock
        return Outcome(summary=f"{words.count(self.minutes, 'minute')} later: {words.clock(now)}.")


class SetClock(Change):
    """Correct the game clock or the encounter's round. Nothing recovers or ticks."""

    path = "clock set"
    title = "Set the clock"
    about = topics.CLOCK
    example = {"minutes": 120}
    correction = True
    minutes: Annotated[Count | None, Ask("Minutes since the campaign began.")] = None
    round: Annotated[Positive | None, Ask("The round of the running encounter.")] = None

    def check(self, game: AnyGame) -> None:
        if self.minutes is None and self.round is None:
            raise Refusal("Give ", Opt("minutes"), " or ", Opt("round"), ".")
        if self.round:
            check_running(game)

    def run(self, game: AnyGame) -> Outcome:
        self.check(game)
        scene = game.scene
        clock = scene.clock if self.minutes is None else self.minutes
        scene = game.put(scene.but(clock=clock, round=self.round or scene.round))
        in_round = f", round {scene.round}" if scene.round else ""
        return Outcome(summary=f"It is now {words.clock(clock)}{in_round}.")
