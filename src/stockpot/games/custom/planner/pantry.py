"""What may go in the pot, and what each portion adds to all that a system can see of a pot."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, chain, groupby
from typing import Any, NamedTuple

import numpy as np

from stockpot.core import limits, pot
from stockpot.core.errors import Refusal
from stockpot.core.planning import supply

from ..rules import meal, recipes
from ..rules.context import KIND, Context, turn
from ..rules.format.entries import Recipe, Slot
from ..rules.formulas.functions import same
from ..rules.formulas.tree import Node
from ..rules.pantry import stock_of
from .arrays import Digest, attempt, multiset, salts, totalled
from .portion_effects import effect_digests
from .problem import Problem
from .sheet_fields import SheetFields
from .trees import aggregates, is_itemised, is_of_the_portion, keys, structure


class Sample(NamedTuple):
    """A portion as formulas see it. A stock has two: for the first of a kind, and for the rest."""

    stock: str
    values: dict[str, Any]
    member: Context


class Pile(NamedTuple):
    """Portions of one ingredient. A pot is a few piles."""

    ingredient: int
    leads: bool
    """Whether its first portion is the pot's first of that kind."""
    portions: Sequence[pot.Portion]
    samples: Sequence[int]


class Ingredient(NamedTuple):
    """Stocks of one kind that nothing tells apart."""

    kind: str
    least: int
    portions: list[pot.Portion]


class Pantry:
    """Pots that differ only in what they cost, or in their limits, are one unless `by_cost`."""

    def __init__(self, problem: Problem, fields: SheetFields, *, by_cost: bool) -> None:
        self.problem, game = problem, problem.game
        cooking = game.rules.cooking
        self.least, self.enough = problem.span(cooking.least_portions)
        """Pots of `enough` portions or more are all large enough."""
        self.most = min(problem.span(cooking.most_portions)[1], limits.PORTIONS)
        self.least_kinds = problem.span(cooking.least_kinds)[0]
        self.most_kinds = min(problem.span(cooking.most_kinds)[1], limits.PORTIONS)
        costs = {name for payer in problem.payers for name in (*payer.cost, *payer.serving_cost)}
        paid = {s.name for name in costs if not game.unlimited and (s := stock_of(game, name))}
        costly = aggregates([*problem.limits, *problem.serving_costs], "pot")
        self.by_cost = by_cost or not (self.most and (paid or costly))
        trees = [*problem.making, *problem.matching, *problem.requires, *costly * self.by_cost]
        trees += [*problem.odds, *problem.terms, *problem.eating]
        read = keys(trees, "pot", "ingredient")
        self._ages, self.counts_copies = "minutes_old" in read, "copies" in read

        self.samples: list[Sample] = []
        self._numbers: dict[Hashable, int] = {}
        self._totals: dict[Hashable, Digest] = {}
        self._fits: dict[Hashable, Digest] = {}
        stocks = [stock for _, stock in sorted(self._stocks(), key=lambda each: each[0])]
        self.spent = multiset(s.stock if s.stock in paid else None for s in self.samples)
        """The portions that could also have paid a cost."""
        self.effects = self._hash([*effect_digests(problem, fields, self.samples)])
        """The effects that come with the portions."""
        digests = {structure(node): self.total(node) for node in aggregates(trees, "pot")}.values()
        slotted = [r for r in game.rules.recipes.values() if recipes.has_slots(r)]
        self.closed = [r for r in slotted if recipes.room(r) < math.inf]
        """The recipes that take only what their slots ask for."""
        sums = [
            *(digest for digest in digests if digest.fold is np.add),
            *(self.slots(r) for r in slotted if recipes.room(r) == math.inf),
            self.effects,
            *[self.spent] * self.by_cost,
            *[multiset(sample.values[KIND] for sample in self.samples)] * self.counts_copies,
        ]
        self.hashes = self._hash(sums), self._hash([*map(self.slots, self.closed)])
        """64-bit fingerprints of all that adds up, and of how a pot fits the closed recipes."""
        self.extremes = [digest for digest in digests if digest.fold is not np.add]

        self.ingredients = self._in_order(list(self._merged(stocks)))
        """By kind, strongest first."""
        piles = (p for n in range(len(self.ingredients)) for p in self._piles(n))
        piles_in_turn = sorted(piles, key=lambda p: turn(self.samples[p.samples[0] - 1].values))
        self.piles = [Pile(-1, False, (), (0,)), *piles_in_turn]
        """Nothing, and then each pile in the order that their effects come in."""
        self._flat = np.fromiter(chain.from_iterable(p.samples for p in self.piles), np.int32)
        self._starts = np.array([0, *accumulate(len(p.samples) for p in self.piles[:-1])])
        self.size = Digest.of((len(p.portions) for p in self.piles[1:]), dtype=np.int16)
        self.kinds = Digest.of((p.leads for p in self.piles[1:]), dtype=np.int16)

    def _stocks(self) -> Iterator[tuple[Any, Ingredient]]:
        """Each stock that a pot accepts, after its rank."""
        game, must = self.problem.game, self.problem.request.must
        for stock in self.problem.request.stocks if self.most > 0 else ():
            with suppress(Refusal):
                portions = pot.draw(game, stock, min(supply(game, stock), self.most))[1]
                for portion in portions[: None if self._ages else 1]:
                    first = self.samples[self._sample(portion, True) - 1]
                kind, strength = first.values[KIND], first.member(game.rules.cooking.strongest)
                rank = kind, -strength, first.values["name"]
                yield rank, Ingredient(kind, must[stock.name], portions)

    def _in_order(self, ingredients: Sequence[Ingredient]) -> list[Ingredient]:
        """Kinds that must go in, then those with most twins, so that pots merge while still few."""
        looks = [tuple(self._marks(each.portions[0], True)) for each in ingredients]
        doubles, ranks = Counter(looks), dict[str, tuple[bool, int]]()
        for (kind, least, _), look in zip(ingredients, looks, strict=True):
            ranks[kind] = min(ranks.get(kind, (True, 0)), (not least, -doubles[look]))
        return sorted(ingredients, key=lambda each: ranks[each.kind])

    def _sample(self, portion: pot.Portion, once: bool) -> int:
        key = portion.ingredient.name, self._ages and portion.age
        if key not in self._numbers:
            [first] = meal.pot_values(self.problem.game, [portion])
            self._numbers[key] = len(self.samples) + 1
            for values in (first, first | {"once": False}):
                self.samples.append(
                    Sample(key[0], values, self.problem.context.but(pot=[values]).at(0))
                )
        return self._numbers[key] + (not once)

    def _hash(self, digests: Sequence[Digest]) -> Digest:
        marks = (digest.marks * n for digest, n in zip(digests, salts(len(digests)), strict=True))
        return Digest(sum(marks, np.zeros(len(self.samples) + 1, dtype=np.int64)))

    def _marks(self, portion: pot.Portion, once: bool) -> list[int]:
        return [t.marks[self._sample(portion, once)] for t in (*self.hashes, *self.extremes)]

    def _merged(self, stocks: Iterable[Ingredient]) -> Iterator[Ingredient]:
        def look(each: Ingredient) -> Any:
            first = each.portions[0]
            alone = (each.least or self._ages) and first.ingredient.name
            return each.kind, alone, self._marks(first, True), self._marks(first, False)

        for _, (first, *rest) in groupby(stocks, look):
            portions = [portion for each in (first, *rest) for portion in each.portions]
            yield first._replace(portions=portions[: self.most])

    def _piles(self, number: int) -> Iterator[Pile]:
        """One portion, then two, for as long as one more could make a difference."""
        kind, least, portions = self.ingredients[number]
        first, second = self._marks(portions[0], True), self._marks(portions[0], False)
        if not (self._ages or any(second[:2])):
            portions = portions[: max(1 + (first[2:] != second[2:]), least, self.enough)]
        others = [self._sample(portion, False) for portion in portions]
        for leads in (True, False)[
            : 1 + (number > 0 and self.ingredients[number - 1].kind == kind)
        ]:
            samples = [self._sample(portions[0], leads), *others[1:]]
            for count in range(max(1, least), len(portions) + 1):
                yield Pile(number, leads, portions[:count], samples[:count])

    def piled(self, digest: Digest) -> Digest:
        """From a mark for each sample, one for each pile."""
        marks = digest.fold.reduceat(
            digest.marks[self._flat], self._starts, dtype=digest.marks.dtype
        )
        return Digest(marks, digest.fold)

    def _seen(self, read: Iterable[str]) -> list[str]:
        """A portion's kind stands for its `copies`, which are not known until the pot is full."""
        read = sorted(KIND if key == "copies" else key for key in read)
        return [repr([sample.values.get(key) for key in read]) for sample in self.samples]

    def total(self, node: Node) -> Digest:
        """What an aggregate sees of each sample."""
        if (key := structure(node)) not in self._totals:
            self._totals[key] = (
                totalled(node, [sample.member for sample in self.samples])
                if is_itemised(node)
                else multiset(self._seen(node.keys("pot")))
            )
        return self._totals[key]

    def fits(self, slot: Slot) -> Digest:
        """Whether each sample could go in a slot."""
        if (key := (slot.ingredient, slot.where)) not in self._fits:
            where = (
                slot.where
                if all(map(is_of_the_portion, self.problem.trees([slot.where])))
                else None
            )
            marks = (
                same(slot.ingredient or values["name"], values["name"])
                and attempt(member.holds, where) is not False
                for _, values, member in self.samples
            )
            self._fits[key] = Digest.of(marks, dtype=np.int16)
        return self._fits[key]

    def slots(self, recipe: Recipe) -> Digest:
        """What a recipe's slots see of each sample."""
        open_ = [
            t for t in self.problem.trees(s.where for s in recipe.needs) if not is_of_the_portion(t)
        ]
        read = keys(open_, "ingredient") | {KIND for slot in recipe.needs if slot.different}
        fits = defaultdict[int, tuple[int, ...]](tuple)
        for n, slot in enumerate(recipe.needs):
            for sample in np.flatnonzero(self.fits(slot).marks).tolist():
                fits[sample] += (n,)
        seen = self._seen(read) if read else [""] * len(self.samples)
        is_open = recipes.room(recipe) == math.inf
        return multiset(
            None if is_open and n not in fits else (fits.get(n), each)
            for n, each in enumerate(seen, 1)
        )
