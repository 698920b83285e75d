"""The table and the clock."""

from functools import partial
from typing import Annotated

from stockpot.core import clock, kitchen, topics, words
from stockpot.core.command import Change, Outcome
from stockpot.core.commands.encounter import check_running
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask, MealName
from stockpot.core.game import AnyGame
from stockpot.core.phrases import Opt, all_of, not_both
from stockpot.core.rows import Meal
from stockpot.core.times import Duration, TimeOfDay, minutes_into_day, read_duration
from stockpot.core.values import Count, Positive
from stockpot.core.words import DAY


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
    example = {"minutes": "2h30m"}

    minutes: Annotated[
        Duration,
        Ask(
            "How long: minutes, or such as 45m, 2h30m or 3d.",
            positional=True,
            flag="duration",
            label="How long",
            hint="Minutes, or such as 45m, 2h30m or 3d.",
            reader=read_duration,
        ),
    ]

    def run(self, game: AnyGame) -> Outcome:
        notes = clock.move(game, self.minutes)
        passed = words.duration(self.minutes)
        return Outcome(summary=f"{passed} later: {words.clock(game.scene.clock)}.", notes=notes)


class SetClock(Change):
    """Correct the game clock or the encounter's round. Nothing recovers or ticks.

    Stock and meals age when the clock is set forward, and keep their age when it is set back.
    """

    path = "clock set"
    title = "Set the clock"
    about = topics.CLOCK
    example = {"day": 3, "time": "18:30"}
    correction = True
    day: Annotated[Positive | None, Ask("The day. The campaign began on day 1.")] = None
    time: Annotated[TimeOfDay | None, Ask("The time of day, such as 18:30 or 6:30pm.")] = None
    minutes: Annotated[Count | None, Ask("Minutes since the campaign began.", advanced=True)] = None
    round: Annotated[Positive | None, Ask("The round of the running encounter.")] = None

    @classmethod
    def current(cls, game: AnyGame, subject: str) -> dict[str, object]:
        now = game.scene.clock
        day, time = words.day(now), words.time_of_day(now)
        return {"day": day, "time": time, "round": game.scene.round or None}

    def check(self, game: AnyGame) -> int:
        """What the clock is to show, in minutes."""
        if not self.given("day", "time", "minutes", "round"):
            raise Refusal("Give ", all_of(map(Opt, ("day", "time", "round")), "or"), ".")
        if self.round:
            check_running(game)
        if self.minutes is not None:
            if given := self.given("day", "time"):
                raise Refusal(not_both("minutes", next(iter(given))))
            return self.minutes
        days, time = divmod(game.scene.clock, DAY)
        days = self.day - 1 if self.day else days
        return days * DAY + (minutes_into_day(self.time) if self.time else time)

    def run(self, game: AnyGame) -> Outcome:
        notes = clock.move(game, self.check(game) - game.scene.clock)
        scene = game.put(game.scene.but(round=self.round or game.scene.round))
        in_round = f", round {scene.round}" if scene.round else ""
        return Outcome(summary=f"It is now {words.clock(scene.clock)}{in_round}.", notes=notes)
