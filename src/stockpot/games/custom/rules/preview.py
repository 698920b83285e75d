"""The party as a dish would leave it."""

from functools import partial

from stockpot.core import clock

from . import meal
from .character import with_all_started
from .choices import UndecidedError
from .dice_policy import LIKELIEST
from .eating import eat
from .state import State
from .views import CharacterView, character_view


def party_after(
    game: State, dish: meal.Dish, keeping: frozenset[int] = frozenset()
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
