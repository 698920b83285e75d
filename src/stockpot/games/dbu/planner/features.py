"""All that matters about some portions of one Food Group, as the bits of one integer.

A number is held as a run of ones, so the highest of several is their OR, and one set of portions
offers all that another does if its bits include the other's.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from stockpot.core.pot import Portion

from ..rules import meal
from ..rules.pack import Pack
from .tables import Tables, harm_key
from .trends import Trends

_RUN = 10
"""No grade, F or recipe's list is longer."""


def run(length: int) -> int:
    return (1 << max(0, length)) - 1


class Field:
    def __init__(self, start: int, width: int) -> None:
        self.start, self.width, self.end = start, width, start + width
        self.mask = run(width) << start

    def read(self, bits: int) -> int:
        return (bits & self.mask) >> self.start

    def number(self, bits: int) -> int:
        return self.read(bits).bit_length()

    def at_least(self, number: int) -> int:
        """The one bit that is set if the field's number is this or more."""
        return 1 << self.start + number - 1


class Interest(NamedTuple):
    """The bits that can help, and those that can hurt. A bit may be both."""

    helps: int
    hurts: int


class Slot(NamedTuple):
    """A group's portions in a partly decided Meal, with every feature that they might yet have."""

    group: str
    portions: int
    bits: int
    unplaced: int
    """How many might stand in for any of the groups in `bits`. With 0, the bits count them."""
    decided: bool = False
    """Whether its grades and qualities are settled."""


class Features:
    def __init__(self, rules: Pack, tables: Tables, trends: Trends) -> None:
        self._rules = rules
        self.grade = Field(0, _RUN)
        """As it counts toward F: freshness included."""
        self.shelf_grade = Field(self.grade.end, 3)
        """As recipes read it."""
        self.stand_ins = {
            group: Field(self.shelf_grade.end + n * _RUN, _RUN)
            for n, group in enumerate(rules.groups)
        }
        self.any_stand_in = sum(field.mask for field in self.stand_ins.values())
        picks = len(tables.qualities) + 1
        self.qualities = Field(self.any_stand_in.bit_length(), picks)
        """By the index that tables give them."""
        self._matched = Field(self.qualities.end, picks * len(tables.eaters))
        """For each eater, the picks that some quality here is at least as good as."""
        self.harms = Field(self._matched.end, len(tables.harms))
        self.harm_bits = {key: self.harms.at_least(n) for n, key in enumerate(tables.harms, 1)}
        self.mixed_harms = sum(
            bit for key, bit in self.harm_bits.items() if not trends.only_hurts(tables.harms[key])
        )
        """The harmful qualities that could add to the goal."""
        self._safe = 1 << self.harms.end
        """No eater is forced to take a drawback."""
        self.quality_interest = self._matched.mask | self._safe | self.mixed_harms
        self._matches_none = sum(
            1 << self._matched.start + e * picks for e in range(len(tables.eaters))
        )
        self._quality_bits = self._compare_qualities(tables, trends)
        self.picks = cache(self._picks)

    def _compare_qualities(self, tables: Tables, trends: Trends) -> dict[str, int]:
        alone = [True, *map(trends.stands_alone, tables.qualities)]
        worths: Sequence[Sequence[float]] = tables.of_qualities().tolist()
        bits = {}
        for pick, quality in enumerate(tables.qualities, 1):
            matched = sum(
                1 << eater * len(alone) + other
                for eater, worth in enumerate(worths)
                for other in range(len(alone))
                if other == pick or (alone[pick] and alone[other] and worth[pick] >= worth[other])
            )
            bits[quality.slug] = 1 << self.qualities.start + pick | matched << self._matched.start
        return bits

    def of(self, portion: Portion) -> int:
        ingredient = portion.ingredient
        bits = (
            run(meal.grade(self._rules, portion)) | run(ingredient.grade) << self.shelf_grade.start
        )
        for slug in ingredient.qualities:
            bits |= self._quality_bits.get(slug, 0) | self.harm_bits.get(harm_key(slug), 0)
        if ingredient.versatile_as:
            bits |= self.stand_ins[ingredient.versatile_as].at_least(1)
        return bits

    def join(self, bits: int, portion: int) -> int:
        """One more portion. Stand-ins are counted, where all else is the best of the two."""
        if first := portion & self.any_stand_in:
            counted = first * run(_RUN)
            return bits | portion | (bits & counted) << 1 & counted
        return bits | portion

    def rank(self, bits: int, interest: Interest) -> int:
        """Portions whose rank includes another's are at least as good in every Meal."""
        if not bits & self.qualities.mask or bits & self._matches_none == self._matches_none:
            bits |= self._safe
        return bits & interest.helps | (~bits & interest.hurts) * (self._safe << 1)

    def _picks(self, offered: int, forced: bool) -> list[int]:
        """The picks open to an eater: none at all only while the Meal may yet have no quality."""
        held = self.qualities.read(offered) | (not forced)
        return [pick for pick in range(self.qualities.width) if held >> pick & 1]
