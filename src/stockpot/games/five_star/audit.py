"""What a row from outside must meet, beyond its shape: bounds, and being fit to show."""

from stockpot.core import limits
from stockpot.core.bounds import within, within_options
from stockpot.core.dice import pool
from stockpot.core.rows import Row

from .commands.party import SetCharacter
from .rules.game import Game
from .rules.rows import Character, Meal
from .rules.totals import plate


def check(game: Game, row: Row) -> None:
    if isinstance(row, Character):
        within_options(row, SetCharacter)
        for course in row.courses:
            for advantages in course.advantages.values():
                within("advantages", advantages, -limits.NUMBER)
        for dice in row.skills.values():
            pool(dice)
        for timed in row.statuses.values():
            timed.status.says(game.rules)
    elif isinstance(row, Meal):
        for contents in filter(None, (row.contents, row.known)):
            for gain in contents.gains.values():
                within("gains", gain, -limits.NUMBER)
            plate(game.rules, contents)
