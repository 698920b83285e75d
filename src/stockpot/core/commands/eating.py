"""What `eat` has in common in every game."""

from collections.abc import Sequence

from stockpot.core import topics
from stockpot.core.command import Change, G, Outcome
from stockpot.core.fields import MealName, WhoAll


class Eat(Change[G]):
    path = "eat"
    about = topics.EVERYDAY
    audience = "table"
    players = True

    who: WhoAll = []
    meal: MealName = None

    def told_to_others(self, outcome: Outcome, named: Sequence[str]) -> str:
        return outcome.summary
