"""The options of `plan` and `cook --best`. The planner itself loads only when it is asked."""

from collections.abc import Sequence
from fractions import Fraction

from stockpot.core.commands import plan as core

from ..rules.game import Game
from ..rules.rows import Character


class Goals(core.Goals[Game]):
    def one_point_of(self, stat: str) -> Fraction:
        """Whoever asks for the most of Ki cost means the most saved."""
        return Fraction(-1 if stat == "ki_cost" else 1)

    def search(self, game: Game, cooks: Sequence[Character], top: int) -> core.Plans:
        from ..planner.answers import best_meals

        return best_meals(game, self.request(game, cooks, top))
