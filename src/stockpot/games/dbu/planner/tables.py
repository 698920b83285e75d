"""What a Meal is worth to each eater as they are now, in a few additions of tables."""

from collections.abc import Sequence
from functools import reduce
from math import inf
from typing import Any

import numpy as np

from ..rules import eating
from ..rules.amounts import share_of
from ..rules.character import sheet_totals
from ..rules.lines import boon_sources, course_f, lines, modifier_lines
from ..rules.rows import Boon, Character, Contents
from .memo import remembered
from .pieces import NONE, TOTALS, Part, Pieces, Slugs, Table
from .trends import counts_once


class Tables:
    def __init__(self, pieces: Pieces, eaters: Sequence[Character]) -> None:
        self.pieces, self.eaters = pieces, eaters
        self.worth, self.rules = pieces.worth, pieces.rules
        self.may_keep = any(eater.waiting for eater in eaters)

    @remembered()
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
        picks = self._indexes(offered) + [0] * (not self._indexes(sure))
        best = self._replacing(parts, bonuses, harms, relief).take(picks, axis=1).max(axis=1)
        if self.may_keep:
            at_once, plain = self.at_once(bonuses, harms)
            # One who keeps must take a quality that acts on eating, if the Meal has one.
            unforced = np.isinf(at_once.take([0, *self._indexes(sure)], axis=1)).all(axis=1)
            taken = np.maximum(
                at_once.take(picks, axis=1).max(axis=1), np.where(unforced, plain, -inf)
            )
            best = np.maximum(best, taken + self._keeping(harms, relief))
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
        return self.most(parts, bonuses, harms, contents.relief, offered, offered)

    def alone(self) -> Table:
        """What each quality adds by itself, to one who replaces their Meal."""
        return self._boons(NONE, NONE)[..., 0]

    @remembered()
    def at_once(self, bonuses: Slugs, harms: Slugs) -> tuple[Table, Table]:
        """What eating does with each quality that acts then (else -inf), and with no quality."""
        eaten, worth = self.pieces.eaten(bonuses, harms), self.worth
        acting = [
            [
                worth.of_eating(e, eaten + pick) if eating.acting(e, pick) else -inf
                for pick in self.pieces.picks
            ]
            for e in self.eaters
        ]
        plain = [worth.of_eating(eater, eaten) for eater in self.eaters]
        return np.array(acting, float), np.array(plain, float)

    @remembered()
    def _keeping(self, harms: Slugs, relief: int) -> Table:
        """The relief and the harm, to each who has a Meal to keep."""
        contents = Contents(relief=relief, harmful=self.pieces.eaten(NONE, harms))
        gains = [
            sum(self.worth.of_change(e, eating.keep(self.rules, e, contents, contents)[0]).values())
            if e.waiting
            else -inf
            for e in self.eaters
        ]
        return np.array(gains, float)

    @remembered()
    def _indexes(self, slugs: Slugs) -> list[int]:
        return [n for n, quality in enumerate(self.pieces.qualities, 1) if quality.slug in slugs]

    @remembered(most=500)
    def _replacing(
        self, parts: tuple[Part, ...], bonuses: Slugs, harms: Slugs, relief: int
    ) -> Table:
        """The most that each eater could gain with each quality, in place of any other Meal."""
        ranges = self.pieces.ranges(parts, bonuses, harms)
        rest = self._fed(relief) + self._boons(bonuses, harms)
        shares = self.pieces.shares(bonuses, harms)
        ends = [sum([most for _, most in ranges], rest)]
        if shares and any(least is not most for least, most in ranges):
            ends.append(sum([least for least, _ in ranges], rest))
        gains: Table = ends[0][..., 0].copy()
        for index, text, worth in shares:
            wholes: list[Any] = [np.maximum(0, end[..., 1 + index]) for end in ends]
            gains += reduce(np.maximum, [share_of(text, whole) * worth for whole in wholes])
        return gains

    @remembered()
    def _fed(self, relief: int) -> Table:
        """The sheet, traits and Hunger after eating, less all that not eating would leave."""
        rows = []
        for eater in self.eaters:
            fed = eating.relieve(eater, relief).but(waiting=None)
            _, *flat = self.pieces.row(lines(self.rules, fed, None))
            sheet = sheet_totals(self.rules, eater)
            totals = [n + (sheet[stat] or 0) for stat, n in zip(TOTALS, flat, strict=True)]
            rows.append([[float(sum(self.worth.of_change(eater, fed).values())), *totals]])
        return np.array(rows)

    def _together(self, eater: Character, eaten: list[Boon], held: list[Boon]) -> list[float]:
        bearing, worth = boon_sources(held), self.worth
        return self.pieces.row(
            modifier_lines(self.rules, eater, bearing),
            worth.of_counters(eater, bearing, {}) + worth.of_eating(eater, eaten),
        )

    @remembered()
    def _bonus_alone(self, slug: str) -> Table:
        boons = [self.pieces.bonus(slug)]
        return np.array([[self._together(eater, boons, boons)] for eater in self.eaters])

    @remembered(most=500)
    def _boons(self, bonuses: Slugs, harms: Slugs) -> Table:
        """The bonuses, harms and picked quality, apart from their fractions and multipliers."""
        if apart := [slug for slug in bonuses if not counts_once(self.pieces.bonus(slug))]:
            return sum(map(self._bonus_alone, apart), self._boons(bonuses.difference(apart), harms))
        eaten = self.pieces.eaten(bonuses, harms)
        held = [(eater, self.pieces.held(eater, bonuses, harms)) for eater in self.eaters]
        return np.array(
            [[self._together(e, eaten + p, own + p) for p in self.pieces.picks] for e, own in held]
        )
