"""The whole search: its items and cases, and a search for pots among each set of like cases."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from stockpot.core.planning import Budget, PlanRequest, Ranking

from ..rules import meal
from ..rules.game import Game
from ..rules.pack import Ingredient
from ..rules.rows import Character
from .cases import RUN_STATUSES, Case, Cases, after_cooking, room
from .items import Item, contenders, items_of
from .knapsack import Shape
from .pots import Found, PotSearch, Target
from .worth import Worth

WORK_LIMIT = 200_000
"""Partial pots looked at in one search."""
HEARTIEST = 200
"""The most Heartiness considered."""


class Needs(NamedTuple):
    """The constraints that only this game has."""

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
        self.request, self.needs, self._budget = request, needs, budget
        self._rules, self.worth = game.rules, Worth(game.rules, request.goal)
        items, statuses = items_of(game, request, self.worth)
        sure = frozenset(status for item in items if item.least for status in item.statuses)
        self.items = [i._replace(statuses=i.statuses - sure) for i in items] if sure else items
        self._cases = Cases(self.worth, request.eaters, statuses, sure)
        self._gives_run_status = any(slug in RUN_STATUSES for slug, _ in statuses)
        dc = partial(meal.dc, game.rules)
        self._chances = {
            cook.id: list(map(float, request.chances(game.cooking_odds(cook), dc)))
            for cook in request.cooks
        }
        self._portions = max(map(len, self._chances.values()))
        self._by_heartiness = defaultdict[int, list[Item]](list)
        for item in self.items:
            self._by_heartiness[item.heartiness].append(item)

    def best(self) -> list[Find]:
        """The best pot of each of the leading sizes."""
        ranking = Ranking[Found](self.request.top)
        for pots in self.pot_searches():
            pots.search(self._targets(pots.among), ranking)
        return [Find(case.cook, self._commonest(pot)) for case, pot in ranking.meals()]

    def pot_searches(self) -> Iterator[PotSearch]:
        """One for each mix of diners, since that decides what a portion's value is."""
        needs, by_mix = self.needs, defaultdict[tuple[int, int], list[Case]](list)
        reach = min(self._reach(1), HEARTIEST + 1)
        signs = (1,) if needs.healthy else (-1, 0, 1)
        for cook in self.request.cooks:
            fed = () if needs.allow_stuffed else needs.fed
            highest = min([reach, *(room(after_cooking(self._rules, cook, e)) for e in fed)])
            heartinesses = range(needs.lasting, highest + 1)
            for case in self._cases.of(cook, heartinesses, signs, needs.allow_stuffed):
                by_mix[case.mix].append(case)
                self._budget.exact &= case.heartiness <= HEARTIEST
        return filter(None, map(self._pot_search, by_mix.values()))

    def _reach(self, sign: int) -> int:
        """The most Heartiness of this sign that a pot could hold."""
        sizes = {h * sign: items for h, items in self._by_heartiness.items() if h * sign > 0}
        heaps = sorted([size * item.held for size, items in sizes.items() for item in items])
        kinds = self._rules.numbers.max_kinds
        return min(sum(heaps[-kinds:]), self._portions * max(sizes, default=0))

    def _health(self, cases: Sequence[Case]) -> int | None:
        """How Healthiness bears on these cases, as `contenders` takes it."""
        if self.needs.healthy:
            return 1
        worths = [list(case.base.values()) for case in cases]
        if self._gives_run_status or any(each != sorted(each) for each in worths):
            return None
        return int(any(each[0] != each[-1] for each in worths))

    def _pot_search(self, cases: Sequence[Case]) -> PotSearch | None:
        portions, kinds = self._portions, self._rules.numbers.max_kinds
        highest, (takers, losers) = max(case.heartiness for case in cases), cases[0].mix
        light, heavy = max(0, -min(self._by_heartiness)), max(self._by_heartiness)
        # Whatever Heartiness is taken away must be made up again, and that takes portions too.
        slack = min(self._reach(-1), portions * light * heavy // (light + heavy))
        most = {
            h: min(portions, (highest + slack) // h if h > 0 else slack // -h) if h else portions
            for h in self._by_heartiness
        }
        valued = ((item, takers * item.gains + losers * item.losses) for item in self.items)
        if not (kept := contenders(valued, most, kinds, self._health(cases))):
            return None
        shape = Shape(kinds, portions, -slack, highest + slack)
        return PotSearch(kept, shape, cases, self._cases, self._budget)

    def _targets(self, cases: Sequence[Case]) -> Iterator[Target]:
        """A pot is covered by the target of its own sign, or by a looser one worth as much."""
        for case in cases:
            chances, base = self._chances[case.cook.id], case.base
            if self.needs.healthy or base[1] > max(base[0], base[-1]):
                yield Target(case, chances, base[1], least_healthiness=1)
            if self.needs.healthy:
                continue
            if base[0] > base[-1]:
                yield Target(case, chances, base[0], least_healthiness=0)
            yield Target(case, chances, base[-1], least_healthiness=None)

    def _commonest(self, pot: Sequence[tuple[Item, int]]) -> list[Ingredient]:
        """With each kind traded for the commonest that does the same."""
        taken, ingredients = {item.ingredient.name for item, _ in pot}, []
        for item, count in pot:
            taken.remove(item.ingredient.name)
            peers = self._by_heartiness[item.heartiness]
            twins = [i for i in peers if i.gains == item.gains and i.effect == item.effect]
            free = (i for i in twins if i.held >= count and i.ingredient.name not in taken)
            chosen = item if item.least else min(free, key=lambda twin: twin.rarity)
            taken.add(chosen.ingredient.name)
            ingredients += [chosen.ingredient] * count
        return ingredients
