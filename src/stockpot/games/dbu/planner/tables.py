"""The resolver's stages, tabulated as they are first needed, so a Meal is worth a few additions.

A table is indexed by eater, then by the quality picked (0 for none). Its last axis holds the
worth, then each total, with its flat changes, that a fraction can be taken of.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache, lru_cache, reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from stockpot.core import breakdown

from ..rules import eating, meal
from ..rules import effects as fx
from ..rules.amounts import share_of
from ..rules.character import sheet_totals, trait_effects
from ..rules.lines import Line, boon_sources, course_lines, lines, modifier_lines, sources
from ..rules.rows import Boon, Character, Course
from .trends import counts_once
from .worth import Worth

Table = NDArray[np.float64]
Slugs = tuple[str, ...]
REMEMBERED = 10_000
"""Whole Meals kept in a cache, which is what bounds a long search's memory."""
_TOTALS = ("max_life", "max_ki", "surgency")


def harm_key(slug: str) -> str:
    """Tables list a harmful quality among the bonuses, under a key that no bonus can have."""
    return f"\n{slug}"


class Part(NamedTuple):
    """One Food Group of a Meal that may be only partly decided."""

    group: str
    portions: int
    fs: tuple[tuple[int, ...], ...]
    """Each way that it could turn out, as every eater's F."""


class Tables:
    def __init__(
        self,
        worth: Worth,
        eaters: Sequence[Character],
        qualities: Sequence[Boon],
        harms: Sequence[Boon],
    ) -> None:
        self.worth, self.rules, self.eaters = worth, worth.rules, eaters
        self.qualities = qualities
        self.harms = {harm_key(boon.slug): boon for boon in harms}
        self._picks: list[list[Boon]] = [[], *([quality] for quality in qualities)]
        self._traits = [sources(self.rules, eater, ()) for eater in eaters]
        needs = (e for eater in eaters for e in trait_effects(self.rules, eater, fx.NeedsGroup))
        self._needed = frozenset(effect.group for effect in needs)
        sheets = [sheet_totals(self.rules, eater) for eater in eaters]
        self._sheets = np.array([[[0, *(s[stat] or 0 for stat in _TOTALS)]] for s in sheets])
        # A fraction of a total that the sheet does not give counts for nothing.
        self._given = {stat: np.array([[s[stat] is not None] for s in sheets]) for stat in _TOTALS}
        # Cached for this search alone: a decorator would keep every search alive.
        self.bonus = cache(self._bonus)
        self.gains = lru_cache(REMEMBERED)(self._gains)
        self._fed = cache(self._tabulate_fed)
        self._alone = cache(self._tabulate_alone)
        self._boons = cache(self._tabulate_boons)
        self._part = cache(self._tabulate_part)
        self._range = cache(self._tabulate_range)
        self._cell = cache(self._work_out_cell)
        self._shares = cache(self._list_shares)

    def _bonus(self, slug: str) -> Boon:
        return self.harms.get(slug) or meal.boon(self.rules, slug, self.rules.bonuses[slug])

    def _held(self, eater: Character, bonuses: Slugs, pick: list[Boon]) -> list[Boon]:
        """What an eater would hold, with any harm from an earlier Meal."""
        plain = [self.bonus(slug) for slug in bonuses if slug not in self.harms]
        harms = [self.harms[slug] for slug in bonuses if slug in self.harms]
        return plain + pick + eating.harms(eater, harms)

    def _gains(self, bonuses: Slugs, relief: int, parts: tuple[Part, ...]) -> Table:
        """The most that each eater could gain with each quality. Exact if every F is decided."""
        present = self._needed.intersection([part.group for part in parts])
        ranges = [self._part(part, bonuses, present) for part in parts]
        rest = self._fed(relief) + self._boons(bonuses)
        ends = [sum([most for _, most in ranges], rest)]
        if any(least is not most for least, most in ranges):
            ends.append(sum([least for least, _ in ranges], rest))
        gains: Table = ends[0][..., 0]
        for index, text, worth in self._shares(bonuses):
            wholes: list[Any] = [np.maximum(0, end[..., 1 + index]) for end in ends]
            gains = gains + reduce(np.maximum, [share_of(text, whole) * worth for whole in wholes])
        return gains

    def of_qualities(self) -> Table:
        """What each quality adds by itself."""
        return self._boons(())[..., 0]

    def _row(self, found: Iterable[Line], besides: Fraction | int = 0) -> list[float]:
        found = list(found)
        flat = breakdown.total(found)
        return [
            float(self.worth.of_lines(found) + besides),
            *(flat.get(stat, 0) for stat in _TOTALS),
        ]

    def _tabulate_fed(self, relief: int) -> Table:
        """Traits and Hunger after eating, less all that not eating would leave."""
        rows = []
        for eater in self.eaters:
            fed = eating.relieve(eater, relief)
            besides = self.worth.of_relief(eater, fed) - self.worth.in_encounter(
                eater, eater.waiting
            )
            rows.append([self._row(lines(self.rules, fed, None), besides)])
        fed_table: Table = np.array(rows) + self._sheets
        return fed_table

    def _together(self, eater: Character, eaten: list[Boon], held: list[Boon]) -> list[float]:
        bearing, worth = boon_sources(held), self.worth
        return self._row(
            modifier_lines(self.rules, eater, bearing),
            worth.of_counters(eater, bearing, {}) + worth.of_eating(eater, eaten),
        )

    def _tabulate_alone(self, slug: str) -> Table:
        boons = [self.bonus(slug)]
        return np.array([[self._together(eater, boons, boons)] for eater in self.eaters])

    def _tabulate_boons(self, bonuses: Slugs) -> Table:
        joint = tuple(
            slug for slug in bonuses if slug in self.harms or counts_once(self.bonus(slug))
        )
        if joint != bonuses:
            apart = [self._alone(slug) for slug in bonuses if slug not in joint]
            return sum(apart, self._boons(joint))
        boons = [*map(self.bonus, joint)]
        return np.array(
            [
                [
                    self._together(e, boons + pick, self._held(e, joint, pick))
                    for pick in self._picks
                ]
                for e in self.eaters
            ]
        )

    def _tabulate_part(
        self, part: Part, bonuses: Slugs, present: frozenset[str]
    ) -> tuple[Table, Table]:
        multiplying = tuple(slug for slug in bonuses if _multiplies(self.bonus(slug), part.group))
        return self._range(part, multiplying, present)

    def _tabulate_range(
        self, part: Part, bonuses: Slugs, present: frozenset[str]
    ) -> tuple[Table, Table]:
        """The least and the most of each entry, over the ways that a part could turn out."""
        picks = [
            n if pick and _multiplies(pick[0], part.group) else 0
            for n, pick in enumerate(self._picks)
        ]
        ways = np.array(
            [
                [
                    [
                        self._cell(eater, part.group, f, bonuses, pick, present)
                        for pick in (picks if any(picks) else [0])
                    ]
                    for eater, f in enumerate(fs)
                ]
                for fs in part.fs
            ]
        )
        portions = {part.group: part.portions}
        for eater, traits in enumerate(self._traits):
            if traits:
                ways[:, eater, :, 0] += float(
                    self.worth.of_counters(self.eaters[eater], traits, portions)
                )
        return (only := ways[0], only) if len(ways) == 1 else (ways.min(0), ways.max(0))

    def _work_out_cell(
        self, eater: int, group: str, f: int, bonuses: Slugs, pick: int, present: frozenset[str]
    ) -> list[float]:
        effects = self.rules.groups[group].effects
        course = Course(
            group=group,
            name=group,
            portions=1,
            f=f,
            working="",
            effects=effects,
            round_before_tier=self.rules.house_rules.round_before_tier,
        )
        held = self._held(self.eaters[eater], bonuses, self._picks[pick])
        bearing = self._traits[eater] + boon_sources(held)
        return self._row(
            course_lines(self.rules, self.eaters[eater], course, list(present), bearing)
        )

    def _list_shares(self, bonuses: Slugs) -> list[tuple[int, str, Table]]:
        """Each fraction that counts: its total, its size, and a point's worth with each quality."""
        held = [
            [
                Counter(
                    (share.stat, share.amount)
                    for _, effects in boon_sources(self._held(eater, bonuses, pick))
                    for share in fx.of_kind(fx.FractionOfTotal, effects)
                )
                for pick in self._picks
            ]
            for eater in self.eaters
        ]
        return [
            (
                _TOTALS.index(stat),
                text,
                self._given[stat] * [[n[stat, text] * float(point) for n in own] for own in held],
            )
            for stat, text in dict.fromkeys(key for own in held for times in own for key in times)
            if (point := self.worth.point[stat])
        ]


def _multiplies(boon: Boon, group: str) -> bool:
    return any(effect.covers(group) for effect in fx.of_kind(fx.Multiply, boon.effects))
