"""Branch and bound, best first: a number of portions, then their spread, then the portions."""

import heapq
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import count, islice, takewhile
from math import inf
from typing import NamedTuple

import numpy as np

from stockpot.core.planning import Budget, Cost, PlanRequest, Ranking, exceeds
from stockpot.core.pot import Portion

from ..rules import check
from ..rules.game import Game
from ..rules.rows import Character, Recipe
from .bounds import Bounds
from .candidates import Candidates, Slots
from .pantry import Pantry
from .recipes import Recipes, suited

WORK_LIMIT = 200_000
"""Bounds worked out in one search."""

_SPREADS_AT_ONCE = 256
_ANY: Slots = frozenset()
"""No spread in particular."""
Invent = Callable[[Slots], Iterable[Recipe]]
"""New recipes to suit a spread. For no spread, one that lists every group."""


class Find(NamedTuple):
    """A pot that the search found, and who cooks it."""

    cook: Character
    recipes: list[Recipe]
    pot: list[Portion]
    """Simplicity's chosen ingredient comes first."""
    chance: Fraction
    expected: float
    """In floating point. A plan has the exact figure."""

    @property
    def cost(self) -> Cost:
        return sum(bool(portion.ingredient.qualities) for portion in self.pot), len(self.pot)


class _Branch(NamedTuple):
    """One cook's Meals of one size and, unless `spread` is empty, one spread."""

    cook: Character
    chance: float
    size: int
    recipes: Recipes
    invent: Invent | None
    spread: Slots = _ANY
    groups: Sequence[Candidates] = ()
    invented: Recipe | None = None
    rough: tuple[int, ...] = ()
    """In place of `spread`, while it has only a rough bound: the numbers of its `groups`."""

    @property
    def shape(self) -> Hashable:
        """Only the best Meal of each shape is an answer."""
        return self.invent or self.spread


_Ranking = Ranking[tuple[_Branch, list[Portion]]]


class Search:
    """One pantry, party and goal. Each call of `best` shares what the others worked out."""

    def __init__(self, game: Game, request: PlanRequest, bounds: Bounds, budget: Budget) -> None:
        rules = self._rules = game.rules
        self._game, self._budget, self._bounds = game, budget, bounds

        self._chances = [
            (cook, request.chances(check.odds(rules, cook), partial(check.target, rules)))
            for cook in sorted(request.cooks, key=lambda cook: -check.bonus(rules, cook))
        ]
        most = max(1, *(len(chances) for _, chances in self._chances))
        self._pantry = Pantry(game, request, bounds.tables, budget, most)

    def best(
        self,
        top: int,
        above: float = -inf,
        size: int | None = None,
        inventions: Sequence[Invent | None] = (None,),
    ) -> list[Find]:
        """The best of each spread, or of each invention.

        Among equals, that has the fewest portions with a quality, and then the fewest of all.
        """
        ranking: _Ranking = Ranking(top, above)
        order = count()
        queue = [
            (-bound, branch.size, next(order), branch)
            for invent in inventions
            for bound, branch in self._sizes(invent, size)
        ]
        heapq.heapify(queue)
        while queue and ranking.wants(-queue[0][0], (0, 0)):
            bound, _, _, branch = heapq.heappop(queue)
            if not ranking.wants(-bound, (0, branch.size), branch.shape):
                continue
            if not (branch.spread or branch.rough):
                found = self._rough_spreads(branch)
            elif not self._budget.spend(bool(branch.spread)) and ranking.meals():
                continue
            elif branch.rough:
                found = ((self._bound(each, each.groups), each) for each in self._spread(branch))
            else:
                chosen = self._pantry.worth_trying(branch.recipes, branch.spread, branch.groups)
                self._narrow(ranking, branch, chosen)
                continue
            for bound, each in found:
                heapq.heappush(queue, (-bound, each.size, next(order), each))
        return [self._finish(*found) for found in ranking.meals()]

    def _sizes(self, invent: Invent | None, only: int | None) -> Iterator[tuple[float, _Branch]]:
        """Each cook and size, with its bound."""
        for cook, chances in self._chances:
            for size, chance in enumerate(chances, 1):
                if only in (None, size) and (groups := self._pantry.any_pot(size)):
                    known = [r for r in self._game.recipes(cook) if len(r.groups) <= size]
                    known += invent(_ANY) if invent else ()
                    recipes = tuple(map(self._bounds.known, known))
                    gain = self._bounds.of_size(recipes, size, groups)
                    yield chance * gain, _Branch(cook, float(chance), size, recipes, invent)

    def _rough_spreads(self, branch: _Branch) -> Iterator[tuple[float, _Branch]]:
        """Every spread of a size, with its rough bound."""
        cook, chance, size, recipes, invent, *_ = branch
        groups, spreads = self._pantry.spreads(size)
        child = partial(_Branch, cook, chance, size, recipes, invent, _ANY, groups, None)
        # Half the work is kept back for looking into the spreads found.
        paid = takewhile(lambda _: self._budget.spend(1 + size // 8, share=0.5), spreads)
        while some := list(islice(paid, _SPREADS_AT_ONCE)):
            bounds = chance * self._bounds.of_spreads(recipes, size, groups, np.array(some))
            yield from zip(bounds.tolist(), map(child, some), strict=True)

    def _spread(self, branch: _Branch) -> Iterator[_Branch]:
        """A rough spread with only the recipes that could apply: once, or for each invention."""
        cook, chance, size, recipes, invent, *_ = branch
        groups = [branch.groups[number - 1] for number in branch.rough if number]
        spread = _ANY.union(*[each.slots for each in groups])
        known = suited(recipes[:-1] if invent else recipes, spread, groups)
        if invent is None:
            yield _Branch(cook, chance, size, known, None, spread, groups)
        for n, new in enumerate(invent(spread) if invent else ()):
            if n and not self._budget.spend():
                return
            if added := suited((self._bounds.known(new),), spread, groups):
                yield _Branch(cook, chance, size, known + added, invent, spread, groups, new)

    def _bound(self, branch: _Branch, chosen: Sequence[Candidates]) -> float:
        return branch.chance * self._bounds.of_candidates(branch.recipes, branch.spread, chosen)

    def _narrow(self, ranking: _Ranking, branch: _Branch, chosen: list[Candidates]) -> None:
        """Depth first, splitting one group's candidates at a time, the coarsest split first."""
        special = sum([each.special for each in chosen])
        undecided = [(c.split, len(c.forks), index) for index, c in enumerate(chosen) if c.forks]
        if not undecided:
            pot = [portion for each in chosen for portion in each.portions]
            expected = branch.chance * self._bounds.of_pot(branch.recipes, pot)[0]
            ranking.offer(expected, (special, branch.size), branch.shape, (branch, pot))
            return
        *_, index = min(undecided)
        scored = []
        for fork in chosen[index].forks:
            narrower = [*chosen[:index], fork, *chosen[index + 1 :]]
            cost = (special - chosen[index].special + fork.special, branch.size)
            scored.append((self._bound(branch, narrower), cost, narrower))
        self._budget.spend(len(scored))
        for bound, cost, narrower in sorted(scored, key=lambda each: (-each[0], each[1])):
            if ranking.wants(bound, cost, branch.shape):
                self._narrow(ranking, branch, narrower)
            if not self._budget.spend(0):
                break

    def _finish(self, branch: _Branch, pot: list[Portion]) -> Find:
        """Trade each portion for one of a lower grade, where that loses nothing."""
        gain, ordered = self._bounds.of_pot(branch.recipes, pot)
        for index in reversed(range(len(pot))):
            for other in self._pantry.commoner(pot, index):
                traded = [*pot[:index], other, *pot[index + 1 :]]
                if not exceeds(gain, (outcome := self._bounds.of_pot(branch.recipes, traded))[0]):
                    pot, ordered = traded, outcome[1]
                    break
        recipes = [*self._game.recipes(branch.cook), *filter(None, [branch.invented])]
        chance = check.odds(self._rules, branch.cook).at_least(check.target(self._rules, len(pot)))
        return Find(branch.cook, recipes, ordered, chance, branch.chance * gain)
