"""A whole rest: a first pot, and then the single best pot of each hour, whatever the dice say.

The single best pot is always among the first pots tried, so the rest is never worse than cooking
that hour after hour. Asking again each hour can only improve on it.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from stockpot.core import pot, progress
from stockpot.core.planning import Budget, PlanRequest

from ..rules import meal
from ..rules.game import Game
from ..rules.rows import Character
from .bounds import Bounds
from .results import NextPot
from .search import WORK_LIMIT, Find, Search

FIRST_POTS = 5
"""How many of the best single pots a rest may start with."""
_WORK = 5_000
"""No further first pot is tried once a rest has taken the work of this many bounds."""
_LEAST = 1_000
"""What each later search may still take, once the rest has had the work of one whole plan."""
_SETTING_UP = 100
"""What each search counts as, besides its own bounds."""


class Step(NamedTuple):
    """A pot, and what follows it. None is to cook no more."""

    find: Find
    pot: NextPot
    expected: Fraction
    """Of this pot and all that follow."""
    after_success: NextPot | None
    after_failure: NextPot | None


class Rest:
    def __init__(self, game: Game, request: PlanRequest, bounds: Bounds, pots: int) -> None:
        self._game, self._request, self._pots = game, request, pots
        self._first, self._worth = bounds, bounds.tables.worth
        self._bounds = {_state(bounds.tables.eaters): bounds}
        self._steps: dict[Hashable, Step | None] = {}
        self._spent = 0

    def first_steps(self, search: Search, finds: list[Find]) -> Iterator[Step]:
        """The best single pot, the best with a portion more, and the runners-up."""
        request = self._request._replace(eaters=self._first.tables.eaters)
        # With time to try again, a richer and riskier Meal may be worth the ingredients.
        richer = search.best(1, size=len(finds[0].pot) + 1)
        tried = set()
        for find in (finds[0], *richer, *finds[1:FIRST_POTS]):
            spread = frozenset(Counter(portion.ingredient.group for portion in find.pot).items())
            if spread not in tried and self._spent < _WORK:
                tried.add(spread)
                yield self._step(request, find, cooked=0)

    def _at(self, cooked: int) -> Game:
        game = self._game.fork()
        minutes = cooked * game.rules.numbers.cooking_minutes
        game.put(game.scene.but(clock=game.scene.clock + minutes))
        return game

    def _step(self, request: PlanRequest, find: Find, cooked: int) -> Step:
        rules, chance = self._game.rules, find.chance
        name, contents = meal.resolve(rules, find.recipes, find.pot)
        servings = [self._worth.best_serving(eater, name, contents) for eater in request.eaters]
        success = failure = None
        if cooked + 1 < self._pots:
            unfed = self._left(request, Counter(contents.ingredients), cooked)
            fed = unfed._replace(eaters=[serving.fed(rules) for serving in servings])
            success = self._best(fed, cooked + 1)
            failure = self._best(unfed, cooked + 1) if chance < 1 else None
        gain = sum(serving.worth for serving in servings) + (success.expected if success else 0)
        expected = chance * gain + (1 - chance) * (failure.expected if failure else 0)
        cooks = NextPot(
            ingredients=[portion.ingredient.name for portion in find.pot],
            cook=find.cook.name,
            chance=float(chance),
            keep=[serving.eater.name for serving in servings if serving.keeps],
        )
        return Step(find, cooks, expected, success and success.pot, failure and failure.pot)

    def _left(self, request: PlanRequest, used: Counter[str], cooked: int) -> PlanRequest:
        """What is left for the next pot, which need not hold what `--use` named."""
        game = self._at(cooked)
        stocks = [s for s in request.stocks if not (s.name in request.must and game.is_reserved(s))]
        if not game.unlimited:
            left = (pot.draw(game, s, used[s.name])[0] if s.name in used else s for s in stocks)
            stocks = [stock for stock in left if stock.lots]
        return request._replace(stocks=stocks, must=Counter())

    def _best(self, request: PlanRequest, cooked: int) -> Step | None:
        eaters = _state(request.eaters)
        lots = tuple([(lot.uses, lot.obtained, s.id) for s in request.stocks for lot in s.lots])
        if (key := (cooked, eaters, lots)) not in self._steps:
            game, budget = self._at(cooked), Budget(max(WORK_LIMIT - self._spent, _LEAST))
            if eaters not in self._bounds:
                self._bounds[eaters] = Bounds(self._first.tables.later(request.eaters))
            finds = Search(game, request, self._bounds[eaters], budget).best(1, above=0)
            self._spent += _SETTING_UP + budget.spent
            # The first pot alone has two outcomes, each of those has two more, and so on.
            searched = len(self._steps) / (2**self._pots - 2)
            progress.report("Planning the rest", min(searched, self._spent / _WORK))
            self._steps[key] = self._step(request, finds[0], cooked) if finds else None
        return self._steps[key]


def _state(eaters: Sequence[Character]) -> tuple[str, ...]:
    return tuple(eater.model_dump_json() for eater in eaters)
