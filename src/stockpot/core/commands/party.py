"""Who is in the party, and who is here tonight."""

from collections.abc import Sequence
from typing import Annotated, Any

from stockpot.core import topics
from stockpot.core.command import Change, G, Outcome, Query
from stockpot.core.commands.character import CharacterChange
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask, Rename, Role, Who, params
from stockpot.core.game import END_FIRST, AnyGame
from stockpot.core.phrases import Cmd, Fix
from stockpot.core.rows import Character
from stockpot.core.values import Name


def check_name_is_free(game: AnyGame, name: str, owner: int | None = None) -> None:
    if (other := game.party.named(name)) and other.id != owner:
        raise Refusal(
            f"{other.name} is already in the party.",
            Fix("Choose another name, or use ", Cmd("party set"), "."),
        )


class AddCharacter(Change[G]):
    path = "party add"
    title = "Add character"
    about = topics.PARTY

    name: Annotated[Name, Ask("The character's name.", positional=True)]


class SetCharacter(Change[G]):
    """Change a character's sheet, or correct a number that Stockpot tracks."""

    path = "party set"
    title = "Edit character"
    about = topics.PARTY
    correction = True

    name: Annotated[Name, Ask("The character.", "party", positional=True, own=True, role="subject")]
    rename: Rename = None

    def renamed(self, game: G, character: Character) -> dict[str, Any]:
        """The change of name, if there is one."""
        if self.rename is None:
            return {}
        check_name_is_free(game, self.rename, character.id)
        return {"name": self.rename}

    def summary(self, character: Character, **instead: object) -> str:
        """What it changed, for the log, under the name that the character had."""
        given = self.model_dump(exclude_defaults=True, exclude={"name"}) | instead
        roles = {param.name: param.ask.role for param in params(type(self))}
        changes = (_change(f, roles.get(f, ""), value) for f, value in given.items() if value != [])
        return f"{character.name}: {'; '.join(changes) or 'no change'}."


def _change(field: str, role: Role, value: object) -> str:
    label = {"rename": "now called", "clear": "cleared"}.get(role, field.replace("_", " ").title())
    if isinstance(value, bool):
        return label if value else f"not {label}"
    return f"{label} {', '.join(value) if isinstance(value, list) else value}"


class ListParty(Query[G]):
    """List the party's sheets."""

    path = "party list"
    about = topics.PARTY


class Adjust(CharacterChange[G]):
    path = "adjust"
    title = "Damage or heal"


class Correct(Change[G]):
    path = "correct"
    title = "Correct counters and timers"
    audience = "summary"
    correction = True

    who: Annotated[
        Name,
        Ask(
            "The character.", "party", positional=True, own=True, role="subject", label="Character"
        ),
    ]


def _out_of_combat(game: AnyGame, name: str) -> Character:
    character: Character = game.character(name)
    if character.fighting:
        raise Refusal(f"{character.name} is in the encounter.", END_FIRST)
    return character


class _Attendance(CharacterChange):
    def told_to_others(self, outcome: Outcome, named: Sequence[str]) -> str:
        return outcome.summary


class Away(_Attendance):
    """Mark a character absent: "everyone" leaves them out until they are back."""

    path = "party away"
    title = "Mark away"
    about = topics.PARTY
    example = {"who": "Mina"}

    def check(self, game: AnyGame) -> Character:
        character = _out_of_combat(game, self.who)
        if character.away:
            raise Refusal(
                f"{character.name} is already away.",
                Fix("Bring them in with ", Cmd("party back"), "."),
            )
        return character

    def run(self, game: AnyGame) -> Outcome:
        return Outcome(summary=f"{game.put(self.check(game).but(away=True)).name} is away.")


class Back(_Attendance):
    """Bring an absent character back."""

    path = "party back"
    title = "Bring back"
    about = topics.PARTY
    example = {"who": "Mina"}

    def check(self, game: AnyGame) -> Character:
        character: Character = game.character(self.who)
        if not character.away:
            raise Refusal(f"{character.name} is already here.")
        return character

    def run(self, game: AnyGame) -> Outcome:
        return Outcome(summary=f"{game.put(self.check(game).but(away=False)).name} is back.")


class RemoveCharacter(Change):
    """Take a character out of the party for good."""

    path = "party remove"
    title = "Remove from party"
    about = topics.PARTY
    example = {"who": "Mina"}

    who: Who

    def check(self, game: AnyGame) -> Character:
        return _out_of_combat(game, self.who)

    def run(self, game: AnyGame) -> Outcome:
        character = self.check(game)
        game.forget(character)
        return Outcome(summary=f"{character.name} leaves the party.")
