"""The choices for each group of a spread, told apart only by the features that could matter."""

from collections.abc import Callable, Sequence
from functools import cache, reduce
from operator import or_
from typing import NamedTuple

from stockpot.core.pot import Portion

from ..rules.pack import Pack
from .books import Book, Books, Spread
from .features import Features, Interest, Slot, run
from .fillings import Fillings
from .trends import Trends


class Branch(NamedTuple):
    """Some ways to fill a group, under a slot that covers them all."""

    slot: Slot
    forks: Sequence["Branch"] = ()
    stage: int = 0
    """What its forks decide: how many stand in, then grades and qualities, then for what."""
    portions: tuple[Portion, ...] = ()
    """Once there is only one way left."""


class Branches:
    def __init__(
        self, rules: Pack, trends: Trends, features: Features, books: Books, fillings: Fillings
    ) -> None:
        self._rules, self._trends, self._features = rules, trends, features
        self._books, self._fillings = books, fillings
        self._of_slot = cache(self._tree)

    def of(self, book: Book, spread: Spread, slots: tuple[Slot, ...]) -> list[Branch]:
        interest = self._interest(book, spread)
        return [self._of_slot(slot, self._narrowed(interest, slot)) for slot in slots]

    def _interest(self, book: Book, spread: Spread) -> Interest:
        features, books = self._features, self._books
        repeats = any(portions > 1 for _, portions in spread)
        needed = barred = 0
        for number in book:
            needed, barred = needed | books.wants[number].grade, barred | books.wants[number].bar
            if repeats and self._rules.bonuses[books.recipes[number].bonus].different_groups:
                needed |= sum(field.at_least(1) for field in features.stand_ins.values())
            if books.shortage(number, spread):
                # A stand-in may leave its own slot to another, so any listed group could count.
                needed |= books.shortage(number, ())
        if not self._trends.recipes_help:
            needed = barred = needed | barred
        grade = features.grade.mask
        return Interest(
            helps=needed | grade | features.quality_interest,
            hurts=barred | features.harms.mask | (0 if self._trends.higher_f_helps else grade),
        )

    def _narrowed(self, interest: Interest, slot: Slot) -> Interest:
        """Leave out what this group lacks, and grades that the cap on F would waste."""
        features, rules = self._features, self._rules
        lacks = sum(f.mask for f in features.stand_ins.values() if not slot.bits & f.mask)
        useful = run(rules.numbers.f_cap - slot.portions + 1)
        wasted = 0 if rules.house_rules.whole_meal_grade else features.grade.mask & ~useful
        return Interest(*(bits & ~(lacks | wasted) for bits in interest))

    def _tree(self, slot: Slot, interest: Interest) -> Branch:
        stand_ins, relevant = self._features.any_stand_in, interest.helps | interest.hurts
        settled = (relevant | self._features.qualities.mask) & ~stand_ins
        leaves = [
            Branch(
                Slot(*slot[:2], way.bits & (relevant | ~stand_ins), 0, True), portions=way.portions
            )
            for way in self._fillings.ways(slot.group, slot.portions, interest)
        ]
        questions: list[Callable[[int], int]] = [
            lambda bits: (bits & stand_ins).bit_count(),
            lambda bits: bits & settled,
            lambda bits: bits,
        ]

        def grow(leaves: list[Branch], stage: int) -> Branch:
            if len(leaves) == 1 or stage == len(questions):
                return leaves[0]
            answers: dict[int, list[Branch]] = {}
            for leaf in leaves:
                answers.setdefault(questions[stage](leaf.slot.bits), []).append(leaf)
            forks = [grow(alike, stage + 1) for alike in answers.values()]
            if len(forks) == 1:
                return forks[0]
            bits = reduce(or_, (leaf.slot.bits for leaf in leaves))
            unplaced = max(questions[0](leaf.slot.bits) for leaf in leaves)
            return Branch(Slot(*slot[:2], bits, unplaced, decided=stage == 2), forks, stage)

        return grow(leaves, 0)
