"""What each Food Group's bonus is worth. Eating changes none of it, so a rest works it out once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..rules import effects as fx
from ..rules.character import trait_effects
from ..rules.lines import course_lines, sources
from ..rules.rows import Character, Course
from .memo import memoized
from .worth import Worth

ABSENT = -1
"""The F of a group that is not in the Meal."""


class Part(NamedTuple):
    """One Food Group of a Meal that may be only partly decided."""

    group: str
    portions: tuple[int, int]
    """The fewest and the most."""
    least: tuple[int, ...]
    most: tuple[int, ...]
    """With `least`, each eater's F."""


class Courses:
    def __init__(self, worth: Worth, eaters: Sequence[Character]) -> None:
        self.worth, self._rules, self._eaters = worth, worth.rules, eaters
        self._traits = [sources(self._rules, eater, ()) for eater in eaters]
        self._triggers = {
            t.group for e in eaters for t in trait_effects(self._rules, e, fx.Trigger)
        }
        self._needs = [
            frozenset(effect.group for effect in trait_effects(self._rules, eater, fx.NeedsGroup))
            for eater in eaters
        ]
        self.needed = frozenset[str]().union(*self._needs)
        """The groups without which some eater gets no group's bonus."""

    @memoized
    def range(
        self,
        part: Part,
        multipliers: tuple[tuple[tuple[int, ...], ...], ...],
        present: frozenset[str],
    ) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The least and the most of each known of a table, over every F that a part could have."""
        spans = list(zip(part.least, part.most, multipliers, self._needs, strict=True))
        ways = np.array(
            [
                [
                    [
                        self._row(eater, part.group, min(f + up, most), m, present & needs)
                        for m in own
                    ]
                    for eater, (f, most, own, needs) in enumerate(spans)
                ]
                for up in range(1 + max([most - f for f, most, _, _ in spans]))
            ]
        )
        if part.group in self._triggers:
            ways[..., 0] += self._counters(part.group, part.portions)
        return (only := ways[0], only) if len(ways) == 1 else (ways.min(0), ways.max(0))

    @memoized
    def _counters(self, group: str, portions: tuple[int, int]) -> NDArray[np.float64]:
        most = [
            [max([self.worth.of_counters(eater, traits, {group: n}) for n in portions])]
            for eater, traits in zip(self._eaters, self._traits, strict=True)
        ]
        return np.array(most, float)

    @memoized
    def _row(
        self, eater: int, group: str, f: int, multipliers: tuple[int, ...], present: frozenset[str]
    ) -> list[float]:
        effects = self._rules.groups[group].effects
        if f == ABSENT or not any(
            self.worth.point[e.stat] for e in fx.of_kind(fx.Modifier, effects)
        ):
            return self.worth.row([])
        course = Course(
            group=group,
            name=group,
            portions=1,
            f=f,
            working="",
            effects=effects,
            round_before_tier=self._rules.house_rules.round_before_tier,
        )
        boons = [("", [fx.Multiply(kind="multiply", times=times)]) for times in multipliers]
        bearing = [*self._traits[eater], *boons]
        return self.worth.row(
            course_lines(self._rules, self._eaters[eater], course, list(present), bearing)
        )
