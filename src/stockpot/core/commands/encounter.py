"""When an encounter may start, be joined and go on. What that does is each game's own."""

from typing import Annotated, Any

from stockpot.core import kitchen, topics
from stockpot.core.command import Change, G
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask, WhoAll
from stockpot.core.game import END_FIRST, AnyGame, C, Game
from stockpot.core.phrases import Cmd, Fix
from stockpot.core.values import Many, Name
from stockpot.core.words import count, listing


def check_running(game: AnyGame) -> None:
    if not game.scene.round:
        raise Refusal(
            "No encounter is running.", Fix("Begin one with ", Cmd("encounter start"), ".")
        )


class EncounterChange(Change[G]):
    """A step in an encounter. Unless it says otherwise, one must be running."""

    about = topics.ENCOUNTER
    audience = "table"

    def check(self, game: G) -> Any:
        check_running(game)


class Start(EncounterChange[G]):
    path = "encounter start"
    title = "Start encounter"

    who: WhoAll = []

    def check(self, game: G) -> list[Any]:
        if game.scene.round:
            join = Fix("Enter it with ", Cmd("encounter join"), ".")
            raise Refusal("An encounter is already running.", join, END_FIRST)
        return game.named_or_everyone(self.who)


class Join(EncounterChange[G]):
    path = "encounter join"
    title = "Join encounter"
    players = True

    who: Annotated[
        Many[Name], Ask("Who joins.", "party", positional=True, own=True, label="Who joins")
    ]

    def check(self, game: G) -> list[Any]:
        check_running(game)
        if not self.who:
            raise Refusal("Name who joins.")
        joining = game.named_or_everyone(self.who)
        if already := [character.name for character in joining if character.fighting]:
            raise Refusal(f"Already in the encounter: {listing(already)}.")
        return joining


class Round(EncounterChange[G]):
    path = "encounter round"
    title = "Next round"


class End(EncounterChange[G]):
    path = "encounter end"
    title = "End encounter"

    def close(self, game: G) -> str:
        """Stop counting rounds. Returns the summary."""
        rounds = count(game.scene.round, "round")
        set_round(game, 0)
        return f"The encounter ends after {rounds}."


def fighters(game: Game[Any, C, Any, Any]) -> list[C]:
    return [character for character in game.party if character.fighting]


def set_round(game: AnyGame, number: int) -> None:
    if number and not game.scene.round:
        kitchen.reveal_tasted(game)
    game.put(game.scene.but(round=number))
