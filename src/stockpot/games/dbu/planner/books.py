"""Which of a cook's recipes could still apply to a partly decided Meal, and which together."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from ..rules import recipe
from ..rules.pack import Pack
from ..rules.rows import Recipe
from .features import Features, Slot, run
from .tables import REMEMBERED

Book = tuple[int, ...]
"""Recipes, by the numbers that `Books.number` gives them."""
Spread = tuple[tuple[str, int], ...]
"""The portions of each group."""


class Wants(NamedTuple):
    groups: Counter[str]
    grade: int
    """The feature that a recipe needs somewhere in the Meal."""
    bar: int
    """The feature that it must not find anywhere."""


class Books:
    def __init__(self, rules: Pack, features: Features) -> None:
        self._rules, self._features = rules, features
        self.recipes: list[Recipe] = []
        self.wants: list[Wants] = []
        self._numbers: dict[tuple[object, ...], int] = {}
        self._fills = lru_cache(REMEMBERED)(self._match)
        self._offers = cache(self._list_offers)
        self._sets = cache(self._list_sets)
        self._affordable = cache(self._list_affordable)

    def number(self, known: Recipe) -> int:
        key = (known.bonus, known.race, *sorted(known.groups))
        if key not in self._numbers:
            self._numbers[key] = len(self.recipes)
            self.recipes.append(known)
            bonus, grade = self._rules.bonuses[known.bonus], self._features.shelf_grade
            least, most = bonus.some_grade_of, bonus.no_grade_above
            bar = grade.at_least(most + 1) & grade.mask if most else 0
            self.wants.append(
                Wants(Counter(known.groups), grade.at_least(least) if least else 0, bar)
            )
        return self._numbers[key]

    def shortage(self, number: int, spread: Spread) -> int:
        """The stand-ins that a recipe needs at the least."""
        held, fields = dict(spread), self._features.stand_ins
        listed = self.wants[number].groups.items()
        return sum([run(n - held.get(group, 0)) << fields[group].start for group, n in listed])

    def suited(self, book: Book, slots: Sequence[Slot]) -> Book:
        """The recipes whose list these groups and stand-ins could fill."""
        stand_ins = self._features.any_stand_in
        shape = tuple([(s.group, s.portions, s.bits & stand_ins, s.unplaced) for s in slots])
        return tuple([number for number in book if self._fills(number, shape)])

    def _match(self, number: int, shape: tuple[tuple[str, int, int, int], ...]) -> bool:
        offers = [groups for slot in shape for groups in self._offers(*slot)]
        return recipe.groups_suit(self._rules, self.recipes[number], offers)

    def _list_offers(
        self, group: str, portions: int, bits: int, unplaced: int
    ) -> list[tuple[str, ...]]:
        """The groups that each portion could count as."""
        fields = self._features.stand_ins.items()
        others = [other for other, field in fields for _ in range(field.number(bits))]
        standing_in = [(group, *others)] * unplaced or [(group, other) for other in others]
        return standing_in + [(group,)] * (portions - len(standing_in))

    def together(self, book: Book, spread: Spread, slots: Sequence[Slot]) -> list[Book]:
        """The largest sets that could all apply. A stand-in has one other group for them all."""
        anywhere = certain = unplaced = 0
        placed = []
        for slot in slots:
            anywhere |= slot.bits
            certain |= slot.bits * slot.decided
            unplaced += slot.unplaced
            if not slot.unplaced and (bits := slot.bits & self._features.any_stand_in):
                placed.append(bits)
        wants = self.wants
        book = tuple(
            [n for n in book if not (wants[n].grade & ~anywhere or wants[n].bar & certain)]
        )
        if not unplaced:
            return [self.suited(book, slots)]
        return self._affordable(book, spread, tuple(placed), unplaced)

    def _list_affordable(
        self, book: Book, spread: Spread, placed: tuple[int, ...], unplaced: int
    ) -> list[Book]:
        largest: dict[int, Book] = {}
        for short, members in self._sets(book, spread):
            covered = sum([(bits & short).bit_count() for bits in placed])
            if short.bit_count() - covered <= unplaced and all(short & ~other for other in largest):
                largest[short] = members
        return list(largest.values())

    def _list_sets(self, book: Book, spread: Spread) -> list[tuple[int, Book]]:
        """Each joint shortage, largest first, with every recipe that meeting it would allow."""
        each = {number: self.shortage(number, spread) for number in book}
        joint = {0}
        for short in each.values():
            joint |= {short | other for other in joint}
        return [
            (short, tuple(number for number in book if not each[number] & ~short))
            for short in sorted(joint, key=int.bit_count, reverse=True)
        ]
