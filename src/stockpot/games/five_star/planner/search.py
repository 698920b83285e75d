"""Every cook, size and Heartiness, best bound first, each searched a kind at a time."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from stockpot.core.planning import Budget, PlanRequest, Ranking

from ..rules import meal
from ..rules.game import Game
from ..rules.pack import HEALTHY, UNHEALTHY, Ingredient
from ..rules.rows import Character
from .frame import Frame, Moves, Target
from .items import Item, contenders, slug_of, stocktake
from .knapsack import Shape
from .prospects import Prospect, Prospects, after_cooking, room
from .worth import Worth

WORK_LIMIT = 200_000
"""Partial pots looked at in one search."""
HEARTIEST = 200
"""The most Heartiness considered."""


class Needs(NamedTuple):
    healthy: bool
    lasting: int
    allow_stuffed: bool
    fed: Sequence[Character] = ()
    """Those who must have room for the meal."""


class Find(NamedTuple):
    cook: Character
    ingredients: list[Ingredient]


class Search:
    def __init__(self, game: Game, request: PlanRequest, needs: Needs, budget: Budget) -> None:
        self.request, self.needs, self.budget = request, needs, budget
        self.worth = Worth(game.rules, request.goal)
        self.kinds = game.rules.numbers.max_kinds
        items, statuses = stocktake(game, request, self.worth)
        sure = frozenset(status for item in items if item.least for status in item.statuses)
        self.items = (
            [item._replace(statuses=item.statuses - sure) for item in items] if sure else items
        )
        self.prospects = Prospects(self.worth, request.eaters, statuses, sure)
        self._gives_run_status = any(slug_of(slug) in (HEALTHY, UNHEALTHY) for slug in statuses)
        dc = partial(meal.dc, game.rules)
        self.chances = {
            cook.id: request.chances(game.cooking_odds(cook), dc) for cook in request.cooks
        }

    def best(self) -> list[Find]:
        ranking: Ranking[tuple[Prospect, Moves]] = Ranking(self.request.top)
        portions = max(map(len, self.chances.values()))
        if not portions or not self.items:
            return []
        reach = min(self._reach(portions, 1), HEARTIEST + 1)
        signs = (1,) if self.needs.healthy else (-1, 0, 1)
        by_mix: dict[tuple[int, int], list[Prospect]] = {}
        for cook in self.request.cooks:
            heartinesses = range(self.needs.lasting, min([reach, *self._rooms(cook)]) + 1)
            for prospect in self.prospects.of(cook, heartinesses, signs, self.needs.allow_stuffed):
                by_mix.setdefault(prospect.mix, []).append(prospect)
                self.budget.exact &= prospect.heartiness <= HEARTIEST
        for prospects in by_mix.values():
            if frame := self._frame(prospects, portions):
                frame.search(self._targets(prospects), ranking)
        alike: dict[object, list[Item]] = {}
        for item in self.items:
            alike.setdefault(item.effect, []).append(item)
        return [Find(prospect.cook, _commonest(pot, alike)) for prospect, pot in ranking.meals()]

    def _rooms(self, cook: Character) -> list[int]:
        """The Heartiness that each of those who must be fed has room for."""
        if self.needs.allow_stuffed:
            return []
        return [room(after_cooking(self.worth, cook, eater)) for eater in self.needs.fed]

    def _reach(self, portions: int, sign: int) -> int:
        """The most Heartiness of this sign that a pot could hold."""
        sizes = [(size, item.held) for item in self.items if (size := item.heartiness * sign) > 0]
        heaps = sorted([size * held for size, held in sizes])
        return min(sum(heaps[-self.kinds :]), portions * max(sizes, default=(0,))[0])

    def _direction(self, prospects: Sequence[Prospect]) -> int | None:
        if self.needs.healthy:
            return 1
        worths = [list(prospect.bare_gain.values()) for prospect in prospects]
        if self._gives_run_status or any(each != sorted(each) for each in worths):
            return None
        return int(any(each[0] != each[-1] for each in worths))

    def _frame(self, prospects: Sequence[Prospect], portions: int) -> Frame | None:
        highest, (takers, losers) = max(p.heartiness for p in prospects), prospects[0].mix
        sizes = {item.heartiness for item in self.items}
        light, heavy = max(0, -min(sizes)), max(1, max(sizes))
        # Whatever is taken away must be made up again, and that takes portions too.
        slack = min(self._reach(portions, -1), portions * light * heavy // (light + heavy))
        fit = {
            h: min(portions, (highest + slack) // h if h > 0 else slack // -h) if h else portions
            for h in sizes
        }
        values = (takers * item.gains + losers * item.losses for item in self.items)
        kept = contenders(self.items, values, fit, self.kinds, self._direction(prospects))
        if not kept:
            return None
        shape = Shape(self.kinds, portions, -slack, highest + slack)
        return Frame(kept, fit, shape, prospects, self.prospects, self.budget)

    def _targets(self, prospects: Sequence[Prospect]) -> Iterator[Target]:
        """A pot is covered by the target of its own sign, or by a looser one worth as much."""
        for prospect in prospects:
            chances = [float(chance) for chance in self.chances[prospect.cook.id]]
            bare_gain = prospect.bare_gain
            if self.needs.healthy or bare_gain[1] > max(bare_gain[0], bare_gain[-1]):
                yield Target(prospect, chances, bare_gain[1], least_healthiness=1)
            if self.needs.healthy:
                continue
            if (neutral := bare_gain[0]) > bare_gain[-1]:
                yield Target(prospect, chances, neutral, least_healthiness=0)
            yield Target(prospect, chances, bare_gain[-1], least_healthiness=None)


def _commonest(pot: Moves, alike: dict[object, list[Item]]) -> list[Ingredient]:
    """Trade each kind for a commoner one that does the same."""
    taken = {item.ingredient.name for item, _ in pot}
    ingredients = []
    for item, count in pot:
        taken.remove(item.ingredient.name)
        free = (i for i in alike[item.effect] if i.held >= count and i.ingredient.name not in taken)
        chosen = item if item.least else min(free, key=lambda twin: twin.rarity)
        taken.add(chosen.ingredient.name)
        ingredients += [chosen.ingredient] * count
    return ingredients
