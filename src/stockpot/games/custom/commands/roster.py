"""The result of a change to some characters."""

from collections.abc import Iterable
from typing import Self

from stockpot.core.command import Outcome
from stockpot.present.blocks import Blocks

from .. import wording
from ..rules.game import Game
from ..rules.rows import Character
from ..rules.views import CharacterView, character_view


class Roster(Outcome):
    """Where the characters that a change touched now stand."""

    characters: list[CharacterView]

    @classmethod
    def of(cls, game: Game, summary: str, notes: list[str], who: Iterable[Character]) -> Self:
        characters = [character_view(game, game.party[each.id]) for each in who]
        return cls(summary=summary, notes=notes, characters=characters)

    def blocks(self) -> Blocks:
        yield from super().blocks()
        yield from wording.characters(self.characters)
