"""The most that a partly decided Meal could gain, and what a whole one does."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache, reduce
from itertools import combinations, product
from math import inf

import numpy as np
from numpy.typing import NDArray

from stockpot.core.planning import PlanRequest
from stockpot.core.pot import Portion

from ..rules import meal
from ..rules.game import Game
from ..rules.lines import course_f
from ..rules.rows import Recipe
from .candidates import Candidates, Slots
from .courses import ABSENT, Courses, Part
from .memo import memoized
from .recipes import KnownRecipe, Recipes, suited, together
from .signs import HELPS, HURTS, Signs
from .tables import NONE, Slugs, Table, Tables
from .worth import Worth, estimated

_MOST_MIXED = 6
"""With more harmful qualities that could go either way, a bound costs too much to work out."""


def _worth_trying(sure: Slugs, possible: Mapping[str, Signs]) -> list[Slugs]:
    """All that are sure or can only help, with and without each that could go either way."""
    helpful = {slug for slug, own in possible.items() if HELPS in own} - sure
    mixed = sorted(slug for slug in helpful if HURTS in possible[slug])
    subsets = (each for size in range(len(mixed) + 1) for each in combinations(mixed, size))
    return [sure.union(helpful.difference(mixed), subset) for subset in subsets]


class Bounds:
    """Upper bounds for one goal and party. They hold for any pantry, so searches can share them."""

    def __init__(self, tables: Tables) -> None:
        self.tables, self._rules, self._signs = tables, tables.rules, tables.signs
        self._together = lru_cache(2_000)(together)
        self._known: dict[Hashable, KnownRecipe] = {}

    @classmethod
    def of(cls, game: Game, request: PlanRequest, inventable: Iterable[str] = ()) -> "Bounds":
        """For any pot from the shelf, with the party's recipes and any `inventable` bonuses."""
        rules = game.rules
        eaters = [estimated(rules, eater) for eater in request.eaters]
        held = {slug for stock in game.shelf() for slug in stock.ingredient.qualities}
        known = [recipe.bonus for cook in game.everyone() for recipe in game.recipes(cook)]
        stocked = [slug for slug in rules.qualities if slug in held]
        courses = Courses(Worth(rules, request.goal), eaters)
        return cls(Tables(courses, eaters, stocked, frozenset([*known, *inventable])))

    def known(self, recipe: Recipe) -> KnownRecipe:
        """Recipes that differ only in name share one, and so its answers."""
        if (key := (recipe.bonus, recipe.race, *sorted(recipe.groups))) not in self._known:
            self._known[key] = KnownRecipe(self._rules, recipe)
        return self._known[key]

    def _loosely(
        self, recipes: Recipes, groups: Sequence[Candidates]
    ) -> tuple[tuple[Part, ...], list[tuple[Slugs, Slugs]]]:
        """Parts that may be left out, and the bonuses and harms to try, if any recipe may apply."""
        harm_sets = self._harm_sets(NONE.union(*[each.qualities for each in groups]), NONE)
        bonus_sets, raising = self._bonus_sets(recipes, ())
        parts = [
            self._part(each.group, each.size, grades, *self._raised(raising), True)
            for each, grades in zip(groups, self._grades(groups, min), strict=True)
        ]
        return tuple(parts), list(product(bonus_sets, harm_sets))

    def of_size(self, recipes: Recipes, size: int, groups: Sequence[Candidates]) -> float:
        """For any pot of this size, as if every group could have all the portions."""
        (parts, boons), relief = self._loosely(recipes, groups), meal.relief(self._rules, size)
        offered = NONE.union(*[each.qualities for each in groups])
        gains = (self.tables.most(parts, *each, relief, offered, NONE) for each in boons)
        return max(gains, default=inf)

    def of_spreads(
        self, recipes: Recipes, size: int, groups: Sequence[Candidates], spreads: NDArray[np.intp]
    ) -> Table:
        """Rough bounds for many spreads. Each is a row of its groups' numbers, counted from 1."""
        (parts, boons), relief = self._loosely(recipes, groups), meal.relief(self._rules, size)
        offered = [each.qualities for each in groups]
        gains = [self.tables.most_of_each(parts, *each, relief, offered, spreads) for each in boons]
        return reduce(np.maximum, gains) if gains else np.full(len(spreads), inf)

    def of_candidates(self, recipes: Recipes, spread: Slots, groups: Sequence[Candidates]) -> float:
        """For one spread, whose groups each have these candidates left."""
        offered = NONE.union(*[each.qualities for each in groups])
        certain = NONE.union(*[each.sure_qualities for each in groups])
        if not (harm_sets := self._harm_sets(offered, certain)):
            return inf
        grades, relief, best = (
            self._grades(groups, max),
            meal.relief(self._rules, len(spread)),
            -inf,
        )
        for possible, sure in self._recipe_sets(recipes, spread, groups):
            bonus_sets, raising = self._bonus_sets(possible, sure)
            raised = [self._raised(raising and _reach(raising, spread, c)) for c in groups]
            parts = tuple(
                [
                    self._part(each.group, each.size, span, *lifts, False)
                    for each, span, lifts in zip(groups, grades, raised, strict=True)
                ]
            )
            for bonuses, harms in product(bonus_sets, harm_sets):
                best = max(best, self.tables.most(parts, bonuses, harms, relief, offered, certain))
        return best

    def _grades(
        self, groups: Sequence[Candidates], lowest: Callable[[Iterable[int]], int]
    ) -> list[tuple[int, int]]:
        """The range of each group's grade. `lowest` is `max` if all of them are sure to go in."""
        grades = [each.grades for each in groups]
        if not self._rules.house_rules.whole_meal_grade:
            return grades
        return [(lowest(n for n, _ in grades), max(n for _, n in grades))] * len(grades)

    def of_pot(self, recipes: Recipes, pot: Sequence[Portion]) -> tuple[float, list[Portion]]:
        """What a whole pot gains, and the pot with Simplicity's best ingredient first."""
        applied = meal.applying(self._rules, pot, [known.recipe for known in recipes])
        chooses = any(known.floor and known.recipe in applied for known in recipes)
        firsts = {p.ingredient.group: p for p in reversed(pot)}.values() if chooses else pot[:1]
        outcomes = []
        for first in firsts:
            ordered = sorted(pot, key=lambda p: p.ingredient is not first.ingredient)
            contents, parts = meal.summarise(self._rules, ordered, applied), []
            for course in contents.courses:
                fs = tuple([course_f(self._rules, e, course) for e in self.tables.eaters])
                parts.append(Part(course.group, (course.portions, course.portions), fs, fs))
            bonuses, harms, offered = (
                frozenset([boon.slug for boon in boons])
                for boons in (contents.bonuses, contents.harmful, contents.qualities)
            )
            gain = self.tables.most(tuple(parts), bonuses, harms, contents.relief, offered, offered)
            outcomes.append((gain, ordered))
        return max(outcomes, key=lambda outcome: outcome[0])

    def _recipe_sets(
        self, recipes: Recipes, spread: Slots, groups: Sequence[Candidates]
    ) -> list[tuple[Recipes, Recipes]]:
        least = max([each.listed_grades[0] for each in groups])
        most = max([each.listed_grades[1] for each in groups])
        stand_ins = tuple([(c.stand_ins, c.most_stand_ins) for c in groups if c.stand_ins])
        if all(len(held) == count for held, count in stand_ins):
            recipes = suited(recipes, spread, groups)
        return self._together(recipes, spread, least, most, stand_ins)

    @memoized
    def _harm_sets(self, offered: Slugs, certain: Slugs) -> list[Slugs]:
        """None at all if there are too many to try."""
        harms = self._signs.of_harm
        possible = {slug: harms[slug] for slug in offered - certain if slug in harms}
        if sum(len(own) > 1 for own in possible.values()) > _MOST_MIXED:
            return []
        return _worth_trying(certain.intersection(harms), possible)

    @memoized
    def _bonus_sets(self, recipes: Recipes, sure: Recipes) -> tuple[list[Slugs], Recipes]:
        """The sets of bonuses that could be best, and the recipes that can raise an F."""
        slugs = [known.recipe.bonus for known in recipes if not known.only_raises_f]
        certain = frozenset(known.recipe.bonus for known in sure if not known.only_raises_f)
        sets = _worth_trying(certain, {slug: self._signs.of_bonus[slug] for slug in slugs})
        return sets, tuple(known for known in recipes if known.raises or known.floor)

    @memoized
    def _raised(self, raising: Recipes) -> tuple[int, tuple[int, ...]]:
        """The floor that these recipes could put under F, and what they add for each eater."""
        same = self._rules.same_race
        local = [(known.recipe.race, known.raises) for known in raising if known.recipe.race]
        return max([0, *(known.floor for known in raising)]), tuple(
            max([0, *(n for race, n in local if same(race, eater.race))])
            for eater in self.tables.eaters
        )

    @memoized
    def _part(
        self,
        group: str,
        size: int,
        grades: tuple[int, int],
        floor: int,
        raises: tuple[int, ...],
        optional: bool,
    ) -> Part:
        rules, own = self._rules, self._signs.of_f[group]
        most = tuple(meal.food_grade(rules, grades[1], size, n, floor) for n in raises)
        least = (ABSENT if optional else meal.food_grade(rules, grades[0], size),) * len(raises)
        if HURTS not in own:
            least = most
        elif HELPS not in own:
            most = least
        return Part(group, (0 if optional else size, size), least, most)


def _reach(raising: Recipes, spread: Slots, own: Candidates) -> Recipes:
    """Those that could raise this group's F. A Local Recipe must list it, or need its stand-in."""
    return tuple(
        [
            known
            for known in raising
            if known.floor
            or own.group in known.recipe.groups
            or any((group, 1) in own.stand_ins for group, _ in known.slots - spread)
        ]
    )
