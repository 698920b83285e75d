"""Which way each part of a Meal can move the goal. The search skips only what cannot help."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from ..rules import eating
from ..rules import effects as fx
from ..rules.amounts import amount, share_of
from ..rules.rows import Boon, Character
from .worth import Worth

HELPS, HURTS = 1, -1
Signs = frozenset[int]
"""The ways in which more of something can move the goal: either of those, both, or neither."""
_WHOLE = 10**6


def effects_in(boon: Boon) -> list[Any]:
    entered = fx.of_kind(fx.EnterState, boon.effects)
    return [*boon.effects, *(e for state in entered for e in boon.states[state.state].effects)]


def shares_in(boons: Iterable[Boon]) -> list[fx.FractionOfTotal]:
    return [share for boon in boons for share in fx.of_kind(fx.FractionOfTotal, effects_in(boon))]


def counts_once(boon: Boon) -> bool:
    """Whether having it alongside another that does the same counts only once."""
    once = any(isinstance(effect, fx.Restore | fx.Unlock) for effect in boon.effects)
    return once or not all(state.stacks for state in boon.states.values())


def _signs(numbers: Iterable[Fraction | int]) -> Signs:
    return frozenset(HELPS if number > 0 else HURTS for number in numbers if number)


def _overcut(boons: Sequence[Boon]) -> set[str]:
    """The totals that can fall as their flat part rises: cut twice, or by more than all."""
    cuts = [(s.stat, cut) for s in shares_in(boons) if (cut := share_of(s.amount, _WHOLE)) < 0]
    stats = [stat for stat, _ in cuts]
    return {stat for stat, cut in cuts if stats.count(stat) > 1 or cut < -_WHOLE}


class GoalSigns:
    """The signs of each Food Group's F, bonus and quality, for one goal and party."""

    def __init__(
        self,
        worth: Worth,
        eaters: Sequence[Character],
        bonuses: Sequence[Boon],
        qualities: Sequence[Boon],
        harms: Sequence[Boon],
    ) -> None:
        self._worth, self._eaters = worth, eaters
        waiting = [eater.waiting for eater in eaters if eater.waiting]
        unpicked = [[*bonuses, *eating.harms(eater, harms)] for eater in eaters]
        self._shared = {s.stat for each in unpicked for s in shares_in(each) if worth.point[s.stat]}
        self._once = any(counts_once(boon) for each in unpicked for boon in each)
        together = [[*each, q] for each in unpicked for q in qualities if shares_in([q])]
        together += unpicked + [[*benefits.boons, *harms] for benefits in waiting]
        self._overcut = {stat for boons in together for stat in _overcut(boons)}
        kept = [course for benefits in waiting for course in benefits.contents.courses]
        self.of_f = {
            slug: self._of(
                [*group.effects, *(e for c in kept if c.group == slug for e in c.effects)]
            )
            for slug, group in worth.rules.groups.items()
        }
        """Of a higher F, by Food Group."""
        self.of_any_f: Signs = frozenset().union(*self.of_f.values())
        self.of_bonus = {bonus.slug: self.of(bonus) for bonus in bonuses}
        self.of_harm = {harm.slug: self.of(harm) for harm in harms}

    def of(self, boon: Boon) -> Signs:
        return self._of(effects_in(boon))

    def _of(self, effects: Iterable[Any]) -> Signs:
        return _signs(number for effect in effects for number in self._moves(effect))

    def _moves(self, effect: Any) -> Iterable[Fraction | int]:
        """Numbers with each sign that this effect's worth could have."""
        point = self._worth.point
        match effect:
            case fx.Modifier() if effect.stat in self._overcut:
                return [point[effect.stat], -point[effect.stat]]
            case fx.Modifier():
                return [point[effect.stat] * amount(effect.amount).sign]
            case fx.FractionOfTotal():
                return [point[effect.stat] * share_of(effect.amount, _WHOLE)]
            case fx.Multiply():
                signs = (own for group, own in self.of_f.items() if effect.covers(group))
                return [sign * (effect.times - 1) for own in signs for sign in own]
            case fx.Local() | fx.ChosenF():
                return self.of_any_f
            case fx.Stacks():
                return [point["counter_dice"]]
            case fx.Restore():
                return map(self._worth.of_refill, self._eaters)
            case fx.Unlock():
                return [point["unlocked_potential"]]
        return [] if effect.kind in ("reminder", "state") else [HELPS, HURTS]

    def hurts_at_once(self, quality: Boon) -> bool:
        """Whether it could cost an eater who keeps their Meal, and so cannot pick another."""
        return HURTS in self._of(e for e in quality.effects if type(e) in (fx.Restore, fx.Unlock))

    def is_independent(self, quality: Boon) -> bool:
        """Whether a quality is worth the same to an eater in every Meal."""
        effects = effects_in(quality)
        return not (
            self._of([*fx.of_kind(fx.Multiply, effects), *shares_in([quality])])
            or any(effect.stat in self._shared for effect in fx.of_kind(fx.Modifier, effects))
            or (self._once and counts_once(quality))
        )
