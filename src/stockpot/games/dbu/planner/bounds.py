"""The most that a partly decided Meal could gain, and what a whole one does."""

from collections.abc import Mapping, Sequence
from itertools import combinations, product
from math import inf

from stockpot.core.pot import Portion

from ..rules import effects as fx
from ..rules import meal
from .choices import Choice
from .memo import remembered
from .recipes import Book, Known, Recipes, Spread
from .tables import NONE, Outline, Part, Slugs, Tables
from .trends import HELPS, HURTS, Trend, Trends

Lifts = tuple[tuple[Known, bool], ...]
"""Recipes that can raise an F, each with whether as a Local Recipe it could reach some group."""
_MOST_MIXED = 6
"""With more harmful qualities that could go either way, a bound costs too much to work out."""


def _worth_trying(sure: Slugs, possible: Mapping[str, Trend]) -> list[Slugs]:
    """All that are sure or can only help, with and without each that could go either way."""
    helpful = {slug for slug, trend in possible.items() if HELPS in trend} - sure
    mixed = sorted(slug for slug in helpful if HURTS in possible[slug])
    subsets = (each for size in range(len(mixed) + 1) for each in combinations(mixed, size))
    return [sure.union(helpful.difference(mixed), subset) for subset in subsets]


class Bounds:
    def __init__(self, tables: Tables, trends: Trends, recipes: Recipes) -> None:
        self._rules, self._tables, self._trends = tables.rules, tables, trends
        self._recipes = recipes
        self._harms = {harm.slug: trends.of(harm) for harm in tables.harms}

    def of_spread(
        self, book: Book, spread: Spread, choices: Sequence[Choice], relief: int
    ) -> float:
        sets = self._recipes.together(book, spread, choices)
        return max([self.given(*each, spread, choices, relief) for each in sets])

    def given(
        self, book: Book, sure: Book, spread: Spread, choices: Sequence[Choice], relief: int
    ) -> float:
        """If some of these recipes apply. With no spread, each group may have fewer portions."""
        offered = NONE.union(*[choice.qualities for choice in choices])
        certain = NONE.union(*[choice.sure_qualities for choice in choices]) if spread else NONE
        if not (harm_sets := self._harm_sets(offered, certain) if self._harms else [NONE]):
            return inf
        grades = [choice.grades for choice in choices]
        if self._rules.house_rules.whole_meal_grade:
            grades = [(max(grades)[0], max(most for _, most in grades))] * len(choices)
        bonus_sets, lifting = self._bonus_sets(book, sure)
        parts = tuple(
            [
                self._part(c.group, c.size, span, self._lifts(lifting, spread, c), not spread)
                for c, span in zip(choices, grades, strict=True)
            ]
        )
        return max(
            [
                self._tables.most(Outline(parts, bonuses, harms, relief), offered, certain)
                for bonuses in bonus_sets
                for harms in harm_sets
            ]
        )

    @remembered()
    def _harm_sets(self, offered: Slugs, certain: Slugs) -> list[Slugs]:
        """None at all if there are too many to try."""
        possible = {slug: self._harms[slug] for slug in offered - certain if slug in self._harms}
        if sum(len(trend) > 1 for trend in possible.values()) > _MOST_MIXED:
            return []
        return _worth_trying(certain.intersection(self._harms), possible)

    @remembered()
    def _bonus_sets(self, book: Book, sure: Book) -> tuple[list[Slugs], Book]:
        """The sets of bonuses that could be best, and the recipes that can raise an F."""
        lifts = (fx.Local, fx.ChosenF)
        lifting = tuple(k for k in book if any(type(e) in lifts for e in k.bonus.effects))
        # A bonus that only raises F is counted in the parts.
        others = [k for k in book if not all(type(e) in lifts for e in k.bonus.effects)]
        certain = frozenset(known.recipe.bonus for known in others if known in sure)
        return _worth_trying(certain, {k.recipe.bonus: k.trend for k in others}), lifting

    def _lifts(self, lifting: Book, spread: Spread, choice: Choice) -> Lifts:
        short, held = self._recipes.shortage, choice.stand_ins
        return tuple(
            [
                (k, choice.group in k.recipe.groups or bool(held and held & short(k, spread)))
                for k in lifting
            ]
        )

    @remembered()
    def _part(
        self, group: str, size: int, grades: tuple[int, int], lifts: Lifts, optional: bool
    ) -> Part:
        rules, eaters, trend = self._rules, self._tables.eaters, self._trends.of_f[group]
        floors, raises = {0}, [(0,) * len(eaters)]
        for known, reached in lifts:
            floors.update(effect.f for effect in fx.of_kind(fx.ChosenF, known.bonus.effects))
            for local in fx.of_kind(fx.Local, known.bonus.effects) if reached else ():
                race = known.recipe.race or ""
                raises.append(tuple(local.raises * rules.same_race(race, e.race) for e in eaters))
        if HURTS not in trend:
            ways = [(grades[1], size, max(floors), tuple(map(max, raises[0], *raises)))]
        elif HELPS not in trend and not optional:
            ways = [(grades[0], size, 0, raises[0])]
        else:
            least, sizes = (
                (0, range(1, size + 1)) if optional else (grades[0], range(size, size + 1))
            )
            ways = list(product(range(least, grades[1] + 1), sizes, floors, raises))
        fs = {
            tuple(meal.food_grade(rules, grade, portions, n, floor) for n in by_eater)
            for grade, portions, floor, by_eater in ways
        }
        return Part(group, None if optional else size, tuple(sorted(fs)))

    def of_pot(self, book: Book, pot: Sequence[Portion]) -> tuple[float, list[Portion]]:
        """What a whole pot gains, and the pot with Simplicity's best ingredient first."""
        rules = self._rules
        applied = meal.applying(rules, pot, [known.recipe for known in book])
        chooses = any(fx.of_kind(fx.ChosenF, rules.bonuses[r.bonus].effects) for r in applied)
        firsts = {p.ingredient.group: p for p in reversed(pot)}.values() if chooses else pot[:1]
        outcomes = []
        for first in firsts:
            ordered = sorted(pot, key=lambda p: p.ingredient is not first.ingredient)
            outcomes.append(
                (self._tables.of_meal(meal.summarise(rules, ordered, applied)), ordered)
            )
        return max(outcomes, key=lambda outcome: outcome[0])
