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

from stockpot.core.errors import Refusal
from stockpot.core.planning import Budget, Ranking
from stockpot.core.pot import Portion

from ..rules import meal, recipes
from ..rules.character import for_recipe, knows, too_soon
from ..rules.choices import Chosen, UndecidedError, decide_all, each_choice
from ..rules.context import Context
from ..rules.formulas.compiler import YES
from ..rules.formulas.tree import NUMBER, PERSONAL, Node
from ..rules.rows import Character, Sheet
from ..rules.state import State
from . import listing, matching
from .arrays import Ints, classes, split, totalled
from .cells import Cells
from .pots import Pots
from .reading import FIXED, Reading, aggregates, keys, sights
from .scores import Batch, Scores, Seat
from .shelf import Shelf
from .sitting import ROWS, SpentError, spend


class Limits(NamedTuple):
    pots: int = 600_000
    """Different pots to hold."""
    work: int = 600_000
    """Questions to the resolver, where all pots are held."""
    effort: int = 20_000
    """Past either of those: for a sample of pots, and again for improving on the best."""
    ways: int = 600_000
    """Ways for the eaters to choose, all together."""


_SEEDS = 50
"""Pots to improve on, should none have been found."""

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

    def __init__(self, reading: Reading, ranking: Ranking[Found], limits: Limits) -> None:
        self.reading, self.ranking, self._limits = reading, ranking, limits
        self.game, self.request = reading.game, reading.request
        self.exact = True
        self._cells = Cells(reading)
        self._banned = {s.name for s in self.game.shelf()} - {s.name for s in self.request.stocks}
        self._sheets: dict[Hashable, Sheet] = {}

    def run(self) -> None:
        """Far fewer pots differ in worth than in cost, so costs count only once one has bitten."""
        try:
            self._run(Shelf(self.reading, self._cells, by_cost=False))
        except _ShortError:
            self.ranking.clear()
            self._run(Shelf(self.reading, self._cells, by_cost=True))

    def _run(self, shelf: Shelf) -> None:
        lister, limits = listing.Listing(shelf, self._limits.pots), self._limits
        pots, self.exact = lister.pots(), lister.exact
        self._budget = budget = Budget(limits.work if self.exact else limits.effort)
        self.scores = Scores(shelf, self._cells, budget)
        with suppress(SpentError):
            self._look(pots)
        if not (lister.exact and budget.exact):
            self.exact, budget.limit = False, budget.spent + limits.effort
            with suppress(SpentError):
                self._improve(pots)
        budget.limit += limits.work

    def _improve(self, pots: Pots) -> None:
        """Tries each recipe by the book, then the best pot's neighbours, until no leader is new."""
        shelf, rows = pots.shelf, matching.allowed(pots)
        self._look(Pots(shelf, pots.piles[:, rows[:: len(rows) // _SEEDS + 1]]))
        self._look(listing.table(shelf, listing.by_the_book(shelf)))
        tried: set[tuple[int, ...]] = set()
        while True:
            leaders = (tuple(filter(None, each.piles.tolist())) for each in self.ranking.meals())
            if (piles := next((each for each in leaders if each not in tried), None)) is None:
                return
            tried.add(piles)
            near = listing.table(shelf, listing.neighbours(shelf, piles))
            spend(self._budget, 10 + near.piles.size // 100)
            self._look(near)

    # Dishes

    def _look(self, pots: Pots) -> None:
        step = min(ROWS, 10 * ROWS // len(pots.piles))
        for rows, among, orders in self._orders(pots):
            dishes = (dish for order in orders for dish in self._dishes(order, among))
            while some := list(islice(dishes, _BATCHES)):
                for start in range(0, len(rows), step):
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
                        self.reading.inputs,
                    )
                    yield members, among, [meal.Order(c, *asked, defaults=False) for c in cooks]

    def _sheet(self, game: State, character: Character, recipe: str | None) -> Sheet:
        if (key := (character.id, recipe)) not in self._sheets:
            self._sheets[key] = for_recipe(
                game, self.reading.sheets[character.id], character, recipe
            )
        return self._sheets[key]

    def _dishes(
        self, order: meal.Order, among: list[str]
    ) -> Iterator[tuple[meal.Dish, list[Seat]]]:
        """One for each way of choosing. Eaters who choose apart take their first option for now."""
        choices, apart = self.game.rules.choices, self.reading.apart

        def resolve(chosen: Chosen) -> tuple[meal.Dish, list[Seat]] | None:
            spend(self._budget)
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

    def _seat(self, dish: meal.Dish, sheet: Sheet) -> Seat:
        if not (apart := self.reading.apart):
            return [({}, sheet)]
        unmade = sheet.but(values={k: v for k, v in sheet.values.items() if k not in apart})
        deciding = partial(decide_all, dish.context.of(unmade), "eater", "cooking")
        ways = each_choice(partial(deciding, defaults=False), {})
        return [(chosen, after.sheet) for chosen, (after, _) in ways]

    # Limits and costs

    def _costs(self, pots: Pots, rows: Ints) -> Ints:
        """Pots that agree in this cost the same, and are allowed or refused together."""
        reading, shelf = self.reading, pots.shelf
        if not shelf.by_cost:
            return np.arange(len(rows))
        seen = pots.seen(sights([*reading.requires, *reading.limits, *reading.serving_costs]), rows)
        seen += [pots.size[rows], pots.kinds[rows], pots.tallied(shelf.spent, rows)]
        return classes(seen, len(rows))[1]

    def _ways(self, batch: Batch) -> tuple[dict[int, Ints], Ints]:
        """Each seat's option in each way, earliest first; and which ways cost and allow alike."""
        reading, ways = self.reading, dict[int, Ints]()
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
        trees = [*reading.requires, *reading.limits]
        trees += (Node("eaters", NUMBER, "sum", YES, cost) for cost in reading.serving_costs)
        nodes = [n for n in aggregates(trees, "eaters") if n.keys("eaters") & {*reading.apart}]
        if keys(trees, "cook", "choice") & {*reading.apart} or any(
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
                spend(self._budget, 1 + (len(alike) + len(places)) // 5_000)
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
                if not pots.shelf.by_cost:
                    raise _ShortError
                is_same = costs()[places] == costs()[n]
                for each in batch.regrets.values():
                    is_same &= np.isclose(each[:, places], each[:, [n]], 0, 1e-9).all(axis=0)
                places = places[~is_same]

    def _cooked(
        self, batch: Batch, portions: Sequence[Portion], options: Mapping[int, int]
    ) -> meal.Dish | None:
        """If it can be cooked and paid for, with the eaters choosing so."""
        spend(self._budget, 3 + len(portions) // 2)
        order = batch.dish.order
        chosen = {
            key: made for key, made in order.chosen.items() if key[1] not in self.reading.apart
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
