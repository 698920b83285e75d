"""How long the pantry feeds the party."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from stockpot.core.errors import Refusal
from stockpot.core.words import duration

from . import events
from .context import Context
from .dependencies import formulas_in, with_nested
from .dice_policy import LIKELIEST
from .format.attributes import filled
from .pantry import stock_of
from .rows import Stock
from .state import State

if TYPE_CHECKING:
    from .simulation import Planned

_LOOKS_AHEAD = 30
"""How many times an event is played to see the food run out."""


def _goes_short(game: State, key: str) -> bool:
    """Play an event, and say whether anyone had too little to spend."""
    return events.happen(game, key, game.everyone(), LIKELIEST, filled(game.rules.inputs))[1]


def _times_fed(game: State, key: str, menu: "list[Planned]") -> int:
    """How often an event can come before anyone goes short.

    A meal from the menu is cooked first, whenever someone would otherwise draw on the pantry.
    """
    game = game.fork()
    for times in range(_LOOKS_AHEAD):
        if menu:
            from .simulation import fed_from

            game = fed_from(game, menu) if _goes_short(_keeping(game, []), key) else game
        if _goes_short(game, key):
            return times
    return _LOOKS_AHEAD


def _provisions(game: State, key: str) -> list[str]:
    """The ingredients that an event spends or reads. To age the rest would only take time."""
    effects = game.rules.events[key].effects
    read = Context(game).reads(formulas_in(game, effects))
    spent = (effect.spend for effect in with_nested(game, effects) if effect.spend)
    return [*(var.key for var in read if var.scope == "pantry"), *spent]


def _keeping(game: State, names: list[str]) -> State:
    """A copy with only these ingredients in its pantry."""
    stocks = (stock_of(game, name) for name in names)
    return game.with_only(Stock, (stock for stock in stocks if stock and stock.id))


def _span(game: State, key: str, times: int) -> str:
    event = game.rules.events[key]
    apart = Context(game).whole(event.apart or event.takes)
    span = duration(times * apart) if apart else f"{times}x {event.name}"
    return span + " or more" * (times == _LOOKS_AHEAD)


def how_long_food_lasts(
    game: State, menu: "Callable[[State], list[Planned]] | None" = None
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
            raw = _times_fed(_keeping(game, _provisions(game, key)), key, [])
            fed = _times_fed(game, key, menu(game)) if menu and game.rules.cooks else raw
            line = f"The food will last {_span(game, key, raw)}."
            if not raw:
                line = f"Someone will go short at the next {event.name.lower()}."
            if fed > raw:
                line += f" With the cheapest meals cooked, it lasts {_span(game, key, fed)}."
            said.append(line)
    return said
