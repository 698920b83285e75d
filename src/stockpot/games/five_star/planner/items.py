"""The pantry as knapsack items, without those that no best meal needs."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from stockpot.core.planning import PlanRequest, supply

from ..rules.game import Game
from ..rules.pack import Ingredient, Status
from .worth import Worth

_HARMFUL = "!"
"""Marks a status as the planner names it, since one ingredient's may be another's drawback."""


def name_of(slug: str, status: Status) -> str:
    return slug + _HARMFUL * status.harmful


def slug_of(name: str) -> str:
    return name.removesuffix(_HARMFUL)


class Item(NamedTuple):
    ingredient: Ingredient
    heartiness: int
    healthiness: int
    gains: int
    losses: int
    statuses: frozenset[str]
    """Only those that the goal cares about."""
    least: int
    held: int
    rare: bool
    """Whether it is Special or gives a status. Among equal meals, the fewest of these wins."""

    @property
    def effect(self) -> tuple[object, ...]:
        """All that a portion does for the goal."""
        return self.heartiness, self.healthiness, self.gains, self.losses, self.statuses

    @property
    def rarity(self) -> tuple[bool, bool, int]:
        return self.rare, bool(self.ingredient.bonuses), -self.held


def stocktake(
    game: Game, request: PlanRequest, worth: Worth
) -> tuple[list[Item], dict[str, Status]]:
    """Every ingredient allowed, and the statuses among theirs that matter."""
    items, none = [], frozenset[str]()
    statuses: dict[str, Status] = {}
    known: dict[tuple[object, ...], frozenset[str]] = {}
    for stock in request.stocks:
        i, gives = stock.ingredient, none
        if i.statuses or i.harmful:
            if (key := (*i.statuses, None, *i.harmful)) not in known:
                found = {
                    name_of(slug, status): status
                    for slug, status in game.rules.statuses_of(i).items()
                    if worth.matters(slug, status)
                }
                statuses |= found
                known[key] = frozenset(found)
            gives = known[key]
        least = request.must.get(i.name, 0)
        items.append(
            Item(
                i,
                i.heartiness,
                i.healthiness,
                *worth.of_portion(i),
                gives,
                least,
                supply(game, stock),
                bool(i.statuses or i.harmful or not game.rules.groups[i.group].bonuses),
            )
        )
    return items, statuses


def contenders(
    items: Iterable[Item],
    values: Iterable[int],
    fit: dict[int, int],
    kinds: int,
    direction: int | None,
) -> list[tuple[Item, int]]:
    """Drop an item if others of its Heartiness and statuses can always take its place.

    `fit` is the most portions of each Heartiness that a meal could hold. `direction` is 1 if more
    Healthiness is never worse, 0 if it does not matter, and None if it may cut both ways.
    """
    kept: list[tuple[Item, int]] = []
    alike: dict[tuple[object, ...], list[tuple[Item, int]]] = defaultdict(list)
    for item, value in zip(items, values, strict=True):
        if item.least:
            kept.append((item, value))
        elif fit[item.heartiness]:
            exactly = item.healthiness if direction is None else 0
            alike[item.heartiness, item.statuses, exactly].append((item, value))
    for peers in alike.values():
        kept += _unbeaten(peers, fit[peers[0][0].heartiness], kinds, direction or 0)
    return kept


def _unbeaten(
    peers: list[tuple[Item, int]], fit: int, kinds: int, direction: int
) -> list[tuple[Item, int]]:
    """A pot cannot hold `kinds` better items as well, and one that never runs out is enough."""
    ranked = sorted(
        (-value, item.rare, -item.healthiness * direction, -min(item.held, fit), n)
        for n, (item, value) in enumerate(peers)
    )
    kept: list[tuple[int, int, int]] = []
    for _, _, health, held, n in ranked:
        better = 0
        for other_health, other_held, _ in kept:
            if other_health <= health and other_held <= held:
                better += kinds if other_held == -fit else 1
                if better >= kinds:
                    break
        else:
            kept.append((health, held, n))
    return [peers[n] for _, _, n in kept]
