"""What the pantry is good for: the recipes that it can make, and how long it feeds the party."""

from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from stockpot.core import pot
from stockpot.core.errors import Refusal

from . import asking, details, events, meal
from .context import Context, portion_values
from .effects import stock_of
from .luck import Luck
from .rows import Character, Facts
from .sections import Recipe, Slot
from .standing import knows, span_of
from .state import State

_LOOKS_AHEAD = 30
"""How many times an event is played to see the food run out."""


class Offer(NamedTuple):
    """A recipe that someone here knows."""

    key: str
    recipe: Recipe
    cooks: list[str]
    portions: list[str] | None
    """A pot that makes it now, if one was found."""
    lacks: str = ""
    """Why not, where no other pot could make it either."""


def _fitting(game: State, slot: Slot) -> list[str]:
    if slot.ingredient:
        return [stock.name if (stock := stock_of(game, slot.ingredient)) else slot.ingredient]
    shelf = [stock for stock in game.shelf() if not stock.reserved]
    values = [portion_values(game, stock.ingredient) for stock in shelf]
    each = Context(game, Facts.model_construct(pot=values)).members("pot")
    return [s.name for s, context in zip(shelf, each, strict=True) if context.holds(slot.where)]


def _portions(game: State, recipe: Recipe) -> list[str]:
    """The narrowest slots choose first, each from what is most plentiful."""
    left, taken = Counter({stock.name: stock.uses for stock in game.shelf()}), list[str]()
    slots = [(slot, _fitting(game, slot)) for slot in recipe.needs]
    for slot, names in sorted(slots, key=lambda pair: len(pair[1])):
        names = [name for name in names if not (slot.different and name in taken)]
        for _ in range(slot.count if names else 0):
            taken.append(name := max(names, key=lambda name: left[name]))
            left[name] -= 1
    return taken


def _offer(game: State, key: str, cooks: list[Character], eaters: list[Character]) -> Offer:
    recipe, named = game.rules.recipes[key], key if details.chooses_recipes(game) else None
    offer = Offer(key, recipe, [cook.name for cook in cooks], None)
    is_fixed = all(slot.ingredient for slot in recipe.needs) and not recipe.when
    for cook in cooks:
        try:
            names = _portions(game, recipe)
            order = meal.Order(cook, pot.fill(game, names) if names else [], eaters, named)
            (dish := meal.resolve(game, order)).pay(game.fork(), Luck())
        except asking.UndecidedError:
            break
        except Refusal as refusal:
            offer = offer._replace(lacks=refusal.message if is_fixed else "")
        else:
            if key in dish.recipes:
                return offer._replace(portions=names, lacks="")
    return offer


def offers(game: State, eaters: list[Character]) -> list[Offer]:
    """Those that can be made come first."""
    here = game.everyone()
    found = [
        _offer(game, key, cooks, eaters)
        for key in game.rules.recipes
        if key != game.rules.cooking.fallback
        and (cooks := [cook for cook in here if knows(game, cook, key)])
    ]
    return sorted(found, key=lambda offer: (offer.portions is None, bool(offer.lacks)))


def _times_fed(game: State, key: str) -> int:
    game, inputs = game.fork(), {k: i.usual for k, i in game.rules.inputs.items()}
    short = (
        events.happen(game, key, game.everyone(), Luck(), inputs)[1] for _ in range(_LOOKS_AHEAD)
    )
    return next((times for times, was_short in enumerate(short) if was_short), _LOOKS_AHEAD)


def lasting(game: State) -> list[str]:
    """For each event that uses something up, how long all are provided for if nobody cooks."""
    said = []
    for key, event in game.rules.events.items():
        if game.unlimited or event.encounter or not any(e.kind == "spend" for e in event.effects):
            continue
        # An event that needs a creature or a place cannot be foreseen.
        with suppress(Refusal):
            times, apart = _times_fed(game, key), Context(game).whole(event.apart or event.takes)
            span = span_of(times * apart) if apart else f"{times}x {event.name}"
            more = " or more" * (times == _LOOKS_AHEAD)
            unless = " with no more cooking" * game.rules.cooks
            said.append(
                f"The food will last {span}{more}{unless}."
                if times
                else f"Someone will go short at the next {event.name.lower()}{unless}."
            )
    return said
