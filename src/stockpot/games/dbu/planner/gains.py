"""What a plan says that each eater gains and loses."""

from collections.abc import Sequence

from stockpot.core import breakdown

from ..rules import effects as fx
from ..rules.figures import Figure, brief, joined
from ..rules.totals import Standing
from .results import Gain
from .serving import Serving


def _totals(who: Standing) -> str:
    counters = (f"{counter.name} x{counter.of}" for counter in who.counters)
    said = [brief(who.figures), *who.states, *counters, *(f"harmful {n}" for n in who.harmful)]
    return ", ".join(filter(None, said)) or "No bonus or penalty"


def _moves(before: Sequence[Figure], after: Sequence[Figure], sign: int) -> list[str]:
    """How far each figure moves for the better, or with a `sign` of -1 for the worse."""
    was, now = ({figure.stat: figure for figure in each} for each in (before, after))
    said = {}
    for stat, figure in (now | was).items():
        old, new = was.get(stat), now.get(stat)
        moved = (new.amount if new else 0) - (old.amount if old else 0)
        parts = [str(abs(moved))] if moved * sign * (-1 if stat == "ki_cost" else 1) > 0 else []
        held, other = (new, old) if sign > 0 else (old, new)
        if held and held.dice and held.dice != (other and other.dice):
            parts.append(held.dice)
        for side, rest, direction in ((new, old, sign), (old, new, -sign)):
            fresh = (s for s in (side.shares if side else ()) if not rest or s not in rest.shares)
            parts += [s.lstrip("+-") for s in fresh if s.startswith("-") == (direction < 0)]
        if parts:
            said[figure.label] = " + ".join(parts)
    return [f"{label} {n}" for label, n in joined("saving_throws", said).items()]


def _counters(who: Standing, other: Standing) -> list[str]:
    theirs = {counter.slug: counter.of for counter in other.counters}
    return [f"{c.name} x{n}" for c in who.counters if (n := c.of - theirs.get(c.slug, 0)) > 0]


def gain(serving: Serving, before: Standing, after: Standing) -> Gain:
    """`before` and `after` are the eater's next encounter, without the Meal and with it."""
    quality, relieved = serving.quality, before.hunger - after.hunger
    boons = [*serving.offered.bonuses, *serving.offered.harmful, *filter(None, [quality])]
    at_once = {
        f"relief from {relieved} Hunger": relieved,
        "all Life and Ki": any(fx.of_kind(fx.Restore, boon.effects) for boon in boons),
        "Unlocked Potential": after.unlocked_potential - before.unlocked_potential,
    }
    undone = ((stat, -n) for stat, n in before.modifiers.items())
    return Gain(
        name=after.name,
        text=_totals(after) + (f" (with {quality.name})" if quality else ""),
        gained=_moves(before.figures, after.figures, 1)
        + _counters(after, before)
        + [said for said, happens in at_once.items() if happens],
        lost=_moves(before.figures, after.figures, -1) + _counters(before, after),
        quality=quality.slug if quality else None,
        hunger_relieved=relieved,
        changes=breakdown.net([*after.modifiers.items(), *undone]),
    )
