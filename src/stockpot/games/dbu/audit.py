"""What a row from outside must meet, beyond its shape: bounds, and being fit to show."""

from stockpot.core import limits
from stockpot.core.bounds import within, within_options
from stockpot.core.rows import Row

from .commands.party import SetCharacter
from .commands.recipes import card
from .rules.game import Game
from .rules.rows import Character, Contents, Meal, Recipe
from .rules.totals import standing


def _check_contents(contents: Contents | None) -> None:
    for course in contents.courses if contents else ():
        for f in (course.f, *course.local_f.values()):
            within("F", f, most=limits.SMALL)


def check(game: Game, row: Row) -> None:
    if isinstance(row, Character):
        within_options(row, SetCharacter)
        within("power_level", row.power_level, 1, limits.SMALL)
        within("tier_boost", row.form.tier_boost if row.form else 0, most=limits.SMALL)
        for benefits in filter(None, (row.waiting, row.in_force)):
            _check_contents(benefits.contents)
        standing(game.rules, row)
    elif isinstance(row, Meal):
        within("minutes_left", row.minutes_left, 1)
        _check_contents(row.contents)
        _check_contents(row.known)
    elif isinstance(row, Recipe):
        card(game, row)
