"""The resolver's stages, tabulated as they are first needed, so a Meal is worth a few additions.

A table is indexed by eater, then by the quality picked (0 for none). Its last axis holds the
worth, then each total, with its flat changes, that a fraction can be taken of.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import reduce
from math import inf
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from stockpot.core import breakdown, limits

from ..rules import eating, meal
from ..rules import effects as fx
from ..rules.amounts import share_of
from ..rules.character import sheet_totals, trait_effects
from ..rules.lines import Line, boon_sources, course_f, course_lines, lines, modifier_lines, sources
from ..rules.rows import Boon, Character, Contents, Course
from .memo import remembered
from .trends import counts_once, shares_in
from .worth import Worth

Table = NDArray[np.float64]
Slugs = frozenset[str]
NONE: Slugs = frozenset()
_TOTALS = ("max_life", "max_ki", "surgency")


class Part(NamedTuple):
    """One Food Group of a Meal that may be only partly decided."""

    group: str
    portions: int | None
    """None for any number, even 0."""
    fs: tuple[tuple[int, ...], ...]
    """Each way that it could turn out, as every eater's F."""


class Outline(NamedTuple):
    """A Meal, apart from the qualities that it offers."""

    parts: tuple[Part, ...]
    bonuses: Slugs
    harms: Slugs
    relief: int


class Tables:
    def __init__(self, worth: Worth, eaters: Sequence[Character], stocked: Iterable[str]) -> None:
        self.worth, self.rules, self.eaters = worth, worth.rules, eaters
        self.qualities, self.harms = meal.quality_boons(self.rules, stocked)
        self._picks: list[list[Boon]] = [[], *([quality] for quality in self.qualities)]
        self._traits = [sources(self.rules, eater, ()) for eater in eaters]
        needs = (e for eater in eaters for e in trait_effects(self.rules, eater, fx.NeedsGroup))
        self._needed = frozenset(effect.group for effect in needs)
        self.may_keep = any(eater.waiting for eater in eaters)

    @remembered()
    def bonus(self, slug: str) -> Boon:
        return meal.boon(self.rules, slug, self.rules.bonuses[slug])

    @remembered()
    def most(self, outline: Outline, offered: Slugs, sure: Slugs) -> float:
        """The most that all could gain from a Meal with every `sure` quality and some `offered`.

        It is exact when those are the same and every F is decided.
        """
        picks = self._indexes(offered) + [0] * (not self._indexes(sure))
        best = self._replacing(outline).take(picks, axis=1).max(axis=1)
        if self.may_keep:
            at_once, plain = self.at_once(outline.bonuses, outline.harms)
            # One who keeps must take a quality that acts on eating, if the Meal has one.
            unforced = np.isinf(at_once.take([0, *self._indexes(sure)], axis=1)).all(axis=1)
            taken = np.maximum(
                at_once.take(picks, axis=1).max(axis=1), np.where(unforced, plain, -inf)
            )
            best = np.maximum(best, taken + self._keeping(outline.harms, outline.relief))
        return float(best.sum())

    def of_meal(self, contents: Contents) -> float:
        parts = tuple(
            Part(c.group, c.portions, (tuple(course_f(self.rules, e, c) for e in self.eaters),))
            for c in contents.courses
        )
        bonuses, harms, offered = (
            frozenset(boon.slug for boon in boons)
            for boons in (contents.bonuses, contents.harmful, contents.qualities)
        )
        return self.most(Outline(parts, bonuses, harms, contents.relief), offered, offered)

    def alone(self) -> Table:
        """What each quality adds by itself, to one who replaces their Meal."""
        return self._boons(NONE, NONE)[..., 0]

    @remembered()
    def at_once(self, bonuses: Slugs, harms: Slugs) -> tuple[Table, Table]:
        """What eating does with each quality that acts then (else -inf), and with no quality."""
        eaten, worth = self._eaten(bonuses, harms), self.worth
        acting = [
            [
                worth.of_eating(e, eaten + pick) if eating.acting(e, pick) else -inf
                for pick in self._picks
            ]
            for e in self.eaters
        ]
        plain = [worth.of_eating(eater, eaten) for eater in self.eaters]
        return np.array(acting, float), np.array(plain, float)

    @remembered()
    def _keeping(self, harms: Slugs, relief: int) -> Table:
        """The relief and the harm, to each who has a Meal to keep."""
        contents = Contents(relief=relief, harmful=self._eaten(NONE, harms))
        gains = [
            self.worth.of_change(e, eating.keep(self.rules, e, contents, contents)[0])
            if e.waiting
            else -inf
            for e in self.eaters
        ]
        return np.array(gains, float)

    @remembered()
    def _indexes(self, slugs: Slugs) -> list[int]:
        return [n for n, quality in enumerate(self.qualities, 1) if quality.slug in slugs]

    def _eaten(self, bonuses: Slugs, harms: Slugs) -> list[Boon]:
        return [*map(self.bonus, sorted(bonuses)), *(h for h in self.harms if h.slug in harms)]

    def _held(self, eater: Character, bonuses: Slugs, harms: Slugs) -> list[Boon]:
        """What an eater would hold, with any harm from an earlier Meal."""
        return self._eaten(bonuses, NONE) + eating.harms(eater, self._eaten(NONE, harms))

    @remembered(most=500)
    def _replacing(self, outline: Outline) -> Table:
        """The most that each eater could gain with each quality, in place of any other Meal."""
        parts, bonuses, harms, relief = outline
        present = self._needed.intersection([part.group for part in parts])
        ranges = [
            self._range(part, self._multiplying(bonuses, part.group), harms, present)
            for part in parts
        ]
        rest = self._fed(relief) + self._boons(bonuses, harms)
        shares = self._shares(bonuses, harms)
        ends = [sum([most for _, most in ranges], rest)]
        if shares and any(least is not most for least, most in ranges):
            ends.append(sum([least for least, _ in ranges], rest))
        gains: Table = ends[0][..., 0].copy()
        for index, text, worth in shares:
            wholes: list[Any] = [np.maximum(0, end[..., 1 + index]) for end in ends]
            gains += reduce(np.maximum, [share_of(text, whole) * worth for whole in wholes])
        return gains

    def _row(self, found: Iterable[Line], besides: Fraction | int = 0) -> list[float]:
        found = list(found)
        flat = breakdown.total(found)
        return [float(self.worth.of_lines(found) + besides), *(flat.get(s, 0) for s in _TOTALS)]

    @remembered()
    def _fed(self, relief: int) -> Table:
        """The sheet, traits and Hunger after eating, less all that not eating would leave."""
        rows = []
        for eater in self.eaters:
            fed = eating.relieve(eater, relief).but(waiting=None)
            _, *flat = self._row(lines(self.rules, fed, None))
            sheet = sheet_totals(self.rules, eater)
            totals = [n + (sheet[stat] or 0) for stat, n in zip(_TOTALS, flat, strict=True)]
            rows.append([[float(self.worth.of_change(eater, fed)), *totals]])
        return np.array(rows)

    def _together(self, eater: Character, eaten: list[Boon], held: list[Boon]) -> list[float]:
        bearing, worth = boon_sources(held), self.worth
        return self._row(
            modifier_lines(self.rules, eater, bearing),
            worth.of_counters(eater, bearing, {}) + worth.of_eating(eater, eaten),
        )

    @remembered()
    def _bonus_alone(self, slug: str) -> Table:
        boons = [self.bonus(slug)]
        return np.array([[self._together(eater, boons, boons)] for eater in self.eaters])

    @remembered(most=500)
    def _boons(self, bonuses: Slugs, harms: Slugs) -> Table:
        """The bonuses, harms and picked quality, apart from their fractions and multipliers."""
        if apart := [slug for slug in bonuses if not counts_once(self.bonus(slug))]:
            return sum(map(self._bonus_alone, apart), self._boons(bonuses.difference(apart), harms))
        eaten = self._eaten(bonuses, harms)
        held = [(eater, self._held(eater, bonuses, harms)) for eater in self.eaters]
        return np.array(
            [[self._together(e, eaten + p, own + p) for p in self._picks] for e, own in held]
        )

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
                        self._course(eater, part.group, f, bonuses, harms, pick, present)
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
        picks = [n if _multiplies(pick, group) else 0 for n, pick in enumerate(self._picks)]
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
        course = Course(
            group=group,
            name=group,
            portions=1,
            f=f,
            working="",
            effects=self.rules.groups[group].effects,
            round_before_tier=self.rules.house_rules.round_before_tier,
        )
        held = self._held(self.eaters[eater], bonuses, harms) + self._picks[pick]
        bearing = self._traits[eater] + boon_sources(held)
        return self._row(
            course_lines(self.rules, self.eaters[eater], course, list(present), bearing)
        )

    @remembered(most=500)
    def _shares(self, bonuses: Slugs, harms: Slugs) -> list[tuple[int, str, Table]]:
        """Each fraction that counts: its total, its size, and a point's worth with each quality."""
        if idle := [slug for slug in bonuses if not shares_in([self.bonus(slug)])]:
            return self._shares(bonuses.difference(idle), harms)
        held = [
            [_count_shares(self._held(eater, bonuses, harms) + pick) for pick in self._picks]
            for eater in self.eaters
        ]
        return [
            (
                _TOTALS.index(stat),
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
