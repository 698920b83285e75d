"""Correcting timers and runs by hand."""

from typing import Annotated

from stockpot.core.commands import party
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask, Choice
from stockpot.core.lookup import known_or_new, match
from stockpot.core.pack import names_in
from stockpot.core.phrases import Cmd, Fix, Opt, see
from stockpot.core.values import Bonus, Count, Name, Score, Text

from ..rules import eating
from ..rules.game import Game
from ..rules.pack import STUFFED, Pack
from ..rules.rows import Character
from ..rules.totals import standing
from .party import ReadBack


def _in_force(game: Game) -> list[Choice]:
    names = dict.fromkeys(course.meal for who in game.party for course in who.courses)
    return [(name, name) for name in names]


def _time_status(rules: Pack, character: Character, typed: str, left: int) -> Character:
    slug, status = rules.status(known_or_new(typed, names_in(rules.statuses), "status") or typed)
    if slug == STUFFED:
        if not character.excess or not left:
            raise Refusal(
                "Stuffed follows Fullness.",
                Fix("Begin or end it with ", Cmd("party set", option="fullness"), "."),
            )
        return character.but(stuffed_for=left)
    held = character.statuses.get(slug)
    cleared = character.but(statuses={k: v for k, v in character.statuses.items() if k != slug})
    return eating.give_status(cleared, slug, held.status if held else status, left)


def _time_meal(character: Character, typed: str, left: int) -> Character:
    courses = list(character.courses)
    newest_first = {n: [courses[n].meal] for n in reversed(range(len(courses)))}
    index = match(typed, newest_first, f"meal in force for {character.name}", see("status"))
    courses[index : index + 1] = [courses[index].but(left=left)] if left else []
    return character.but(courses=courses)


class Correct(party.Correct[Game]):
    """Correct a timer, give or end a status, or correct a run of meals."""

    example = {"who": "Wren", "status": "healthy", "left": 3}

    status: Annotated[Name | None, Ask("A status to time.", "statuses", free=True)] = None
    meal: Annotated[Text | None, Ask("A meal in force to time.", picker=_in_force)] = None
    left: Annotated[Count | None, Ask("Actions left. 0 ends it.")] = None
    meal_run: Annotated[
        Bonus | None, Ask("Healthy meals in a row, or unhealthy ones if negative.", flag="run")
    ] = None
    empty_actions: Annotated[
        Score | None, Ask("Actions begun at Fullness 0, which bring Hungry and Starving.")
    ] = None

    @classmethod
    def current(cls, game: Game, subject: str) -> dict[str, int]:
        character = game.character(subject)
        return {"meal_run": character.run, "empty_actions": character.empty_actions}

    def check(self, game: Game) -> Character:
        character = game.character(self.who)
        if bool(self.status or self.meal) != (self.left is not None):
            raise Refusal(
                "Give ", Opt("left"), " together with ", Opt("status"), " or ", Opt("meal"), "."
            )
        if not self.given("left", "meal_run", "empty_actions"):
            fix = Fix("Give a change, such as ", Opt("status"), " with ", Opt("left"), ".")
            raise Refusal("Nothing to correct.", fix)
        if self.empty_actions and character.fullness:
            raise Refusal(
                f"{character.name}'s Fullness is not 0.",
                Fix("Set that first with ", Cmd("party set"), "."),
            )
        if self.status:
            character = _time_status(game.rules, character, self.status, self.left or 0)
        if self.meal:
            character = _time_meal(character, self.meal, self.left or 0)
        run = character.run if self.meal_run is None else self.meal_run
        return character.but(run=run, **self.given("empty_actions"))

    def run(self, game: Game) -> ReadBack:
        character = game.put(self.check(game))
        summary = f"Corrected {character.name}'s timers."
        return ReadBack(summary=summary, character=standing(game.rules, character))
