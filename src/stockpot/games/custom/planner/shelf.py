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
from .arrays import Tally, attempt, bag, salts, totalled
from .cells import Cells
from .parts import part_tallies
from .reading import Reading, aggregates, form, is_itemised, is_plain, keys


class Sample(NamedTuple):
    """A portion of one stock, as the one that stands for its kind or as another."""

    stock: str
    values: dict[str, Any]
    member: Context


class Pile(NamedTuple):
    """Portions of one ingredient. A pot is a few piles."""

    ingredient: int
    leads: bool
    """Whether its first portion stands for its kind."""
    portions: Sequence[pot.Portion]
    samples: Sequence[int]


class Ingredient(NamedTuple):
    """Stocks of one kind that nothing tells apart."""

    kind: str
    least: int
    portions: list[pot.Portion]


class Shelf:
    """Pots that differ only in what they cost, or in their limits, are one unless `by_cost`."""

    def __init__(self, reading: Reading, cells: Cells, *, by_cost: bool) -> None:
        self.reading, game = reading, reading.game
        cooking = game.rules.cooking
        self.least, self.enough = reading.span(cooking.least_portions)
        """Pots of `enough` portions or more are all large enough."""
        self.most = min(reading.span(cooking.most_portions)[1], limits.PORTIONS)
        self.least_kinds = reading.span(cooking.least_kinds)[0]
        self.most_kinds = min(reading.span(cooking.most_kinds)[1], limits.PORTIONS)
        costs = {name for payer in reading.payers for name in (*payer.cost, *payer.serving_cost)}
        paid = {s.name for name in costs if not game.unlimited and (s := stock_of(game, name))}
        costly = aggregates([*reading.limits, *reading.serving_costs], "pot")
        self.by_cost = by_cost or not (self.most and (paid or costly))
        trees = [*reading.making, *reading.matching, *reading.requires, *costly * self.by_cost]
        trees += [*reading.odds, *reading.terms, *reading.eating]
        read = keys(trees, "pot", "ingredient")
        self._ages, self.counts_copies = "minutes_old" in read, "copies" in read

        self.samples: list[Sample] = []
        self._numbers: dict[Hashable, int] = {}
        self._totals: dict[Hashable, Tally] = {}
        self._fits: dict[Hashable, Tally] = {}
        stocks = [stock for _, stock in sorted(self._stocks(), key=lambda each: each[0])]
        self.spent = bag(s.stock if s.stock in paid else None for s in self.samples)
        """The portions that could also have paid a cost."""
        self.parts = self._print([*part_tallies(reading, cells, self.samples)])
        """The effects that come with the portions."""
        tallies = {form(node): self.total(node) for node in aggregates(trees, "pot")}.values()
        slotted = [r for r in game.rules.recipes.values() if recipes.has_slots(r)]
        self.closed = [r for r in slotted if recipes.room(r) < math.inf]
        """The recipes that take only what their slots ask for."""
        sums = [
            *(tally for tally in tallies if tally.fold is np.add),
            *(self.slots(r) for r in slotted if recipes.room(r) == math.inf),
            self.parts,
            *[self.spent] * self.by_cost,
            *[bag(sample.values[KIND] for sample in self.samples)] * self.counts_copies,
        ]
        self.prints = self._print(sums), self._print([*map(self.slots, self.closed)])
        """Fingerprints of all that adds up, and of how a pot fits the closed recipes."""
        self.peaks = [tally for tally in tallies if tally.fold is not np.add]

        self.ingredients = self._in_order(list(self._merged(stocks)))
        """By kind, strongest first."""
        piles = (p for n in range(len(self.ingredients)) for p in self._piles(n))
        piles_in_turn = sorted(piles, key=lambda p: turn(self.samples[p.samples[0] - 1].values))
        self.piles = [Pile(-1, False, (), (0,)), *piles_in_turn]
        """Nothing, and then each pile in the order that their effects come in."""
        self._flat = np.fromiter(chain.from_iterable(p.samples for p in self.piles), np.int32)
        self._starts = np.array([0, *accumulate(len(p.samples) for p in self.piles[:-1])])
        self.size = Tally.of((len(p.portions) for p in self.piles[1:]), dtype=np.int16)
        self.kinds = Tally.of((p.leads for p in self.piles[1:]), dtype=np.int16)

    def _stocks(self) -> Iterator[tuple[Any, Ingredient]]:
        """Each stock that a pot accepts, after its rank."""
        game, must = self.reading.game, self.reading.request.must
        for stock in self.reading.request.stocks if self.most > 0 else ():
            with suppress(Refusal):
                portions = pot.draw(game, stock, min(supply(game, stock), self.most))[1]
                for portion in portions[: None if self._ages else 1]:
                    first = self.samples[self._sample(portion, True) - 1]
                kind, strength = first.values[KIND], first.member(game.rules.cooking.strongest)
                rank = kind, -strength, first.values["name"]
                yield rank, Ingredient(kind, must[stock.name], portions)

    def _in_order(self, ingredients: Sequence[Ingredient]) -> list[Ingredient]:
        """Kinds that must go in lead, then those with most doubles, whose pots merge while few."""
        looks = [tuple(self._marks(each.portions[0], True)) for each in ingredients]
        doubles, ranks = Counter(looks), dict[str, tuple[bool, int]]()
        for (kind, least, _), look in zip(ingredients, looks, strict=True):
            ranks[kind] = min(ranks.get(kind, (True, 0)), (not least, -doubles[look]))
        return sorted(ingredients, key=lambda each: ranks[each.kind])

    def _sample(self, portion: pot.Portion, once: bool) -> int:
        key = portion.ingredient.name, self._ages and portion.age
        if key not in self._numbers:
            [first] = meal.pot_values(self.reading.game, [portion])
            self._numbers[key] = len(self.samples) + 1
            for values in (first, first | {"once": False}):
                self.samples.append(
                    Sample(key[0], values, self.reading.context.but(pot=[values]).at(0))
                )
        return self._numbers[key] + (not once)

    def _print(self, tallies: Sequence[Tally]) -> Tally:
        marks = (tally.marks * n for tally, n in zip(tallies, salts(len(tallies)), strict=True))
        return Tally(sum(marks, np.zeros(len(self.samples) + 1, dtype=np.int64)))

    def _marks(self, portion: pot.Portion, once: bool) -> list[int]:
        return [t.marks[self._sample(portion, once)] for t in (*self.prints, *self.peaks)]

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

    def piled(self, tally: Tally) -> Tally:
        """From a mark for each sample, one for each pile."""
        marks = tally.fold.reduceat(tally.marks[self._flat], self._starts, dtype=tally.marks.dtype)
        return Tally(marks, tally.fold)

    def _seen(self, read: Iterable[str]) -> list[str]:
        """A portion's kind stands for its `copies`, which are not known until the pot is full."""
        read = sorted(KIND if key == "copies" else key for key in read)
        return [repr([sample.values.get(key) for key in read]) for sample in self.samples]

    def total(self, node: Node) -> Tally:
        """What an aggregate sees of each sample."""
        if (key := form(node)) not in self._totals:
            self._totals[key] = (
                totalled(node, [sample.member for sample in self.samples])
                if is_itemised(node)
                else bag(self._seen(node.keys("pot")))
            )
        return self._totals[key]

    def fits(self, slot: Slot) -> Tally:
        """Whether each sample could go in a slot."""
        if (key := (slot.ingredient, slot.where)) not in self._fits:
            where = slot.where if all(map(is_plain, self.reading.trees([slot.where]))) else None
            marks = (
                same(slot.ingredient or values["name"], values["name"])
                and attempt(member.holds, where) is not False
                for _, values, member in self.samples
            )
            self._fits[key] = Tally.of(marks, dtype=np.int16)
        return self._fits[key]

    def slots(self, recipe: Recipe) -> Tally:
        """What a recipe's slots see of each sample."""
        open_ = [t for t in self.reading.trees(s.where for s in recipe.needs) if not is_plain(t)]
        read = keys(open_, "ingredient") | {KIND for slot in recipe.needs if slot.different}
        fits = defaultdict[int, tuple[int, ...]](tuple)
        for n, slot in enumerate(recipe.needs):
            for sample in np.flatnonzero(self.fits(slot).marks).tolist():
                fits[sample] += (n,)
        seen = self._seen(read) if read else [""] * len(self.samples)
        is_open = recipes.room(recipe) == math.inf
        return bag(
            None if is_open and n not in fits else (fits.get(n), each)
            for n, each in enumerate(seen, 1)
        )
