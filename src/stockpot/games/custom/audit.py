"""What a row from outside must meet, beyond its shape: bounds, and being fit to show."""

from stockpot.core import limits
from stockpot.core.bounds import within
from stockpot.core.errors import Refusal
from stockpot.core.rows import Row

from .authoring.files import load
from .rules.game import Game
from .rules.rows import Camp, Character, Meal, System
from .rules.views import character_view


def _check_character(game: Game, character: Character) -> None:
    for name, number in character.meters.items():
        within(name, number, -limits.NUMBER)
    for counts in (character.items, *character.counters.values()):
        for name, number in counts.items():
            within(name, number)
    for held in character.effects:
        within("amount", held.amount, -limits.TALLY, limits.TALLY)
        within("times", held.times, 1, limits.TALLY)
        within("minutes left", held.minutes_left, 1, limits.TALLY)
    character_view(game, character)


def check(game: Game, row: Row) -> None:
    if isinstance(row, System):
        if load("The system", row.text).row.layer != row.layer:
            raise Refusal("Its text and its layer differ.")
    elif isinstance(row, Character):
        _check_character(game, row)
    elif isinstance(row, Meal):
        within("servings", row.servings, most=limits.TALLY)
        for contents in filter(None, (row.contents, row.known)):
            for each in contents.effects:
                within("portion", each.portion, most=len(contents.facts.pot) - 1)
    elif isinstance(row, Camp):
        for name, clock in row.events.items():
            within(name, clock, most=limits.SEED)
