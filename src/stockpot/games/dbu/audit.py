"""What a row from outside must meet, beyond its shape: bounds, and being fit to show."""

from stockpot.core import limits
from stockpot.core.bounds import within, within_options
from stockpot.core.rows import Row

from .commands.party import SetCharacter
from .commands.recipes import card
from .rules.character import traits
from .rules.game import Game
from .rules.lines import states
from .rules.pack import Pack
from .rules.rows import Character, Contents, Meal, Recipe


def _check_contents(rules: Pack, contents: Contents | None) -> None:
    for course in contents.courses if contents else ():
        within("F", course.f, most=limits.SMALL)
        for race, f in course.local_f.items():
            within("F", f, most=limits.SMALL)
            rules.race(race)


def check(game: Game, row: Row) -> None:
    if isinstance(row, Character):
        within_options(row, SetCharacter)
        within("power_level", row.power_level, 1, limits.SMALL)
        within("tier_boost", row.form.tier_boost if row.form else 0, most=limits.SMALL)
        for benefits in filter(None, (row.waiting, row.in_force)):
            _check_contents(game.rules, benefits.contents)
            states(benefits.boons)
        traits(game.rules, row)
    elif isinstance(row, Meal):
        within("minutes_left", row.minutes_left, 1)
        _check_contents(game.rules, row.contents)
        _check_contents(game.rules, row.known)
    elif isinstance(row, Recipe):
        card(game, row)
