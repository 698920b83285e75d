"""Who should cook a given pot, where someone's recipe fits it."""

from collections.abc import Sequence
from fractions import Fraction

from stockpot.core.planning import Goal
from stockpot.core.pot import Portion

from ..rules import check, meal
from ..rules.game import Game
from ..rules.rows import Character
from .worth import Worth


def best_cook(game: Game, cooks: Sequence[Character], pot: Sequence[Portion]) -> Character:
    """The one whose Meal has the highest expected all-round worth. The first wins a tie."""
    rules = game.rules
    worth = Worth(rules, Goal.of(next(iter(rules.presets.values()))))

    def expected(cook: Character) -> Fraction:
        name, contents = meal.resolve(rules, game.recipes(cook), pot)
        gain = sum(worth.best_serving(eater, name, contents).worth for eater in game.everyone())
        return game.cooking_odds(cook).at_least(check.target(rules, len(pot))) * gain

    return max(cooks, key=expected)
