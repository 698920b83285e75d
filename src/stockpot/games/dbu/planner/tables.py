"""What the parts of a Meal are worth to each eater, as tables that add up.

A table is indexed by eater, then by the quality picked (0 for none). Its last axis holds the
worth, then each total, with its flat changes, that a fraction can be taken of.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial, reduce
from math import inf
from operator import is_not
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..rules import eating, meal
from ..rules import effects as fx
from ..rules.amounts import share_of
from ..rules.character import sheet_totals
from ..rules.lines import boon_sources, lines, modifier_lines
from ..rules.rows import Boon, Character, Contents
from .courses import Courses, Part
from .memo import memoized
from .signs import GoalSigns, counts_once
from .worth import TOTALS

Table = NDArray[np.float64]
Slugs = frozenset[str]
NONE: Slugs = frozenset()


class Tables:
    """For one goal, and some eaters in their present state."""

    def __init__(
        self, courses: Courses, eaters: Sequence[Character], stocked: list[str], known: Slugs
    ) -> None:
        self.courses, self.eaters, self._stocked, self._known = courses, eaters, stocked, known
        self.worth, self.rules = courses.worth, courses.worth.rules
        self.qualities, self.harms = meal.quality_boons(self.rules, stocked)
        self._picks: list[list[Boon]] = [[], *([quality] for quality in self.qualities)]
        self._bonuses = {
            slug: meal.boon(self.rules, slug, self.rules.bonuses[slug]) for slug in known
        }
        bonuses = list(self._bonuses.values())
        self.signs = GoalSigns(self.worth, eaters, bonuses, self.qualities, self.harms)
        self.may_keep = any(eater.waiting for eater in eaters)

    def later(self, eaters: Sequence[Character]) -> "Tables":
        """For the same eaters, once they have eaten."""
        return Tables(self.courses, eaters, self._stocked, self._known)

    @memoized
    def most(
        self,
        parts: tuple[Part, ...],
        bonuses: Slugs,
        harms: Slugs,
        relief: int,
        offered: Slugs,
        sure: Slugs,
    ) -> float:
        """The most that all could gain from a Meal with every `sure` quality and some `offered`.

        It is exact when those are the same and every F is decided.
        """
        gains = self._replacing(parts, bonuses, harms, relief)
        best = np.maximum.reduce(gains.take(self._open_picks(offered, sure), axis=1), axis=1)
        if self.may_keep:
            best = np.maximum(best, self._keeping(bonuses, harms, relief, offered, sure))
        return float(sum(best.tolist()))

    def most_of_each(
        self,
        parts: Sequence[Part],
        bonuses: Slugs,
        harms: Slugs,
        relief: int,
        offers: Sequence[Slugs],
        spreads: NDArray[np.intp],
    ) -> Table:
        """A looser `most` for many Meals at once, from parts and the qualities that each `offers`.

        A row of `spreads` has the numbers of one Meal's parts, counted from 1.
        """
        ranges = [self._course(part, bonuses, harms, self.courses.needed) for part in parts]

        def summed(each: Sequence[Any]) -> Table:
            stacked = np.array(np.broadcast_arrays(0, *each))
            total: Table = reduce(np.add, [stacked[column] for column in spreads.T])
            return total

        least, most = zip(*ranges, strict=True)
        gains = self._with_the_rest(summed, least, most, bonuses, harms, relief)
        picks = [[True, *(q.slug in slugs for q in self.qualities)] for slugs in offers]
        best = np.where(summed(picks)[:, None], gains, -inf).max(axis=2)
        if self.may_keep:
            kept = self._keeping(bonuses, harms, relief, NONE.union(*offers), NONE)
            best = np.maximum(best, kept)
        total: Table = best.sum(axis=1)
        return total

    def alone(self) -> Table:
        """What each quality adds by itself, to one who replaces their Meal."""
        return self._boons(NONE, NONE)[..., 0]

    @memoized
    def at_once(self, bonuses: Slugs, harms: Slugs) -> tuple[Table, Table]:
        """What eating does with each quality that acts then (else -inf), and with no quality."""
        if idle := self._without(bonuses, fx.Restore | fx.Unlock):
            return self.at_once(bonuses - idle, harms)
        eaten, worth = self._eaten(bonuses, harms), self.worth
        acting = [
            [worth.of_eating(e, eaten + p) if eating.acting(e, p) else -inf for p in self._picks]
            for e in self.eaters
        ]
        plain = [worth.of_eating(eater, eaten) for eater in self.eaters]
        return np.array(acting, float), np.array(plain, float)

    @memoized
    def _open_picks(self, offered: Slugs, sure: Slugs) -> NDArray[np.intp]:
        """An eater must pick a quality if the Meal has any."""
        return np.array(self._indexes(offered) + [0] * (not self._indexes(sure)))

    def _indexes(self, slugs: Slugs) -> list[int]:
        return [n for n, quality in enumerate(self.qualities, 1) if quality.slug in slugs]

    @memoized
    def _keeping(
        self, bonuses: Slugs, harms: Slugs, relief: int, offered: Slugs, sure: Slugs
    ) -> Table:
        """The most that each could gain by keeping their Meal."""
        at_once, plain = self.at_once(bonuses, harms)
        # One who keeps must take a quality that acts on eating, if the Meal has one.
        unforced = np.isinf(at_once[:, [0, *self._indexes(sure)]]).all(axis=1)
        picked = at_once[:, self._open_picks(offered, sure)].max(axis=1)
        gains: Table = np.maximum(picked, np.where(unforced, plain, -inf))
        return gains + self._kept(harms, relief)

    @memoized
    def _kept(self, harms: Slugs, relief: int) -> Table:
        """The relief and the harm, to each who has a Meal to keep."""
        contents = Contents(relief=relief, harmful=self._eaten(NONE, harms))
        gains = [
            sum(self.worth.of_change(e, eating.keep(self.rules, e, contents, contents)[0]).values())
            if e.waiting
            else -inf
            for e in self.eaters
        ]
        return np.array(gains, float)

    @memoized
    def _replacing(
        self, parts: tuple[Part, ...], bonuses: Slugs, harms: Slugs, relief: int
    ) -> Table:
        """The most that each eater could gain with each quality, in place of any other Meal."""
        present = self.courses.needed.intersection([part.group for part in parts])
        least, most = zip(*[self._course(p, bonuses, harms, present) for p in parts], strict=True)
        return self._with_the_rest(partial(reduce, np.add), least, most, bonuses, harms, relief)

    def _with_the_rest(
        self,
        summed: Callable[[Sequence[Table]], Table],
        least: Sequence[Table],
        most: Sequence[Table],
        bonuses: Slugs,
        harms: Slugs,
        relief: int,
    ) -> Table:
        """From the courses' tables, the worth with all else added and each fraction taken."""
        rest, shares = self._besides_courses(bonuses, harms, relief), self._shares(bonuses, harms)
        ends = [summed(most) + rest]
        if shares and any(map(is_not, least, most)):
            ends.append(summed(least) + rest)
        gains: Table = ends[0][..., 0].copy()
        for index, text, worth in shares:
            wholes: list[Any] = [np.maximum(0, end[..., 1 + index]) for end in ends]
            gains += reduce(np.maximum, [share_of(text, whole) * worth for whole in wholes])
        return gains

    @memoized
    def _besides_courses(self, bonuses: Slugs, harms: Slugs, relief: int) -> Table:
        return self._fed(relief) + self._boons(bonuses, harms)

    @memoized
    def _course(
        self, part: Part, bonuses: Slugs, harms: Slugs, present: Slugs
    ) -> tuple[Table, Table]:
        return self.courses.range(part, self._multipliers(part.group, bonuses, harms), present)

    @memoized
    def _multipliers(
        self, group: str, bonuses: Slugs, harms: Slugs
    ) -> tuple[tuple[tuple[int, ...], ...], ...]:
        """What multiplies a group's bonus, by eater and pick. One pick will do if all are alike."""
        if idle := self._without(bonuses, fx.Multiply):
            return self._multipliers(group, bonuses - idle, harms)

        def of(boons: list[Boon]) -> tuple[int, ...]:
            found = (e for boon in boons for e in fx.of_kind(fx.Multiply, boon.effects))
            return tuple(effect.times for effect in found if effect.covers(group))

        picks = [of(pick) for pick in self._picks]
        held = [of(self._held(eater, bonuses, harms)) for eater in self.eaters]
        return tuple(tuple(own + p for p in (picks if any(picks) else [()])) for own in held)

    @memoized
    def _fed(self, relief: int) -> Table:
        """The sheet, traits and Hunger after eating, less all that not eating would leave."""
        rows = []
        for eater in self.eaters:
            fed = eating.relieve(eater, relief).but(waiting=None)
            _, *flat = self.worth.row(lines(self.rules, fed, None))
            sheet = sheet_totals(self.rules, eater)
            totals = [n + (sheet[stat] or 0) for stat, n in zip(TOTALS, flat, strict=True)]
            rows.append([[float(sum(self.worth.of_change(eater, fed).values())), *totals]])
        return np.array(rows)

    @memoized
    def _boons(self, bonuses: Slugs, harms: Slugs) -> Table:
        """The bonuses, harms and picked quality, apart from their fractions and multipliers."""
        if apart := [slug for slug in bonuses if not counts_once(self._bonuses[slug])]:
            return sum(map(self._bonus, apart), self._boons(bonuses.difference(apart), harms))
        eaten = self._eaten(bonuses, harms)
        held = [(eater, self._held(eater, bonuses, harms)) for eater in self.eaters]
        return np.array(
            [[self._row(e, eaten + pick, own + pick) for pick in self._picks] for e, own in held]
        )

    @memoized
    def _bonus(self, slug: str) -> Table:
        boons = [self._bonuses[slug]]
        return np.array([[self._row(eater, boons, boons)] for eater in self.eaters])

    def _row(self, eater: Character, eaten: list[Boon], held: list[Boon]) -> list[float]:
        bearing, worth = boon_sources(held), self.worth
        besides = worth.of_counters(eater, bearing, {}) + worth.of_eating(eater, eaten)
        return worth.row(modifier_lines(self.rules, eater, bearing), besides)

    @memoized
    def _shares(self, bonuses: Slugs, harms: Slugs) -> list[tuple[int, str, Table]]:
        """Each fraction that counts: its total, its size, and a point's worth with each quality."""
        if idle := self._without(bonuses, fx.FractionOfTotal | fx.EnterState):
            return self._shares(bonuses - idle, harms)
        held = [
            [_count_shares(self._held(eater, bonuses, harms) + pick) for pick in self._picks]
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

    def _without(self, bonuses: Slugs, kind: Any) -> Slugs:
        """Those with no effect of a kind. Sets that differ only in them share one answer."""
        effects = ((slug, self._bonuses[slug].effects) for slug in bonuses)
        return frozenset(slug for slug, own in effects if not any(isinstance(e, kind) for e in own))

    def _eaten(self, bonuses: Slugs, harms: Slugs) -> list[Boon]:
        return [self._bonuses[b] for b in sorted(bonuses)] + [
            h for h in self.harms if h.slug in harms
        ]

    def _held(self, eater: Character, bonuses: Slugs, harms: Slugs) -> list[Boon]:
        """What an eater would hold, with any harm from an earlier Meal."""
        return self._eaten(bonuses, NONE) + eating.harms(eater, self._eaten(NONE, harms))


def _count_shares(boons: Sequence[Boon]) -> Counter[tuple[str, str]]:
    effects = (effect for _, effects in boon_sources(boons) for effect in effects)
    return Counter((share.stat, share.amount) for share in fx.of_kind(fx.FractionOfTotal, effects))
