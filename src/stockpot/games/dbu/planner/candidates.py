"""The ways still open to fill a Food Group's portions, as a tree for the search to go down."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from stockpot.core.pot import Portion

from ..rules import meal
from ..rules.pack import Pack

Slots = frozenset[tuple[str, int]]
"""Groups with repeats, numbered so that they are a set: the first Dairy, the second Dairy."""


def slots(groups: Iterable[str]) -> Slots:
    return frozenset(
        (group, n) for _, run in groupby(sorted(groups)) for n, group in enumerate(run, 1)
    )


@dataclass(eq=False)
class Candidates:
    """Some ways to fill one group's portions, and all that any of them could turn out to be."""

    group: str
    size: int
    grades: tuple[int, int]
    """The least and the most that its best grade could be, freshness included."""
    listed_grades: tuple[int, int]
    """The same as recipes read it."""
    stand_ins: Slots
    most_stand_ins: int
    qualities: frozenset[str]
    sure_qualities: frozenset[str]
    special: int
    """The fewest portions with a quality."""
    portions: tuple[Portion, ...] = ()
    """Once only one way is left."""
    forks: Sequence["Candidates"] = ()
    split: int = 0
    """Which of `_SPLITS` tells its forks apart."""

    @cached_property
    def slots(self) -> Slots:
        return slots([self.group] * self.size)

    @cached_property
    def counts_as(self) -> tuple[tuple[str, ...], ...]:
        """The groups that each portion could count as."""
        others = sorted(group for group, _ in self.stand_ins)
        placed: list[tuple[str, ...]] = [(self.group, other) for other in others]
        if len(others) > self.most_stand_ins:
            placed = [(self.group, *others)] * self.most_stand_ins
        return (*placed, *[(self.group,)] * (self.size - len(placed)))


_SPLITS: list[Callable[[Candidates], Hashable]] = [
    lambda one: one.most_stand_ins,
    lambda one: (one.grades, one.listed_grades),
    lambda one: (one.qualities, one.special),
    lambda one: one,
]


def only(rules: Pack, portions: tuple[Portion, ...], wanted: Slots | None = None) -> Candidates:
    """These very portions. Only the `wanted` stand-ins count, if they are given."""
    ingredients = [portion.ingredient for portion in portions]
    grade = max([meal.grade(rules, portion) for portion in portions])
    listed_grade = max([ingredient.grade for ingredient in ingredients])
    stand_ins = slots([i.versatile_as for i in ingredients if i.versatile_as])
    stand_ins = stand_ins if wanted is None else stand_ins & wanted
    qualities = frozenset([slug for i in ingredients for slug in i.qualities])
    return Candidates(
        group=ingredients[0].group,
        size=len(portions),
        grades=(grade, grade),
        listed_grades=(listed_grade, listed_grade),
        stand_ins=stand_ins,
        most_stand_ins=len(stand_ins),
        qualities=qualities,
        sure_qualities=qualities,
        special=sum([bool(i.qualities) for i in ingredients]),
        portions=portions,
    )


def any_of(alternatives: Sequence[Candidates]) -> Candidates:
    return Candidates(
        group=alternatives[0].group,
        size=alternatives[0].size,
        grades=_span(c.grades for c in alternatives),
        listed_grades=_span(c.listed_grades for c in alternatives),
        stand_ins=frozenset().union(*(c.stand_ins for c in alternatives)),
        most_stand_ins=max(c.most_stand_ins for c in alternatives),
        qualities=frozenset().union(*(c.qualities for c in alternatives)),
        sure_qualities=frozenset.intersection(*(c.sure_qualities for c in alternatives)),
        special=min(c.special for c in alternatives),
    )


def several(one: Candidates, size: int) -> Candidates:
    """This many portions, each of which could be any that `one` could."""
    stand_ins = slots(group for group, _ in one.stand_ins for _ in range(size))
    return replace(one, size=size, stand_ins=stand_ins, most_stand_ins=size * one.most_stand_ins)


def tree(ways: Sequence[Candidates], split: int = 0) -> Candidates:
    """Any of these ways, forking at each split that tells them apart."""
    if len(ways) == 1:
        return ways[0]
    by_answer = defaultdict(list)
    for way in ways:
        by_answer[_SPLITS[split](way)].append(way)
    forks = [tree(alike, split + 1) for alike in by_answer.values()]
    return forks[0] if len(forks) == 1 else replace(any_of(forks), forks=forks, split=split)


def _span(spans: Iterable[tuple[int, int]]) -> tuple[int, int]:
    least, most = zip(*spans, strict=True)
    return min(least), max(most)
