"""Who cooks a pot, and which ingredient they choose, for `preview` and `cook` alike."""

from collections.abc import Sequence
from typing import Annotated

from stockpot.core import kitchen
from stockpot.core.fields import Ask
from stockpot.core.pot import Portion
from stockpot.core.values import Name

from ..rules import meal
from ..rules.game import Game
from ..rules.rows import Character

Chosen = Annotated[
    Name | None, Ask("Simplicity's chosen ingredient. Default: the first named.", "pantry")
]


def cook_of(game: Game, named: str | None, portions: Sequence[Portion]) -> Character:
    """The one named, else the best roller, unless another's recipe makes more of this pot.

    The pot is judged as players know it, so that who cooks gives no secret away.
    """
    usual, known = kitchen.choose_cook(game, named), [p.as_known() for p in portions]
    others = (cook for cook in kitchen.possible_cooks(game, named) if cook.id != usual.id)
    rivals = [cook for cook in others if meal.applying(game.rules, known, game.recipes(cook))]
    if not rivals:
        return usual
    from ..planner.cooks import best_cook

    return best_cook(game, [usual, *rivals], known)
