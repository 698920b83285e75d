"""The pantry as knapsack items, and the filter that drops those which no best meal needs."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from heapq import heappushpop
from typing import NamedTuple

from stockpot.core.planning import PlanRequest, supply

from ..rules.game import Game
from ..rules.pack import Ingredient, Status
from .worth import Worth

StatusKey = tuple[str, bool]
"""A status's slug, and whether it is harmful: one ingredient's gift may be another's drawback."""
StatusKeys = frozenset[StatusKey]
NO_STATUSES: StatusKeys = frozenset()


class Item(NamedTuple):
    """An ingredient, as the search sees it."""

    ingredient: Ingredient
    heartiness: int
    healthiness: int
    gains: int
    losses: int
    """With `gains`, what a portion is worth to one eater. Some eaters are spared the losses."""
    statuses: StatusKeys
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


def items_of(
    game: Game, request: PlanRequest, worth: Worth
) -> tuple[list[Item], dict[StatusKey, Status]]:
    """Every ingredient allowed, and the statuses among theirs that matter."""
    rules, items, statuses = game.rules, [], dict[StatusKey, Status]()
    special = {slug for slug, group in rules.groups.items() if not group.bonuses}
    matters = cache(lambda key: worth.matters(key[0], statuses[key]))
    for stock in request.stocks:
        i, gives = stock.ingredient, NO_STATUSES
        if has_status := bool(i.statuses or i.harmful):
            own = {(slug, status.harmful): status for slug, status in rules.statuses_of(i).items()}
            statuses |= own
            gives = frozenset(filter(matters, own))
        gains, losses = worth.of_portion(i)
        least, held = request.must.get(i.name, 0), supply(game, stock)
        rare = has_status or i.group in special
        items.append(Item(i, i.heartiness, i.healthiness, gains, losses, gives, least, held, rare))
    return items, {key: status for key, status in statuses.items() if matters(key)}


class Contender(NamedTuple):
    """An item that a best meal may need, with a portion's value and how many could be needed."""

    item: Item
    value: int
    fewest: int
    most: int


def contenders(
    valued: Iterable[tuple[Item, int]], most: Mapping[int, int], kinds: int, health: int | None
) -> list[Contender]:
    """Without the portions whose place items of the same Heartiness and statuses can always take.

    That is `kinds` better items, since no pot holds them all as well, or one that never runs out.
    `most` is the most portions of each Heartiness that a meal could hold. `health` is 1 if more
    Healthiness is never worse, 0 if it does not matter, and None if it may cut both ways.
    """
    kept, peers = [], defaultdict(list)
    for n, (item, value) in enumerate(valued):
        held = min(item.held, most[item.heartiness])
        if item.least:
            kept.append(Contender(item, value, item.least, held))
        else:
            key = item.heartiness, item.statuses, item.healthiness if health is None else 0
            peers[key].append(
                (value, not item.rare, item.healthiness * (health or 0), held, -n, item)
            )
    for (heartiness, *_), rivals in peers.items():
        # For each Healthiness, a heap of the largest supplies among better items with as much.
        supplies = {healthiness: [0] * kinds for healthiness in {rival[2] for rival in rivals}}
        for value, _, healthiness, held, _, item in sorted(rivals, reverse=True):
            if held > (covered := supplies[healthiness][0]):
                kept.append(Contender(item, value, covered + 1, held))
                for heap in (heap for level, heap in supplies.items() if level <= healthiness):
                    for _ in range(kinds if held == most[heartiness] else 1):
                        heappushpop(heap, held)
    return kept
