"""The recipes that can be made now. The search loads only if some recipe needs it."""

from collections import Counter
from collections.abc import Hashable, Sequence
from contextlib import suppress
from fractions import Fraction
from math import inf
from typing import Any, NamedTuple

from stockpot.core.errors import Refusal
from stockpot.core.planning import Cost, Goal, PlanRequest, Ranking

from ..rules import meal, recipes
from ..rules.character import knows, too_soon
from ..rules.choices import UndecidedError
from ..rules.format.entries import Recipe
from ..rules.rows import Character
from ..rules.simulation import Planned, cook_planned
from ..rules.state import State
from .queueing import SearchQueue

_POTS, _WORK = 100_000, 2_500_000
"""Less than a plan's, since a page waits for it."""
_QUEUE = SearchQueue()
"""Not that of plans, which can take long."""


class Makeable(NamedTuple):
    """A recipe that someone here knows."""

    key: str
    recipe: Recipe
    cooks: list[str]
    portions: list[str] | None = None
    """The smallest pot that makes it now."""
    lacks: str = ""
    """Why not, where it names all that it needs."""
    is_sure: bool = True
    """False if no pot was found, but there were too many to try them all."""


class _Smallest(Ranking[Any]):
    """In place of the best meals, the smallest pot of each of some recipes."""

    def __init__(self, keys: Sequence[str]) -> None:
        super().__init__(0)
        self.pots: dict[str, list[str] | None] = dict.fromkeys(keys)

    def _betters(self, key: str, cost: Cost) -> bool:
        return key in self.pots and ((held := self.pots[key]) is None or cost < (len(held),))

    def wants(self, worth: float, cost: Cost, shape: Hashable = None) -> bool:
        made = shape if isinstance(shape, tuple) else ()
        return worth > -inf and any(self._betters(key, cost) for key in made)

    def offer(self, worth: float, cost: Cost, shape: Hashable, meal: Any) -> None:
        made = (key for key in meal.dish.recipes if self._betters(key, cost))
        self.pots |= dict.fromkeys(made, meal.dish.ingredients)


def _as_written(game: State, entry: Makeable, eaters: Sequence[Character]) -> Makeable:
    """For a recipe that the cook chooses, with just what it names."""
    if not entry.recipe.when and all(slot.ingredient for slot in entry.recipe.needs):
        names = recipes.named_stocks(game, entry.recipe)
        for cook in map(game.character, entry.cooks):
            try:
                if reason := too_soon(game, cook, meal.COOKING):
                    raise Refusal(reason)
                cook_planned(game.fork(), Planned(entry.key, cook.id, names), eaters)
            except UndecidedError:
                return entry._replace(lacks="")
            except Refusal as refusal:
                entry = entry._replace(lacks=refusal.message)
            else:
                return entry._replace(portions=names, lacks="")
    return entry


def _is_open(game: State, entry: Makeable) -> bool:
    """Whether some pot that has not been tried could make it."""
    has_room = recipes.room(entry.recipe) > sum(slot.count for slot in entry.recipe.needs)
    has_room &= game.rules.cooking.most_portions != "0"
    return entry.portions is None and (has_room or not entry.lacks)


def _searched(
    game: State, open_: Sequence[Makeable], eaters: Sequence[Character]
) -> list[Makeable]:
    from .problem import Problem
    from .search import Limits, Search

    stocks = [stock for stock in game.shelf() if not game.is_reserved(stock)]
    request = PlanRequest(Goal("", {}), game.everyone(), eaters, stocks, Counter(), Fraction(), 0)
    found = _Smallest([entry.key for entry in open_])
    search = Search(Problem(game, request, {}, eaten=False), found, Limits(_POTS, _WORK, _WORK))
    _QUEUE.run(search.run)
    return [
        entry._replace(is_sure=search.exact)
        if (portions := found.pots[entry.key]) is None
        else entry._replace(portions=portions, lacks="")
        for entry in open_
    ]


def makeable(game: State, eaters: Sequence[Character]) -> list[Makeable]:
    """Those that can be made come first."""
    found = {
        key: Makeable(key, recipe, cooks)
        for key, recipe in game.rules.recipes.items()
        if key != game.rules.cooking.fallback
        and (cooks := [cook.name for cook in game.everyone() if knows(game, cook, key)])
    }
    if game.rules.chooses_recipes:
        found = {key: _as_written(game, entry, eaters) for key, entry in found.items()}
    if open_ := [entry for entry in found.values() if _is_open(game, entry)]:
        found |= {entry.key: entry for entry in _searched(game, open_, eaters)}
    return sorted(found.values(), key=lambda entry: (entry.portions is None, bool(entry.lacks)))


def menu(game: State) -> list[Planned]:
    """The recipes that can be made, cheapest first, or else each ingredient by itself."""
    here = game.everyone()
    if not game.rules.recipes:
        cooks = [cook.id for cook in here if not game.cannot_cook(cook)][:1]
        pantry = (stock for stock in game.shelf() if not game.is_reserved(stock))
        return [Planned(None, cook, [stock.name]) for stock in pantry for cook in cooks]
    priced = []
    for key, _, names, portions, *_ in makeable(game, here):
        for cook in map(game.character, names if portions is not None else ()):
            with suppress(Refusal):
                dish = cook_planned(
                    game.fork(), made := Planned(key, cook.id, portions or []), here
                )
                priced.append((len(made.portions) + sum(dish.cost.values()), made))
                break
    return [made for _, made in sorted(priced, key=lambda pair: pair[0])]
