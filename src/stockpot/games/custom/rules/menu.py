"""Cooking and eating planned meals on a copy of a game, to see what they would use up."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from stockpot.core.errors import Refusal

from .dice_policy import LIKELIEST
from .eating import eat
from .meal import Dish, Order, portions_of, resolve
from .rows import Character
from .state import State


class Planned(NamedTuple):
    recipe: str | None
    cook: int
    portions: list[str]


def cook_planned(game: State, planned: Planned, eaters: Sequence[Character]) -> Dish:
    """Its dish, paid for from this game's pantry."""
    key, cook, names = planned
    named = key if game.rules.chooses_recipes else None
    dish = resolve(game, Order(game.party[cook], portions_of(game, names), eaters, named))
    game.put(dish.pay(game))
    return dish


def fed_from(game: State, menu: list[Planned]) -> State:
    """A copy in which all have had the first meal that can be made. Those before it are dropped."""
    while menu:
        after = game.fork()
        with suppress(Refusal):
            dish = cook_planned(after, menu[0], after.everyone())
            contents = dish.contents(dish.plain_success)
            for eater in after.everyone()[: dish.servings]:
                after.put(eat(after, contents, eater, LIKELIEST, {}, keep=False).character)
            return after
        del menu[0]
    return game
