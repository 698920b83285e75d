"""The most that a partly decided Meal could gain, and what a whole one does."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations, product
from math import inf
from typing import NamedTuple

from stockpot.core.pot import Portion

from ..rules import effects as fx
from ..rules import meal
from ..rules.lines import course_f
from ..rules.rows import Contents
from .books import Book, Books, Spread
from .features import Features, Slot
from .tables import REMEMBERED, Part, Slugs, Tables, harm_key
from .trends import Trends

_OPEN_HARMS = 6
"""With more harmful qualities that might help, a bound costs too much to work out."""


class _Raise(NamedTuple):
    """What a Local Recipe could do."""

    listed: frozenset[str]
    stand_ins: int
    by_eater: tuple[int, ...]


class _Lifts(NamedTuple):
    floors: frozenset[int]
    raises: tuple[_Raise, ...]


class Settled(NamedTuple):
    gain: float
    pot: list[Portion]
    """With the best chosen ingredient first."""
    picks: list[int]


class Bounds:
    def __init__(self, tables: Tables, trends: Trends, features: Features, books: Books) -> None:
        self._rules, self._tables, self._trends = tables.rules, tables, trends
        self._features, self._books = features, books
        self._lifts = cache(self._list_lifts)
        self._part = cache(self._make_part)
        self._bonus_sets = cache(self._list_bonus_sets)
        self._harm_sets = cache(self._list_harm_sets)
        self._best = lru_cache(REMEMBERED)(self._best_picks)

    def ceiling(self, book: Book, spread: Spread, slots: Sequence[Slot], relief: int) -> float:
        """If these recipes, or some of them, apply."""
        features = self._features
        offered = certain = 0
        for slot in slots:
            offered |= slot.bits
            certain |= slot.bits * slot.decided
        lifts = self._lifts(book, spread)
        own = features.grade.mask | (features.any_stand_in if lifts.raises else 0)
        shared = offered & features.grade.mask if self._rules.house_rules.whole_meal_grade else 0
        parts = tuple(
            [self._part(s.group, s.portions, s.bits & own | shared, lifts) for s in slots]
        )
        sure, open = certain & features.harms.mask, offered & ~certain & features.mixed_harms
        if open.bit_count() > _OPEN_HARMS:
            return inf
        offered, forced = offered & features.qualities.mask, bool(certain & features.qualities.mask)
        return max(
            [
                self._best(each + harms, relief, parts, offered, forced)
                for each in self._bonus_sets(book)
                for harms in self._harm_sets(sure, open)
            ]
        )

    def _list_harm_sets(self, sure: int, open: int) -> list[Slugs]:
        """The harmful qualities that are sure, with and without each that is open."""
        bits = self._features.harm_bits.items()
        ways = [
            [(key,), ()] if bit & open else [(key,)] for key, bit in bits if bit & (sure | open)
        ]
        return [sum(way, ()) for way in product(*ways)]

    def _best_picks(
        self, bonuses: Slugs, relief: int, parts: tuple[Part, ...], offered: int, forced: bool
    ) -> float:
        gains = self._tables.gains(bonuses, relief, parts)
        by_eater: list[list[float]] = gains.take(self._features.picks(offered, forced), 1).tolist()
        return sum(map(max, by_eater))

    def _list_bonus_sets(self, book: Book) -> list[Slugs]:
        """All the harmless bonuses, with and without each of the others."""
        slugs, harmless = {self._books.recipes[n].bonus for n in book}, self._trends.harmless
        risky = sorted(slugs - harmless)
        subsets = (each for size in range(len(risky) + 1) for each in combinations(risky, size))
        return [tuple(sorted(slugs.intersection(harmless).union(subset))) for subset in subsets]

    def _list_lifts(self, book: Book, spread: Spread) -> _Lifts:
        floors, raises = {0}, []
        for number in book:
            known = self._books.recipes[number]
            effects = self._rules.bonuses[known.bonus].effects
            floors.update(effect.f for effect in fx.of_kind(fx.ChosenF, effects))
            for local in fx.of_kind(fx.Local, effects):
                native = (
                    self._rules.same_race(known.race or "", e.race) for e in self._tables.eaters
                )
                by_eater = tuple(local.raises * is_native for is_native in native)
                raises.append(
                    _Raise(frozenset(known.groups), self._books.shortage(number, spread), by_eater)
                )
        return _Lifts(frozenset(floors), tuple(raises))

    def _make_part(self, group: str, portions: int, bits: int, lifts: _Lifts) -> Part:
        nobody = (0,) * len(self._tables.eaters)
        raised = [r.by_eater for r in lifts.raises if group in r.listed or bits & r.stand_ins]
        best = self._features.grade.number(bits)
        if self._trends.higher_f_helps:
            ways = [(best, max(lifts.floors), tuple(map(max, nobody, nobody, *raised)))]
        else:
            ways = list(product(range(best + 1), lifts.floors, [nobody, *raised]))
        fs = {
            tuple(meal.food_grade(self._rules, grade, portions, n, floor) for n in by_eater)
            for grade, floor, by_eater in ways
        }
        return Part(group, portions, tuple(sorted(fs)))

    def settle(self, book: Book, pot: Sequence[Portion]) -> Settled:
        """A whole pot, through the resolver's first stage itself."""
        rules = self._rules
        applied = meal.applying(rules, pot, [self._books.recipes[n] for n in book])
        chooses = any(fx.of_kind(fx.ChosenF, rules.bonuses[r.bonus].effects) for r in applied)
        firsts = {p.ingredient.group: p for p in reversed(pot)}.values() if chooses else pot[:1]
        orders = (
            sorted(pot, key=lambda p: p.ingredient is not first.ingredient) for first in firsts
        )
        outcomes = (self._outcome(each, meal.summarise(rules, each, applied)) for each in orders)
        return max(outcomes, key=lambda outcome: outcome.gain)

    def _outcome(self, pot: list[Portion], contents: Contents) -> Settled:
        tables = self._tables
        parts = tuple(
            Part(c.group, c.portions, (tuple(course_f(self._rules, e, c) for e in tables.eaters),))
            for c in contents.courses
        )
        bonuses = tuple(sorted(boon.slug for boon in contents.bonuses))
        bonuses += tuple(sorted(harm_key(boon.slug) for boon in contents.harmful))
        slugs = {quality.slug for quality in contents.qualities}
        picks = [n for n, quality in enumerate(tables.qualities, 1) if quality.slug in slugs] or [0]
        gains = tables.gains(bonuses, contents.relief, parts).take(picks, axis=1)
        return Settled(
            float(gains.max(axis=1).sum()), pot, [picks[n] for n in gains.argmax(axis=1)]
        )
