"""Cooking and eating on a copy of a game, with no dice, to see what would come of it."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from stockpot.core import clock
from stockpot.core.errors import Refusal

from .character import with_all_started
from .choices import UndecidedError
from .dice_policy import LIKELIEST
from .eating import eat
from .meal import Dish, Order, portions_of, resolve
from .rows import Character
from .state import State
from .views import CharacterView, character_view


def party_after(
    game: State, dish: Dish, keeping: frozenset[int] = frozenset()
) -> tuple[list[CharacterView], list[str]]:
    """After a plain success, with each eater fed and all that waits begun. Also returns notes.

    `keeping` holds the ids of those who, if asked, keep what an earlier meal gave.
    """
    game, result = game.fork(), dish.plain_success
    order, contents, notes = dish.order, dish.contents(result), list[str]()
    reward = dish.reward(game, order.cook, result, LIKELIEST)
    if game.party.get(order.cook.id):
        game.put(reward.character)
    clock.move(game, dish.minutes)
    for id in (eater.id for eater in order.eaters if dish.leaves_a_meal(result)):
        attempt = partial(
            eat, game, contents, game.party[id], LIKELIEST, order.chosen, id in keeping
        )
        try:
            eating = attempt()
        except UndecidedError as undecided:
            notes.append(undecided.message)
            eating = attempt(chooses=False)
        game.put(eating.character)
        notes += eating.said
    return [
        character_view(game, with_all_started(each)) for each in game.party
    ], reward.notes + notes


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
