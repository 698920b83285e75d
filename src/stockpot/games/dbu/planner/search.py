"""Spreads over Food Groups, best bound first; then, within one, a question at a time."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import count
from math import inf
from typing import NamedTuple

from stockpot.core.planning import Budget, Cost, PlanRequest, Ranking, exceeds
from stockpot.core.pot import Portion

from ..rules import check, meal
from ..rules.game import Game
from ..rules.rows import Character, Recipe
from . import choices
from .bounds import Bounds
from .choices import Choice
from .fillings import Fact, Facts, Fillings, Relevant
from .memo import remembered
from .recipes import Book, Spread
from .trends import HELPS, HURTS

WORK_LIMIT = 200_000
"""Bounds worked out in one search."""
_GRADES = 10
"""No ingredient counts as a higher grade, even while it is fresh."""


class Invention(NamedTuple):
    """For the adviser: a recipe that the cook may add, with a list to suit each spread."""

    widest: Recipe
    """As if it could list every group."""
    lists: Callable[[Spread], Iterable[Recipe]]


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
    """One cook's Meals of one size and, unless it is empty, one spread."""

    cook: Character
    chance: float
    size: int
    book: Book
    spread: Spread = ()
    invented: Recipe | None = None


class Search:
    """One pantry, party and goal. What it works out is shared by every question put to it."""

    def __init__(self, game: Game, request: PlanRequest, bounds: Bounds, budget: Budget) -> None:
        rules = self._rules = game.rules
        self._game, self._budget = game, budget
        self._bounds, self._trends, self._recipes = bounds, bounds.trends, bounds.recipes
        self._chances = [
            (cook, request.chances(check.odds(rules, cook), partial(check.target, rules)))
            for cook in sorted(request.cooks, key=lambda cook: -check.bonus(rules, cook))
        ]
        most = max(1, *(len(chances) for _, chances in self._chances))
        self._fillings = Fillings(game, request, bounds.tables, bounds.trends, most)
        self._groups = [group for group, room in self._fillings.room.items() if room]

    def best(
        self,
        top: int,
        invention: Invention | None = None,
        above: float = -inf,
        size: int | None = None,
    ) -> list[Find]:
        """Among equals, the fewest portions with a quality, and then the fewest of all."""
        ranking: Ranking[tuple[_Branch, list[Portion]]] = Ranking(top, above)
        order = count()
        queue = [
            (-self._roughly(branch, invention), branch.size, next(order), branch)
            for branch in self._sizes()
            if size in (None, branch.size)
        ]
        heapq.heapify(queue)
        while queue:
            bound, _, _, branch = heapq.heappop(queue)
            if not ranking.wants(-bound, (0, branch.size), branch.spread):
                continue
            if branch.spread:
                if self._budget.spend() or not ranking.meals():
                    relevant = self._recipes.relevant(branch.book, branch.spread)
                    self._narrow(
                        ranking, branch, [self._choice(*each, relevant) for each in branch.spread]
                    )
                continue
            for found, anything in self._spreads(branch, invention):
                # Half the work is kept back for looking into the spreads found.
                if not self._budget.spend(1 + branch.size // 8, share=0.5):
                    break
                heapq.heappush(
                    queue, (-self._bound(found, anything), branch.size, next(order), found)
                )
        return [self._finish(*found) for found in ranking.meals()]

    def rough_bound(self, invention: Invention, size: int) -> float:
        """A rough measure of what a recipe could do for a pot of this size."""
        return max(
            self._roughly(branch, invention) for branch in self._sizes() if branch.size == size
        )

    def _sizes(self) -> Iterator[_Branch]:
        least = sum(map(len, self._fillings.must.values()))
        for cook, chances in self._chances:
            book = tuple(map(self._recipes.entry, self._game.recipes(cook)))
            for size, chance in enumerate(chances, 1):
                if least <= size <= sum(self._fillings.room.values()):
                    yield _Branch(cook, float(chance), size, book)

    def _roughly(self, branch: _Branch, invention: Invention | None) -> float:
        """A bound on every spread of a size: as if each group could have all the portions."""
        book = tuple(entry for entry in branch.book if len(entry.recipe.groups) <= branch.size)
        book += (self._recipes.entry(invention.widest),) if invention else ()
        anything = [self._anything(group, branch.size) for group in self._groups]
        relief = meal.relief(self._rules, branch.size)
        return branch.chance * self._bounds.given(book, (), (), anything, relief)

    def _spreads(
        self, branch: _Branch, invention: Invention | None
    ) -> Iterator[tuple[_Branch, list[Choice]]]:
        recipes = self._recipes
        for spread in self._split(self._groups, branch.size):
            anything = [self._anything(*each) for each in spread]
            found = branch._replace(book=recipes.suited(branch.book, anything), spread=spread)
            if invention is None:
                yield found, anything
            for new in invention.lists(spread) if invention else ():
                if entry := recipes.suited((recipes.entry(new),), anything):
                    yield found._replace(book=found.book + entry, invented=new), anything

    def _split(self, groups: Sequence[str], size: int) -> Iterator[Spread]:
        if not groups:
            yield ()
            return
        (group, *rest), room = groups, self._fillings.room
        fewest = max(len(self._fillings.must[group]), size - sum(room[other] for other in rest))
        for taken in range(fewest, min(size, room[group]) + 1):
            own = ((group, taken),) if taken else ()
            yield from (own + others for others in self._split(rest, size - taken))

    @remembered()
    def _anything(self, group: str, size: int) -> Choice:
        if size > 1:
            return choices.several(self._anything(group, 1), size)
        kinds = [self._fillings.must[group], *self._fillings.kinds[group]]
        unlike = {(n, p.age, n or id(p)): p for n, kind in enumerate(kinds) for p in kind}
        return choices.any_of([choices.only(self._rules, (p,)) for p in unlike.values()])

    def _choice(self, group: str, size: int, relevant: Relevant) -> Choice:
        """Only the facts that this group could supply tell its fillings apart."""
        anything = self._anything(group, size)
        possible: set[Fact] = {("shelf grade", n + 1) for n in range(*anything.shelf_grades)}
        possible.update(("stands in", slot) for slot in anything.stand_ins)
        return self._tree(group, size, relevant.helps & possible, relevant.hurts & possible)

    @remembered()
    def _tree(self, group: str, size: int, helps: Facts, hurts: Facts) -> Choice:
        rules, trends = self._rules, self._trends
        if rules.house_rules.whole_meal_grade:
            trend, useful = trends.of_any_f, _GRADES
        else:
            trend, useful = trends.of_f[group], rules.numbers.f_cap - size + 1
        grades: list[Fact] = [("grade", n + 1) for n in range(useful)]
        helps = helps.union(grades * (HELPS in trend))
        hurts = hurts.union(grades * (HURTS in trend))
        ways = self._fillings.ways(group, size, Relevant(helps, hurts), self._budget)
        held = self._anything(group, size).stand_ins
        wanted = frozenset(slot for slot in held if ("stands in", slot) in helps | hurts)
        return choices.tree([choices.only(rules, way.portions, wanted) for way in ways])

    def _bound(self, branch: _Branch, chosen: Sequence[Choice]) -> float:
        relief = meal.relief(self._rules, branch.size)
        return branch.chance * self._bounds.of_spread(branch.book, branch.spread, chosen, relief)

    def _narrow(
        self, ranking: Ranking[tuple[_Branch, list[Portion]]], branch: _Branch, chosen: list[Choice]
    ) -> None:
        """Every group answers one question before any is asked the next."""
        special = sum([choice.special for choice in chosen])
        undecided = [(c.question, len(c.forks), index) for index, c in enumerate(chosen) if c.forks]
        if not undecided:
            pot = [portion for choice in chosen for portion in choice.portions]
            expected = branch.chance * self._bounds.of_pot(branch.book, pot)[0]
            ranking.offer(expected, (special, branch.size), branch.spread, (branch, pot))
            return
        *_, index = min(undecided)
        scored = []
        for fork in chosen[index].forks:
            narrower = [*chosen[:index], fork, *chosen[index + 1 :]]
            cost = (special - chosen[index].special + fork.special, branch.size)
            scored.append((self._bound(branch, narrower), cost, narrower))
        self._budget.spend(len(scored))
        for bound, cost, narrower in sorted(scored, key=lambda each: (-each[0], each[1])):
            if ranking.wants(bound, cost, branch.spread):
                self._narrow(ranking, branch, narrower)
            if not self._budget.spend(0):
                break

    def _finish(self, branch: _Branch, pot: list[Portion]) -> Find:
        """Trade each portion for one of a lower grade, where that loses nothing."""
        gain, ordered = self._bounds.of_pot(branch.book, pot)
        for index in reversed(range(len(pot))):
            for other in self._fillings.commoner(pot, index):
                traded = [*pot[:index], other, *pot[index + 1 :]]
                if not exceeds(gain, (outcome := self._bounds.of_pot(branch.book, traded))[0]):
                    pot, ordered = traded, outcome[1]
                    break
        recipes = [*self._game.recipes(branch.cook), *filter(None, [branch.invented])]
        chance = check.odds(self._rules, branch.cook).at_least(check.target(self._rules, len(pot)))
        return Find(branch.cook, recipes, ordered, chance, branch.chance * gain)
