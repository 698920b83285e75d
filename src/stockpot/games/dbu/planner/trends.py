"""Where more is never worse. The search may skip options only where that is so."""

from collections.abc import Iterable, Sequence
from typing import Any

from ..rules import effects as fx
from ..rules.amounts import amount, share_of
from ..rules.rows import Boon
from .worth import Worth

_WHOLE = 10**6


def effects_in(boon: Boon) -> list[Any]:
    entered = fx.of_kind(fx.EnterState, boon.effects)
    return [*boon.effects, *(e for state in entered for e in boon.states[state.state].effects)]


def counts_once(boon: Boon) -> bool:
    """Whether having it alongside another that does the same counts only once."""
    once = any(isinstance(effect, fx.Restore | fx.Unlock) for effect in boon.effects)
    return once or not all(state.stacks for state in boon.states.values())


class Trends:
    def __init__(
        self,
        worth: Worth,
        bonuses: Sequence[Boon],
        qualities: Sequence[Boon],
        harms: Sequence[Boon],
    ) -> None:
        self._point = worth.point
        self._unpicked = [*bonuses, *harms]
        self._shared = {share.stat for share in self._shares(self._unpicked)}
        self._steady = all(
            self._one_cut([*self._unpicked, *one]) for one in [[], *([q] for q in qualities)]
        )
        groups = worth.rules.groups.values()
        self.higher_f_helps = all(self._helps(e) for group in groups for e in group.effects)
        self.more_portions_help = self.higher_f_helps and self._point["counter_dice"] >= 0
        self.harmless = {b.slug for b in bonuses if all(map(self._helps, effects_in(b)))}
        """The bonuses that can only add."""
        self.recipes_help = len(self.harmless) == len(bonuses)

    def _shares(self, boons: Iterable[Boon]) -> list[fx.FractionOfTotal]:
        found = (
            share for boon in boons for share in fx.of_kind(fx.FractionOfTotal, effects_in(boon))
        )
        return [share for share in found if self._point[share.stat]]

    def _one_cut(self, boons: Sequence[Boon]) -> bool:
        """A total still rises with its flat part if one fraction at most, up to all, is cut."""
        cuts = [
            (s.stat, cut) for s in self._shares(boons) if (cut := share_of(s.amount, _WHOLE)) < 0
        ]
        return len(dict(cuts)) == len(cuts) and all(cut >= -_WHOLE for _, cut in cuts)

    def _helps(self, effect: Any) -> bool:
        match effect:
            case fx.Modifier():
                return self._steady and self._point[effect.stat] * amount(effect.amount).sign >= 0
            case fx.FractionOfTotal():
                return self._point[effect.stat] * share_of(effect.amount, _WHOLE) >= 0
            case fx.Multiply():
                return self.higher_f_helps and effect.times >= 1
            case fx.Local() | fx.ChosenF():
                return self.higher_f_helps
            case fx.Stacks():
                return self._point["counter_dice"] >= 0
            case fx.Restore():
                return self._point["full_recovery"] >= 0
            case fx.Unlock():
                return self._point["unlocked_potential"] >= 0
        return effect.kind in ("reminder", "state")

    def only_hurts(self, harm: Boon) -> bool:
        """Whether a Meal is never worth more for having this harmful quality."""
        return all(map(self._hurts, effects_in(harm)))

    def _hurts(self, effect: Any) -> bool:
        match effect:
            case fx.Modifier():
                return self._steady and self._point[effect.stat] * amount(effect.amount).sign <= 0
            case fx.FractionOfTotal():
                return self._point[effect.stat] * share_of(effect.amount, _WHOLE) <= 0
            case fx.Multiply():
                return self.higher_f_helps and effect.times <= 1
        return effect.kind in ("reminder", "state")

    def stands_alone(self, quality: Boon) -> bool:
        """Whether a quality is worth the same to an eater in every Meal."""
        effects = effects_in(quality)
        return not (
            fx.of_kind(fx.Multiply, effects)
            or self._shares([quality])
            or any(e.stat in self._shared for e in fx.of_kind(fx.Modifier, effects))
            or (counts_once(quality) and any(map(counts_once, self._unpicked)))
        )
