"""The pieces of a Meal whose worth depends only on the character sheets, as tables.

A table is indexed by eater, then by the quality picked (0 for none). Its last axis holds the
worth, then each total, with its flat changes, that a fraction can be taken of.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stockpot.core import breakdown, limits

from ..rules import eating, meal
from ..rules import effects as fx
from ..rules.character import trait_effects
from ..rules.lines import Line, boon_sources, course_lines, sources
from ..rules.rows import Boon, Character, Course
from .memo import remembered
from .trends import shares_in
from .worth import Worth

Table = NDArray[np.float64]
Slugs = frozenset[str]
NONE: Slugs = frozenset()
TOTALS = ("max_life", "max_ki", "surgency")


class Part(NamedTuple):
    """One Food Group of a Meal that may be only partly decided."""

    group: str
    portions: int | None
    """None for any number, even 0."""
    fs: tuple[tuple[int, ...], ...]
    """Each way that it could turn out, as every eater's F."""


class Pieces:
    """It holds good for as long as its eaters suffer the same harmful qualities."""

    def __init__(self, worth: Worth, eaters: Sequence[Character], stocked: Iterable[str]) -> None:
        self.worth, self.rules, self.eaters = worth, worth.rules, eaters
        self.qualities, self.harms = meal.quality_boons(self.rules, stocked)
        self.picks: list[list[Boon]] = [[], *([quality] for quality in self.qualities)]
        self._traits = [sources(self.rules, eater, ()) for eater in eaters]
        self._needs = [
            frozenset(effect.group for effect in trait_effects(self.rules, eater, fx.NeedsGroup))
            for eater in eaters
        ]
        self._needed = NONE.union(*self._needs)

    def ranges(
        self, parts: Sequence[Part], bonuses: Slugs, harms: Slugs
    ) -> list[tuple[Table, Table]]:
        present = self._needed.intersection([part.group for part in parts])
        return [self._range(p, self._multiplying(bonuses, p.group), harms, present) for p in parts]

    @remembered()
    def bonus(self, slug: str) -> Boon:
        return meal.boon(self.rules, slug, self.rules.bonuses[slug])

    def eaten(self, bonuses: Slugs, harms: Slugs) -> list[Boon]:
        return [*map(self.bonus, sorted(bonuses)), *(h for h in self.harms if h.slug in harms)]

    def held(self, eater: Character, bonuses: Slugs, harms: Slugs) -> list[Boon]:
        """What an eater would hold, with any harm from an earlier Meal."""
        return self.eaten(bonuses, NONE) + eating.harms(eater, self.eaten(NONE, harms))

    def row(self, found: Iterable[Line], besides: Fraction | int = 0) -> list[float]:
        found = list(found)
        flat = breakdown.total(found)
        return [float(self.worth.of_lines(found) + besides), *(flat.get(s, 0) for s in TOTALS)]

    @remembered()
    def _multiplying(self, bonuses: Slugs, group: str) -> Slugs:
        return frozenset(slug for slug in bonuses if _multiplies([self.bonus(slug)], group))

    @remembered(most=2_000)
    def _range(
        self, part: Part, bonuses: Slugs, harms: Slugs, present: Slugs
    ) -> tuple[Table, Table]:
        """The least and the most of each entry, over the ways that a part could turn out."""
        picks = self._multiplying_picks(part.group)
        ways = np.array(
            [
                [
                    [
                        self._course(
                            eater, part.group, f, bonuses, harms, pick, present & self._needs[eater]
                        )
                        for pick in picks
                    ]
                    for eater, f in enumerate(fs)
                ]
                for fs in part.fs
            ]
        )
        counters = self._counters(part.group, part.portions or limits.PORTIONS)
        if part.portions is None:
            ways, counters = np.concatenate([ways, 0 * ways[:1]]), np.maximum(0, counters)
        ways[..., 0] += counters
        return (only := ways[0], only) if len(ways) == 1 else (ways.min(0), ways.max(0))

    @remembered()
    def _multiplying_picks(self, group: str) -> list[int]:
        """For each pick, one that leaves this group's bonus the same. One will do if all do."""
        picks = [n if _multiplies(pick, group) else 0 for n, pick in enumerate(self.picks)]
        return picks if any(picks) else [0]

    @remembered()
    def _counters(self, group: str, portions: int) -> Table:
        each = zip(self.eaters, self._traits, strict=True)
        return np.array([[self.worth.of_counters(*own, {group: portions})] for own in each], float)

    @remembered()
    def _course(
        self,
        eater: int,
        group: str,
        f: int,
        bonuses: Slugs,
        harms: Slugs,
        pick: int,
        present: Slugs,
    ) -> list[float]:
        effects = self.rules.groups[group].effects
        if not any(self.worth.point[e.stat] for e in fx.of_kind(fx.Modifier, effects)):
            return self.row([])
        course = Course(
            group=group,
            name=group,
            portions=1,
            f=f,
            working="",
            effects=effects,
            round_before_tier=self.rules.house_rules.round_before_tier,
        )
        held = self.held(self.eaters[eater], bonuses, harms) + self.picks[pick]
        bearing = self._traits[eater] + boon_sources(held)
        return self.row(
            course_lines(self.rules, self.eaters[eater], course, list(present), bearing)
        )

    @remembered(most=500)
    def shares(self, bonuses: Slugs, harms: Slugs) -> list[tuple[int, str, Table]]:
        """Each fraction that counts: its total, its size, and a point's worth with each quality."""
        if idle := [slug for slug in bonuses if not shares_in([self.bonus(slug)])]:
            return self.shares(bonuses.difference(idle), harms)
        held = [
            [_count_shares(self.held(eater, bonuses, harms) + pick) for pick in self.picks]
            for eater in self.eaters
        ]
        return [
            (
                TOTALS.index(stat),
                text,
                float(point) * np.array([[n[stat, text] for n in own] for own in held]),
            )
            for stat, text in dict.fromkeys(key for own in held for times in own for key in times)
            if (point := self.worth.point[stat])
        ]


def _count_shares(boons: Sequence[Boon]) -> Counter[tuple[str, str]]:
    effects = (effect for _, effects in boon_sources(boons) for effect in effects)
    return Counter((share.stat, share.amount) for share in fx.of_kind(fx.FractionOfTotal, effects))


def _multiplies(boons: Sequence[Boon], group: str) -> bool:
    return any(e.covers(group) for boon in boons for e in fx.of_kind(fx.Multiply, boon.effects))
