"""How long the pantry feeds the party."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from stockpot.core import pot
from stockpot.core.errors import Refusal
from stockpot.core.words import duration
from stockpot.games.custom.rules.dice_policy import LIKELIEST

from . import events, meal, shared_pot
from .context import Context
from .dependencies import formulas_in, with_nested
from .eating import eat
from .meal import Dish
from .pantry import stock_of
from .rows import Character
from .state import State

_LOOKS_AHEAD = 30
"""How many times an event is played to see the food run out."""


class Planned(NamedTuple):
    recipe: str | None
    cook: int
    portions: list[str]


def cook_planned(game: State, planned: Planned, eaters: Sequence[Character]) -> Dish:
    """Paid for from this game's pantry."""
    key, cook, names = planned
    named = key if shared_pot.chooses_recipes(game) else None
    order = meal.Order(game.party[cook], pot.fill(game, names) if names else [], eaters, named)
    game.put((dish := meal.resolve(game, order)).pay(game, LIKELIEST))
    return dish


def _goes_short(game: State, key: str) -> bool:
    inputs = {name: given.usual for name, given in game.rules.inputs.items()}
    return events.happen(game, key, game.everyone(), LIKELIEST, inputs)[1]


def _fed(game: State, menu: list[Planned]) -> State:
    """After all have had the first meal that can be made. Those before it leave the menu."""
    while menu:
        after = game.fork()
        with suppress(Refusal):
            dish = cook_planned(after, menu[0], after.everyone())
            contents = dish.contents(dish.check.plain_success if dish.check else None)
            for eater in after.everyone()[: dish.servings]:
                after.put(eat(after, contents, eater, LIKELIEST, {}, keep=False).character)
            return after
        del menu[0]
    return game


def _times_fed(game: State, key: str, menu: list[Planned]) -> int:
    """A meal is cooked only when someone would otherwise draw on the pantry."""
    game = game.fork()
    for times in range(_LOOKS_AHEAD):
        if menu:
            bare = game.fork()
            for stock in bare.pantry:
                bare.put(stock.but(lots=[]))
            game = _fed(game, menu) if _goes_short(bare, key) else game
        if _goes_short(game, key):
            return times
    return _LOOKS_AHEAD


def _only_provisions(game: State, key: str) -> State:
    """With just the stock that an event spends or reads, since ageing the rest takes long."""
    game, effects = game.fork(), game.rules.events[key].effects
    read = Context(game).reads(formulas_in(game, effects))
    names = [var.key for var in read if var.scope == "pantry"]
    names += (effect.spend for effect in with_nested(game, effects) if effect.spend)
    needed = {stock.id for name in names if (stock := stock_of(game, name))}
    for stock in game.pantry:
        if stock.id not in needed:
            game.remove(stock)
    return game


def _span(game: State, key: str, times: int) -> str:
    event = game.rules.events[key]
    apart = Context(game).whole(event.apart or event.takes)
    span = duration(times * apart) if apart else f"{times}x {event.name}"
    return span + " or more" * (times == _LOOKS_AHEAD)


def how_long_food_lasts(
    game: State, menu: Callable[[State], list[Planned]] | None = None
) -> list[str]:
    """For each event that uses something up, how long everyone here is provided for.

    Given a `menu` of meals, cheapest first, it also says how much longer those make it.
    """
    said = []
    for key, event in game.rules.events.items():
        if game.unlimited or event.encounter or not any(e.kind == "spend" for e in event.effects):
            continue
        # An event that needs a creature or a place cannot be foreseen.
        with suppress(Refusal):
            raw = _times_fed(_only_provisions(game, key), key, [])
            fed = _times_fed(game, key, menu(game)) if menu and game.rules.cooks else raw
            line = f"The food will last {_span(game, key, raw)}."
            if not raw:
                line = f"Someone will go short at the next {event.name.lower()}."
            if fed > raw:
                line += f" With the cheapest meals cooked, it lasts {_span(game, key, fed)}."
            said.append(line)
    return said
