"""Spreads over Food Groups, best bound first; then, within one, a question at a time."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import count
from math import inf
from typing import NamedTuple, Self

from stockpot.core.planning import Budget, PlanRequest, Ranking, exceeds
from stockpot.core.pot import Portion

from ..rules import check, eating, meal
from ..rules.game import Game
from ..rules.rows import Character, Recipe
from .books import Book, Books, Spread
from .bounds import Bounds
from .branches import Branch, Branches
from .features import Features, Slot
from .fillings import Fillings
from .tables import Tables
from .trends import Trends
from .worth import Worth

WORK_LIMIT = 200_000
"""Bounds worked out in one search."""


class Invention(NamedTuple):
    """For the adviser: a recipe that the cook may add, with a list to suit each spread."""

    widest: Recipe
    """As if it could list every group."""
    lists: Callable[[Spread], Iterable[Recipe]]


class Chef(NamedTuple):
    character: Character
    recipes: Sequence[Recipe]
    invents: Invention | None = None


class Find(NamedTuple):
    cook: Character
    recipes: list[Recipe]
    pot: list[Portion]
    """Simplicity's chosen ingredient comes first."""
    picks: list[str]
    """The slug of each counted eater's quality, or "" if the Meal has none."""


class _Lead(NamedTuple):
    """One cook's Meals of one spread."""

    cook: Character
    chance: float
    book: Book
    slots: tuple[Slot, ...]
    spread: Spread
    portions: int


_Found = tuple[_Lead, list[Portion]]


class Search:
    """One pantry, party and goal. Its tables are shared by every question put to it."""

    def __init__(
        self, game: Game, request: PlanRequest, bonuses: Iterable[str], budget: Budget
    ) -> None:
        rules = self._rules = game.rules
        self._request, self._budget, self.worth = request, budget, Worth(rules, request.goal)
        stocked = {slug for stock in request.stocks for slug in stock.ingredient.qualities}
        self._qualities, harms = meal.quality_boons(
            rules, (q for q in rules.qualities if q in stocked)
        )
        tables = Tables(self.worth, request.eaters, self._qualities, harms)
        suffered = [boon for eater in request.eaters for boon in eating.suffered(eater)]
        harms = harms + [
            boon for n, boon in enumerate(suffered) if boon not in harms + suffered[:n]
        ]
        self._trends = Trends(
            self.worth, [*map(tables.bonus, set(bonuses))], self._qualities, harms
        )
        features = Features(rules, tables, self._trends)
        self._chances = {cook.id: self._list_chances(cook) for cook in request.cooks}
        self._fillings = Fillings(
            game, request, features, max(1, *map(len, self._chances.values())), budget
        )
        self._books = Books(rules, features)
        self._bounds = Bounds(tables, self._trends, features, self._books)
        self._branches = Branches(rules, self._trends, features, self._books, self._fillings)
        self._cached = (tables, features, self._books, self._bounds, self._branches)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Caches point back at their owners, so a server would keep them for a long time."""
        for part in self._cached:
            vars(part).clear()

    def _list_chances(self, cook: Character) -> list[Fraction]:
        odds = check.odds(self._rules, cook)
        return self._request.chances(odds, partial(check.target, self._rules))

    def best(self, cooks: Sequence[Chef], top: int, above: float = -inf) -> list[Find]:
        ranking: Ranking[_Found] = Ranking(top, above)
        order = count()
        queue: list[tuple[float, int, int, _Lead | tuple[Chef, float]]] = [
            (-self.roughly(cook, n) * chance, n, next(order), (cook, float(chance)))
            for cook in cooks
            for n, chance in enumerate(self._chances[cook.character.id], 1)
            if sum(self._fillings.least.values()) <= n <= sum(self._fillings.room.values())
        ]
        heapq.heapify(queue)
        while queue:
            bound, n, _, entry = heapq.heappop(queue)
            if not ranking.wants(-bound, (n,)):
                continue
            if isinstance(entry, _Lead):
                if ranking.wants(-bound, (n,), entry.spread) and (
                    self._budget.spend() or not ranking.meals()
                ):
                    self._descend(
                        ranking, entry, self._branches.of(entry.book, entry.spread, entry.slots)
                    )
                continue
            for lead in self._leads(*entry, n):
                # Half the work is kept back for looking into the spreads found.
                if not self._budget.spend(1 + n // 8, share=0.5):
                    break
                heapq.heappush(queue, (-self._ceiling(lead, lead.slots), n, next(order), lead))
        return [self._finish(*found) for found in ranking.meals()]

    def roughly(self, cook: Chef, portions: int) -> float:
        """A bound on every spread of this size: as if each group had all the portions."""
        if not self._trends.more_portions_help:
            return inf
        fillings = self._fillings
        slots = [
            Slot(g, portions, bits, portions)
            for g, bits in fillings.union.items()
            if fillings.room[g]
        ]
        book = tuple(self._books.number(r) for r in cook.recipes if len(r.groups) <= portions)
        book += (self._books.number(cook.invents.widest),) if cook.invents else ()
        return self._bounds.ceiling(book, (), slots, meal.relief(self._rules, portions))

    def _leads(self, cook: Chef, chance: float, portions: int) -> Iterator[_Lead]:
        books = self._books
        known = tuple(map(books.number, cook.recipes))
        for slots in self._split([g for g, room in self._fillings.room.items() if room], portions):
            spread = tuple([slot[:2] for slot in slots])
            lead = _Lead(
                cook.character, chance, books.suited(known, slots), slots, spread, portions
            )
            if cook.invents is None:
                yield lead
                continue
            for new in books.suited(tuple(map(books.number, cook.invents.lists(spread))), slots):
                yield lead._replace(book=(*lead.book, new))

    def _split(self, groups: Sequence[str], portions: int) -> Iterator[tuple[Slot, ...]]:
        if not groups:
            if not portions:
                yield ()
            return
        group, *rest = groups
        fillings = self._fillings
        fewest = max(fillings.least[group], portions - sum(fillings.room[other] for other in rest))
        for taken in range(fewest, min(portions, fillings.room[group]) + 1):
            slot = (Slot(group, taken, fillings.union[group], taken),) if taken else ()
            yield from (slot + others for others in self._split(rest, portions - taken))

    def _ceiling(self, lead: _Lead, slots: Sequence[Slot]) -> float:
        relief, sets = (
            meal.relief(self._rules, lead.portions),
            self._books.together(lead.book, lead.spread, slots),
        )
        return lead.chance * max(
            [self._bounds.ceiling(book, lead.spread, slots, relief) for book in sets]
        )

    def _descend(self, ranking: Ranking[_Found], lead: _Lead, chosen: list[Branch]) -> None:
        """Every group answers one question before any is asked the next."""
        undecided = [(b.stage, len(b.forks), index) for index, b in enumerate(chosen) if b.forks]
        if not undecided:
            pot = [portion for branch in chosen for portion in branch.portions]
            expected = lead.chance * self._bounds.settle(lead.book, pot).gain
            ranking.offer(expected, (lead.portions,), lead.spread, (lead, pot))
            return
        *_, index = min(undecided)
        slots, scored = [branch.slot for branch in chosen], []
        for fork in chosen[index].forks:
            slots[index] = fork.slot
            scored.append((self._ceiling(lead, slots), fork))
        self._budget.spend(len(scored))
        for bound, fork in sorted(scored, key=lambda each: -each[0]):
            if ranking.wants(bound, (lead.portions,), lead.spread):
                self._descend(ranking, lead, [*chosen[:index], fork, *chosen[index + 1 :]])
            if not self._budget.spend(0):
                break

    def _finish(self, lead: _Lead, pot: list[Portion]) -> Find:
        """Trade each portion for a commoner one, where that loses nothing."""
        best = self._bounds.settle(lead.book, pot)
        for index in reversed(range(len(pot))):
            for other in self._fillings.commoner(pot, index):
                traded = [*pot[:index], other, *pot[index + 1 :]]
                if not exceeds(best.gain, (outcome := self._bounds.settle(lead.book, traded)).gain):
                    best, pot = outcome, traded
                    break
        picks = [self._qualities[pick - 1].slug if pick else "" for pick in best.picks]
        return Find(lead.cook, [self._books.recipes[n] for n in lead.book], best.pot, picks)
