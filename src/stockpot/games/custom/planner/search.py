"""The best dishes. The resolver is asked once for each class of pots that are alike to it.

Worth comes first, for all pots. Only those that would place are then tried against the pot's
limits and costs.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from stockpot.core.errors import Refusal
from stockpot.core.planning import Budget, PlanRequest, Ranking

from ..rules import asking, meal, standing
from ..rules.asking import Chosen, UndecidedError
from ..rules.formulas.compiler import YES
from ..rules.formulas.tree import NUMBER, PERSONAL, Node
from ..rules.luck import Luck
from ..rules.rows import Character, Sheet
from ..rules.state import State
from . import columns
from .columns import FIXED, Codes, Ints, classes
from .pots import Pots, Tally
from .reading import Reading
from .scores import Floats, Scores
from .worth import Judge, each_choice

WORK = 10_000
"""Pots resolved and meals eaten."""
TRIES = 200_000
"""Pots looked at for a place. Resolving one counts as `_RESOLVING` more."""
_RESOLVING = 25
WAYS = 600_000
"""Ways for the eaters to choose, all together."""
Seat = list[tuple[Chosen, Sheet]]
"""Each way that one eater can choose at cooking, and their sheet after it."""


class Batch(NamedTuple):
    """Pots that have the same recipes and odds, with one cook and one set of the cook's choices."""

    dish: meal.Dish
    rows: Ints
    places: Ints
    """Each row's place in the two below."""
    best: Floats
    """The worth if each eater may choose as they like."""
    regrets: list[Floats]
    """For each eater, how far short of their best each way of choosing falls."""
    seats: list[Seat]


class _ShortError(Exception):
    """A limit or a cost holds back a pot that would place."""


def best_dishes(
    game: State, request: PlanRequest, inputs: Mapping[str, Any]
) -> tuple[list[tuple[float, meal.Dish]], bool]:
    """And whether they are surely the best.

    Far fewer pots differ in worth than in cost, so costs tell pots apart only once one has bitten.
    """
    try:
        search = Search(game, request, inputs, by_cost=False)
        return search.best(), search.exact
    except _ShortError:
        search = Search(game, request, inputs, by_cost=True)
        return search.best(), search.exact


class Search:
    def __init__(
        self, game: State, request: PlanRequest, inputs: Mapping[str, Any], *, by_cost: bool
    ) -> None:
        self.game, self.request, self._inputs = game, request, inputs
        self._reading = reading = Reading(game, request, inputs)
        self._apart = reading.eaters_choose_apart()
        self.pots = Pots(reading, by_cost=by_cost)
        self._work, self._tries = Budget(WORK), Budget(TRIES)
        judge = Judge(game, request.goal.weights, self._work)
        self._scores = Scores(reading, self.pots, judge)
        self._ranking = Ranking[tuple[float, meal.Order]](request.top)
        self._banned = {s.name for s in game.shelf()} - {s.name for s in request.stocks}
        self._ways: dict[Hashable, tuple[Ints, Ints]] = {}
        self._sheets: dict[Hashable, Sheet] = {}

    def _sheet(self, game: State, character: Character, recipe: str | None) -> Sheet:
        if (key := (character.id, recipe)) not in self._sheets:
            self._sheets[key] = standing.sheet(game, character, recipe)
        return self._sheets[key]

    @property
    def exact(self) -> bool:
        return self.pots.exact and self._work.exact and self._tries.exact

    def best(self) -> list[tuple[float, meal.Dish]]:
        """The best of each recipe or, where there is none, of each number of kinds."""
        if not len(self.pots):
            return []
        reading, pots, cooking = self._reading, self.pots, self.game.rules.cooking
        seen = [np.arange(len(pots))]
        if pots.by_cost:
            seen = pots.columns.seen_by([*reading.allowing, *reading.serving_costs])
        if any(len({*reading.span(f)}) > 1 for f in (cooking.least_kinds, cooking.most_kinds)):
            seen.append(pots.kinds)
        _, legal = classes([pots.size, pots.spent, *seen], len(pots))
        for batch in sorted(self._batches(), key=lambda batch: -batch.best.max()):
            if self._ranking.wants(batch.best.max(), (0,)):
                self._place(batch, legal)
        return [(worth, meal.resolve(self.game, order)) for worth, order in self._ranking.meals()]

    # Worth

    def _classes(self) -> Iterator[Ints]:
        """Smallest pots first, without those that the pot alone rules out."""
        reading, pots, rules = self._reading, self.pots, self.game.rules
        seen = [*pots.slots, *pots.columns.seen_by([*reading.making, *reading.eating])]
        seen += [pots.steps] if reading.adds_up else list(pots.parts.T)
        unmatched = np.ones(len(pots), dtype=bool)
        for key, recipe in sorted(rules.recipes.items(), key=lambda each: -each[1].priority):
            seen += [codes * unmatched for codes in pots.columns.seen_by([recipe.when])]
            if (
                rules.cooking.recipes == "first"
                and recipe.when
                and not (recipe.needs or recipe.extras is False or key == rules.cooking.fallback)
                and all(standing.knows(self.game, cook, key) for cook in self.request.cooks)
                and pots.columns.settles(tree := reading.context.tree(recipe.when))
            ):
                unmatched &= ~pots.columns.holds(tree)
                seen.append(unmatched.copy())
        allowed = pots.kinds >= reading.span(rules.cooking.least_kinds)[0]
        for tree in filter(
            pots.columns.settles, reading.trees(r.that for r in rules.cooking.requires)
        ):
            allowed &= pots.columns.holds(tree)
        if len(rows := np.flatnonzero(allowed)):
            first, codes = classes((each[rows] for each in seen), len(rows))
            order = np.argsort(first[codes], kind="stable")
            yield from np.split(rows[order], np.flatnonzero(np.diff(codes[order])) + 1)

    def _batches(self) -> Iterator[Batch]:
        game, request, rules = self.game, self.request, self.game.rules
        is_chosen = rules.cooking.recipes == "chosen" and not rules.cooking.recipe
        makers = [
            (cook, key)
            for cook, key in product(request.cooks, rules.recipes if is_chosen else [None])
            if not meal.too_soon(game, cook, meal.COOKING)
            and (key is None or standing.knows(game, cook, key))
        ]
        for rows in self._classes():
            first, places = classes(self.pots.parts[rows].T, len(rows))
            portions, scoring = self._scores.portions(rows[0]), self._scores.of(rows[first])
            for cook, key in makers:
                order = meal.Order(
                    cook, portions, request.eaters, key, self._inputs, defaults=False
                )
                for _, dish in each_choice(lambda c: self._dish(order._replace(chosen=c)), {}):  # noqa: B023
                    try:
                        if dish and dish.chance >= request.min_chance:
                            seats = [self._seat(dish, each) for each in dish.context.facts.eaters]
                            best, regrets = scoring(dish, [[s for _, s in seat] for seat in seats])
                            if self._work.exact:
                                yield Batch(dish, rows, places, best, regrets, seats)
                    except Refusal:
                        continue
                    if not self._work.exact:
                        return

    def _dish(self, order: meal.Order) -> meal.Dish | None:
        """Eaters who choose apart take their first option for now."""
        for key in self._reading.eaters_choices if self._apart else ():
            if (choice := self.game.rules.choices[key]).allowed is None:
                order = order._replace(chosen={**order.chosen, (None, key): choice.options[0]})
        while self._work.spend():
            try:
                return meal.resolve(self.game, order, checked=False, sheet_of=self._sheet)
            except UndecidedError as undecided:
                if undecided.who is None or not self._apart:
                    raise
                first: Chosen = {(undecided.who, undecided.key): undecided.options[0]}
                order = order._replace(chosen={**order.chosen, **first})
            except Refusal:
                break
        return None

    def _seat(self, dish: meal.Dish, sheet: Sheet) -> Seat:
        if not (self._apart and (keys := self._reading.eaters_choices)):
            return [({}, sheet)]
        unmade = sheet.but(values={k: v for k, v in sheet.values.items() if k not in keys})
        context = dish.context.of(unmade)
        ways = each_choice(
            lambda c: asking.decided(context, "eater", "cooking", c, defaults=False), {}
        )
        return [(chosen, after.sheet) for chosen, (after, _) in ways]

    # Limits and costs

    def _ways_to_choose(self, batch: Batch) -> tuple[Ints, Ints]:
        """Each eater's option in each way, earliest first; and which ways cost and allow alike."""
        reading, context, seats = self._reading, batch.dish.context, batch.seats
        trees, keys = reading.trees(reading.allowing), reading.eaters_choices
        costs = [
            Node("eaters", NUMBER, "sum", YES, t) for t in reading.trees(reading.serving_costs)
        ]
        nodes = [n for n in columns.aggregates(trees + costs, "eaters") if n.keys("eaters") & keys]
        is_plain = not keys & reading.keys(
            [*reading.allowing, *reading.serving_costs], "cook"
        ) and (
            not keys & reading.keys(reading.allowing, "choice")
            and all(arg.scopes <= FIXED | PERSONAL | {"eater"} for n in nodes for arg in n.args)
        )
        entries = tuple(
            tuple(
                tuple(columns.entry(n, context.of(sheet)) for n in nodes) if is_plain else None
                for _, sheet in seat
            )
            for seat in seats
        )
        if entries not in self._ways:
            shape = [len(seat) for seat in seats]
            self._tries.exact &= math.prod(shape) <= WAYS
            index, ways = np.arange(min(math.prod(shape), WAYS)), []
            for options in shape:
                index, option = np.divmod(index, options)
                ways.append(option)
            alike = np.arange(len(index))
            if is_plain:
                alike = classes(_totals(nodes, entries, ways), len(index))[1]
            order = np.argsort(sum(ways, index * 0), kind="stable")
            self._ways[entries] = np.array(ways).reshape(-1, len(index))[:, order], alike[order]
        return self._ways[entries]

    def _place(self, batch: Batch, legal: Ints) -> None:
        pots, recipes = self.pots, tuple(batch.dish.recipes)
        ways, alike = self._ways_to_choose(batch)
        best, shapes = batch.best[batch.places], pots.kinds[batch.rows] * (not recipes)
        verdicts = defaultdict[int, Ints](lambda: np.zeros(alike.max() + 1, dtype=np.int8))
        for kinds in np.flatnonzero(np.bincount(shapes)).tolist():
            shape, members = recipes or kinds, np.flatnonzero(shapes == kinds)
            for n in members[np.argsort(-best[members].round(9), kind="stable")].tolist():
                row, cost = batch.rows[n], (int(pots.size[batch.rows[n]]),)
                if not self._ranking.wants(best[n], cost, shape):
                    break
                if not self._tries.spend(1 + len(alike) // 1_000):
                    return
                short = (r[w, batch.places[n]] for r, w in zip(batch.regrets, ways, strict=True))
                worths, verdict = best[n] - sum(short, np.zeros(len(alike))), verdicts[legal[row]]
                while self._tries.spend():
                    worths[verdict[alike] < 0] = -np.inf
                    way = int(worths.round(9).argmax())
                    if not self._ranking.wants(worths[way], cost, shape):
                        break
                    order = self._order(batch, row, ways[:, way])
                    if verdict[alike[way]] or self._may_cook(order):
                        verdict[alike[way]] = 1
                        self._ranking.offer(worths[way], cost, shape, (float(worths[way]), order))
                        break
                    verdict[alike[way]] = -1
                if not pots.by_cost and self._ranking.wants(best[n], cost, shape):
                    raise _ShortError

    def _order(self, batch: Batch, row: int, way: Ints) -> meal.Order:
        order = batch.dish.order
        open_ = self._reading.eaters_choices if self._apart else ()
        chosen = {(who, key): v for (who, key), v in order.chosen.items() if key not in open_}
        for seat, option in zip(batch.seats, way, strict=True):
            chosen |= seat[option][0]
        return order._replace(portions=self._scores.portions(row), chosen=chosen)

    def _may_cook(self, order: meal.Order) -> bool:
        self._tries.spend(_RESOLVING)
        try:
            dish = meal.resolve(self.game, order, sheet_of=self._sheet)
            dish.pay(self.game.fork(), Luck())
        except Refusal:
            return False
        return not self._banned & dish.cost.keys()


def _totals(nodes: Sequence[Node], entries: Sequence[Any], ways: Sequence[Ints]) -> Iterator[Ints]:
    """What each aggregate over the eaters comes to, in each way of choosing."""
    for n, node in enumerate(nodes):
        tally = Tally(lambda _: (), lambda each: columns.shortened(node, each))  # noqa: B023
        codes, values = ways[0] * 0, list[Any]([()])
        for options, way in zip(entries, ways, strict=True):
            known = Codes()
            after = np.array([[known[tally.join(v, o[n])] for o in options] for v in values])
            codes, values = after[codes, way], list(known)
        yield codes
