"""What a plan promises each eater, and the choices that it advises them to make."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from stockpot.core import breakdown
from stockpot.core.rows import Pick

from ..rules import eating
from ..rules import effects as fx
from ..rules.figures import Figure, brief, joined
from ..rules.pack import Pack
from ..rules.rows import Benefits, Boon, Character, Contents
from ..rules.totals import Standing
from .results import Gain


class Serving(NamedTuple):
    """How one eater is advised to eat a Meal."""

    eater: Character
    offered: Contents
    benefits: Benefits
    """With only the quality that they pick."""
    keeps: bool
    """Whether they keep the benefits that are waiting."""
    sources: dict[str, Fraction]
    """What it adds to the goal, by what people call each part."""

    @property
    def worth(self) -> Fraction:
        return sum(self.sources.values(), Fraction())

    @property
    def quality(self) -> Boon | None:
        """A keeper takes one only if it acts on eating."""
        qualities = self.benefits.contents.qualities
        if self.keeps:
            qualities = eating.left_to_keeper(self.eater, self.offered, self.benefits.contents)
        return next(iter(qualities), None)

    def fed(self, rules: Pack) -> Character:
        if not self.keeps:
            return eating.eat(rules, self.eater, self.benefits)[0]
        picked = self.offered.but(qualities=[self.quality] if self.quality else [])
        return eating.keep(rules, self.eater, self.offered, picked)[0]

    def picks(self) -> Iterator[Pick]:
        """One for each choice that the eater has."""
        id, quality = self.eater.id, self.quality
        if self.eater.waiting and self.keeps:
            yield Pick(eater=id, key="meal", value="keep", label="keeping the earlier Meal")
        elif self.eater.waiting:
            yield Pick(eater=id, key="meal", value="replace", label="replacing the earlier Meal")
        if quality and len(self.offered.qualities) > 1:
            yield Pick(eater=id, key="quality", value=quality.slug, label=quality.name)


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
