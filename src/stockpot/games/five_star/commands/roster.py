"""The result of a change to several characters."""

from stockpot.core.command import Outcome
from stockpot.present.blocks import Blocks

from .. import wording
from ..rules.totals import Standing


class Roster(Outcome):
    """Where the characters that a change touched now stand."""

    characters: list[Standing]

    def blocks(self) -> Blocks:
        yield from super().blocks()
        yield from wording.characters(self.characters)
