"""The most that a partly decided Meal could gain, and what a whole one does."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, product
from math import inf

from stockpot.core.planning import PlanRequest
from stockpot.core.pot import Portion

from ..rules import eating, meal
from ..rules import effects as fx
from ..rules.game import Game
from ..rules.rows import Boon, Character
from .choices import Choice
from .memo import remembered
from .pieces import NONE, Part, Pieces, Slugs
from .recipes import Book, Recipes, Spread
from .tables import Tables
from .trends import HELPS, HURTS, Trend, Trends
from .worth import Worth, estimated

_MOST_MIXED = 6
"""With more harmful qualities that could go either way, a bound costs too much to work out."""


def _worth_trying(sure: Slugs, possible: Mapping[str, Trend]) -> list[Slugs]:
    """All that are sure or can only help, with and without each that could go either way."""
    helpful = {slug for slug, trend in possible.items() if HELPS in trend} - sure
    mixed = sorted(slug for slug in helpful if HURTS in possible[slug])
    subsets = (each for size in range(len(mixed) + 1) for each in combinations(mixed, size))
    return [sure.union(helpful.difference(mixed), subset) for subset in subsets]


class Bounds:
    """For one goal and some eaters as they are now, whatever is left in the pantry."""

    def __init__(self, pieces: Pieces, eaters: Sequence[Character], bonuses: list[Boon]) -> None:
        self._rules, self.worth, self.bonuses = pieces.rules, pieces.worth, bonuses
        self.tables = Tables(pieces, eaters)
        self.trends = Trends(pieces.worth, eaters, bonuses, pieces.qualities, pieces.harms)
        self.recipes = Recipes(pieces, self.trends)
        self._harms = {harm.slug: self.trends.of(harm) for harm in pieces.harms}

    @classmethod
    def of(cls, game: Game, request: PlanRequest, inventable: Iterable[str] = ()) -> "Bounds":
        rules = game.rules
        eaters = [estimated(rules, eater) for eater in request.eaters]
        stocked = {slug for stock in game.shelf() for slug in stock.ingredient.qualities}
        pieces = Pieces(
            Worth(rules, request.goal), eaters, [q for q in rules.qualities if q in stocked]
        )
        known = (recipe.bonus for cook in game.everyone() for recipe in game.recipes(cook))
        return cls(pieces, eaters, [*map(pieces.bonus, {*known, *inventable})])

    def later(self, eaters: Sequence[Character]) -> "Bounds":
        """For the same eaters, once they have eaten."""
        pieces = self.tables.pieces
        if [*map(eating.suffered, eaters)] != [*map(eating.suffered, pieces.eaters)]:
            stocked = [boon.slug for boon in pieces.qualities + pieces.harms]
            pieces = Pieces(self.worth, eaters, stocked)
        return Bounds(pieces, eaters, self.bonuses)

    def of_spread(
        self, book: Book, spread: Spread, choices: Sequence[Choice], relief: int
    ) -> float:
        sets = self.recipes.together(book, spread, choices)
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
                self._part(
                    c.group,
                    c.size,
                    span,
                    lifting and self._reaching(lifting, spread, c),
                    not spread,
                )
                for c, span in zip(choices, grades, strict=True)
            ]
        )
        return max(
            [
                self.tables.most(parts, bonuses, harms, relief, offered, certain)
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
        certain = frozenset(entry.recipe.bonus for entry in others if entry in sure)
        return _worth_trying(certain, {k.recipe.bonus: k.trend for k in others}), lifting

    def _reaching(self, lifting: Book, spread: Spread, choice: Choice) -> Book:
        """Those that could raise this group's F. A Local Recipe must list it, or its stand-in."""
        short, held = self.recipes.shortage, choice.stand_ins
        return tuple(
            [
                k
                for k in lifting
                if choice.group in k.recipe.groups
                or (held and held & short(k, spread))
                or fx.of_kind(fx.ChosenF, k.bonus.effects)
            ]
        )

    @remembered()
    def _part(
        self, group: str, size: int, grades: tuple[int, int], lifting: Book, optional: bool
    ) -> Part:
        rules, eaters, trend = self._rules, self.tables.eaters, self.trends.of_f[group]
        floors, raises = {0}, [(0,) * len(eaters)]
        for entry in lifting:
            floors.update(effect.f for effect in fx.of_kind(fx.ChosenF, entry.bonus.effects))
            for local in fx.of_kind(fx.Local, entry.bonus.effects):
                race = entry.recipe.race or ""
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
        applied = meal.applying(rules, pot, [entry.recipe for entry in book])
        chooses = any(fx.of_kind(fx.ChosenF, rules.bonuses[r.bonus].effects) for r in applied)
        firsts = {p.ingredient.group: p for p in reversed(pot)}.values() if chooses else pot[:1]
        outcomes = []
        for first in firsts:
            ordered = sorted(pot, key=lambda p: p.ingredient is not first.ingredient)
            outcomes.append((self.tables.of_meal(meal.summarise(rules, ordered, applied)), ordered))
        return max(outcomes, key=lambda outcome: outcome[0])
