"""All that the rest of Stockpot knows of this game."""

from collections.abc import Mapping
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from stockpot.core.manifest import Manifest, Pages, Prompts
from stockpot.core.rows import Row
from stockpot.present.blocks import Paragraph

if TYPE_CHECKING:
    from stockpot.core.past import Conversion

    from .rules.game import Game


class _Dbu(Manifest["Game"]):
    switches = {"track-pools": "Hold current Life and Ki too"}

    whom_for = "For the earlier edition: Food Groups, Grades and Meals for the next fight."

    def game_class(self) -> "type[Game]":
        from .rules.game import Game

        return Game

    def api(self) -> ModuleType:
        from . import api

        return api

    def welcome(self, game: "Game") -> list[Paragraph]:
        from .wording import welcome

        return welcome(game.rules)

    def pages(self) -> Pages:
        from .pages import PAGES

        return PAGES

    def prompts(self) -> "Prompts[Game]":
        from .prompts import EatingPrompts

        return EatingPrompts()

    def conversions(self) -> "Mapping[str, Conversion]":
        from .upgrade import CONVERSIONS

        return CONVERSIONS

    def check_row(self, game: "Game", row: Row) -> None:
        from .audit import check

        check(game, row)


DBU = _Dbu("dbu", "Dragon Ball Universe", Path(__file__).parent)
