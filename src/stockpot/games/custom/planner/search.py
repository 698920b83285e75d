"""The best dishes. Worth comes first, for all pots; only those that would place are then tried
against the pot's limits and costs."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from stockpot.core import progress
from stockpot.core.errors import Refusal
from stockpot.core.planning import Ranking
from stockpot.core.pot import Portion

from ..rules import meal, recipes
from ..rules.character import for_recipe, knows, too_soon
from ..rules.choices import Chosen, UndecidedError, decide_all, each_choice
from ..rules.context import Context
from ..rules.formulas.compiler import YES
from ..rules.formulas.tree import NUMBER, PERSONAL, Node
from ..rules.rows import Character, Sheet
from ..rules.state import State
from ..rules.step_limit import TooMuchWorkError, limited
from . import enumeration, matching
from .arrays import Ints, classes, split, totalled
from .pantry import Pantry
from .pots import Pots
from .problem import Problem
from .runs import ROWS, spend
from .scores import Batch, Options, Scores
from .sheet_fields import SheetFields
from .trees import FIXED, aggregates, keys, pot_inputs


class Limits(NamedTuple):
    pots: int = 600_000
    """Different pots to hold."""
    work: int = 20_000_000
    """Steps, as `step_limit` counts them, where all pots are held."""
    extra: int = 5_000_000
    """Past either of those: steps for a sample of pots, and again for improving on the best."""
    ways: int = 600_000
    """Ways for the eaters to choose, all together."""


_SEEDS, _SEEDS_FROM = 50, 10_000
"""Pots to improve on, should none have been found, and how many to choose them from."""

_BATCHES = 12
"""To work on at a time."""


class Found(NamedTuple):
    worth: float
    dish: meal.Dish
    piles: Ints


class _ShortError(Exception):
    """A limit or a cost holds back a pot that would place."""


class Search:
    """Offers the ranking the best of each recipe or, with no recipe, of each number of kinds."""

    def __init__(self, problem: Problem, ranking: Ranking[Found], limits: Limits) -> None:
        self.problem, self.ranking, self._limits = problem, ranking, limits
        self.game, self.request = problem.game, problem.request
        self.exact = True
        self._fields = SheetFields(problem)
        self._banned = {s.name for s in self.game.shelf()} - {s.name for s in self.request.stocks}
        self._sheets: dict[Hashable, Sheet] = {}

    def run(self) -> None:
        """Far fewer pots differ in worth than in cost, so costs count only once one has bitten."""
        try:
            self._run(Pantry(self.problem, self._fields, by_cost=False))
        except _ShortError:
            self.ranking.clear()
            self._run(Pantry(self.problem, self._fields, by_cost=True))

    def _run(self, pantry: Pantry) -> None:
        listed, limits = enumeration.Enumeration(pantry, self._limits.pots), self._limits
        pots, self.exact = listed.pots(), listed.exact
        self.scores, is_whole = Scores(pantry, self._fields), False
        with suppress(TooMuchWorkError), limited(limits.work if self.exact else limits.extra):
            self._score(pots, "Weighing the pots")
            is_whole = listed.exact
        if not is_whole:
            self.exact = False
            with suppress(TooMuchWorkError), limited(limits.extra):
                self._improve(pots)

    def _improve(self, pots: Pots) -> None:
        """Hill climbing: a sample, a pot for each recipe, then each leading pot's neighbours."""
        pantry = pots.pantry
        some = Pots(pantry, pots.piles[:, :: len(pots) // _SEEDS_FROM + 1])
        rows = matching.allowed(some)
        self._score(Pots(pantry, some.piles[:, rows[:: len(rows) // _SEEDS + 1]]))
        self._score(enumeration.table(pantry, enumeration.recipe_pots(pantry)))
        tried: set[tuple[int, ...]] = set()
        while True:
            leaders = (tuple(filter(None, each.piles.tolist())) for each in self.ranking.meals())
            if (piles := next((each for each in leaders if each not in tried), None)) is None:
                return
            tried.add(piles)
            near = enumeration.table(pantry, enumeration.neighbours(pantry, piles))
            spend(10 + near.piles.size // 100)
            self._score(near)

    # Dishes

    def _score(self, pots: Pots, doing: str = "Improving on the best pot") -> None:
        """Works out what these pots are worth, and offers the ranking those that would place."""
        step = min(ROWS, 10 * ROWS // len(pots.piles))
        progress.report(doing, 0)
        alike = list(self._orders(pots))
        for done, (rows, among, orders) in enumerate(alike):
            dishes = (dish for order in orders for dish in self._dishes(order, among))
            while some := list(islice(dishes, _BATCHES)):
                for start in range(0, len(rows), step):
                    progress.report(doing, (done + start / len(rows)) / len(alike))
                    batches = self.scores.batches(pots, part := rows[start : start + step], some)
                    costs = cache(partial(self._costs, pots, part))
                    for batch in sorted(batches, key=lambda batch: -round(batch.best.max(), 9)):
                        self._place(pots, part, batch, costs)

    def _orders(self, pots: Pots) -> Iterator[tuple[Ints, list[str], list[meal.Order]]]:
        """Each class of pots, the recipes that it could make, and each cook's order of one."""
        game, rows = self.game, matching.allowed(pots)
        menus = defaultdict[tuple[str | None, tuple[str, ...]], list[Character]](list)
        for cook in (c for c in self.request.cooks if not too_soon(game, c, meal.COOKING)):
            if game.rules.chooses_recipes:
                for key in (key for key in game.rules.recipes if knows(game, cook, key)):
                    menus[key, (key,)].append(cook)
            else:
                matched = () if game.rules.cooking.recipe else recipes.known_by(game, cook)
                menus[None, tuple(matched)].append(cook)
        for (named, known), cooks in menus.items():
            for members, among in matching.sorted_by_recipe(pots, rows, known):
                if among or not named:
                    asked = (
                        pots.portions(members[0]),
                        self.request.eaters,
                        named,
                        self.problem.inputs,
                    )
                    yield members, among, [meal.Order(c, *asked, defaults=False) for c in cooks]

    def _sheet(self, game: State, character: Character, recipe: str | None) -> Sheet:
        if (key := (character.id, recipe)) not in self._sheets:
            self._sheets[key] = for_recipe(
                game, self.problem.sheets[character.id], character, recipe
            )
        return self._sheets[key]

    def _dishes(
        self, order: meal.Order, among: list[str]
    ) -> Iterator[tuple[meal.Dish, list[Options]]]:
        """One for each way of choosing. Eaters who choose apart take their first option for now."""
        choices, apart = self.game.rules.choices, self.problem.apart

        def resolve(chosen: Chosen) -> tuple[meal.Dish, list[Options]] | None:
            spend()
            try:
                dish = meal.resolve(
                    self.game,
                    order._replace(chosen=chosen),
                    among,
                    checked=False,
                    sheet_of=self._sheet,
                )
                return dish, [self._seat(dish, each) for each in dish.context.facts.eaters]
            except UndecidedError as asked:
                if asked.key not in apart:
                    raise
                return resolve({**chosen, (asked.who, asked.key): asked.options[0]})
            except Refusal:
                return None

        usual: Chosen = {(None, k): choices[k].options[0] for k in apart if not choices[k].allowed}
        return (found for _, found in each_choice(resolve, usual) if found)

    def _seat(self, dish: meal.Dish, sheet: Sheet) -> Options:
        if not (apart := self.problem.apart):
            return [({}, sheet)]
        unmade = sheet.but(values={k: v for k, v in sheet.values.items() if k not in apart})
        deciding = partial(decide_all, dish.context.of(unmade), "eater", "cooking")
        ways = each_choice(partial(deciding, defaults=False), {})
        return [(chosen, after.sheet) for chosen, (after, _) in ways]

    # Limits and costs

    def _costs(self, pots: Pots, rows: Ints) -> Ints:
        """Pots that agree in this cost the same, and are allowed or refused together."""
        problem, pantry = self.problem, pots.pantry
        if not pantry.by_cost:
            return np.arange(len(rows))
        seen = pots.seen(
            pot_inputs([*problem.requires, *problem.limits, *problem.serving_costs]), rows
        )
        seen += [pots.size[rows], pots.kinds[rows], pots.digested(pantry.spent, rows)]
        return classes(seen, len(rows))[1]

    def _ways(self, batch: Batch) -> tuple[dict[int, Ints], Ints]:
        """Each seat's option in each way, earliest first; and which ways cost and allow alike."""
        problem, ways = self.problem, dict[int, Ints]()
        count = math.prod(map(len, batch.regrets.values()))
        self.exact &= count <= self._limits.ways
        index = np.arange(count := min(count, self._limits.ways))
        if not batch.regrets:
            return ways, index
        for seat, options in batch.regrets.items():
            index, option = np.divmod(index, len(options))
            ways[seat] = option.astype(np.uint8)
        order = np.argsort(sum(ways.values(), index), kind="stable")
        ways = {seat: option[order] for seat, option in ways.items()}
        trees = [*problem.requires, *problem.limits]
        trees += (Node("eaters", NUMBER, "sum", YES, cost) for cost in problem.serving_costs)
        nodes = [n for n in aggregates(trees, "eaters") if n.keys("eaters") & {*problem.apart}]
        if keys(trees, "cook", "choice") & {*problem.apart} or any(
            arg.scopes - FIXED - PERSONAL - {"eater"} for node in nodes for arg in node.args
        ):
            return ways, np.arange(count)
        members, lines = list[Context](), list[Ints]()
        for seat, option in ways.items():
            lines.append(option + np.int32(len(members) + 1))
            members += (batch.dish.context.of(sheet) for _, sheet in batch.seats[seat])
        return ways, classes((totalled(n, members).over(np.array(lines)) for n in nodes), count)[1]

    def _place(self, pots: Pots, rows: Ints, batch: Batch, costs: Callable[[], Ints]) -> None:
        made, ranking = tuple(batch.dish.recipes), self.ranking
        if not ranking.wants(batch.best.max(), (0,), made or None):
            return
        best, ways = batch.best.round(9), cache(partial(self._ways, batch))
        verdicts: dict[tuple[int, int], bool] = {}
        groups = [np.arange(len(rows))] if made else split(np.arange(len(rows)), [pots.kinds[rows]])
        for places in sorted(groups, key=lambda places: -best[places].max()):
            shape = made or int(pots.kinds[rows[places[0]]])
            while len(places):
                n = places[best[places].argmax()]
                row, cost = rows[n], (int(pots.size[rows[n]]),)
                if not ranking.wants(batch.best[n], cost, shape):
                    break
                options, alike = ways()
                spend(1 + (len(alike) + len(places)) * max(6, len(options)) // 30_000)
                short = (batch.regrets[seat][option, n] for seat, option in options.items())
                worths = batch.best[n] - sum(short, np.zeros(len(alike)))
                while ranking.wants(worths[way := int(worths.round(9).argmax())], cost, shape):
                    dish = verdicts.get(key := (costs()[n], alike[way]), True) and self._cooked(
                        batch,
                        pots.portions(row),
                        {seat: each[way] for seat, each in options.items()},
                    )
                    if dish:
                        found = Found(float(worths[way]), dish, pots.piles[:, row].copy())
                        ranking.offer(found.worth, cost, shape, found)
                        break
                    verdicts[key], worths[alike == alike[way]] = False, -np.inf
                if not ranking.wants(batch.best[n], cost, shape):
                    break
                if not pots.pantry.by_cost:
                    raise _ShortError
                is_same = costs()[places] == costs()[n]
                for each in batch.regrets.values():
                    is_same &= np.isclose(each[:, places], each[:, [n]], 0, 1e-9).all(axis=0)
                places = places[~is_same]

    def _cooked(
        self, batch: Batch, portions: Sequence[Portion], options: Mapping[int, int]
    ) -> meal.Dish | None:
        """If it can be cooked and paid for, with the eaters choosing so."""
        spend(3 + len(portions) // 2)
        order = batch.dish.order
        chosen = {
            key: made for key, made in order.chosen.items() if key[1] not in self.problem.apart
        }
        for number, seat in enumerate(batch.seats):
            chosen |= seat[options.get(number, 0)][0]
        try:
            order = order._replace(portions=portions, chosen=chosen)
            dish = meal.resolve(self.game, order, batch.dish.recipes, sheet_of=self._sheet)
            dish.pay(self.game.fork())
        except Refusal:
            return None
        return None if self._banned & dish.cost.keys() else dish
