"""What the resolver's output is worth to a goal, exactly."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction

from stockpot.core.dice import Pool
from stockpot.core.planning import Goal

from ..rules import eating
from ..rules import effects as fx
from ..rules.lines import Line, Source, lines, sources
from ..rules.pack import Pack
from ..rules.rows import Benefits, Boon, Character
from ..rules.stats import COUNTS_TOWARD, LABELS, OTHER_GOALS
from ..rules.totals import counter_dice, counter_effects


class Worth:
    def __init__(self, rules: Pack, goal: Goal) -> None:
        self.rules = rules
        self.point = {
            stat: Fraction(
                sum(goal.weights.get(s, 0) for s in (stat, *COUNTS_TOWARD.get(stat, ())))
            )
            for stat in LABELS | OTHER_GOALS
        }

    def of_lines(self, found: Iterable[Line]) -> Fraction:
        """Dice count at their mean."""
        counted = (line for line in found if not line.blocked and self.point[line.stat])
        return sum(
            (
                self.point[line.stat]
                * (Pool(tuple(line.dice), line.amount).mean if line.dice else line.amount)
                for line in counted
            ),
            Fraction(),
        )

    def of_counters(
        self, eater: Character, bearing: Sequence[Source], portions: dict[str, int]
    ) -> Fraction:
        """Each use counts at its dice's mean, or as one point if it has none."""
        means = (
            effect.count * (counter_dice(self.rules, eater, effect).mean if effect.dice else 1)
            for effect in counter_effects(bearing, portions)
        )
        return self.point["counter_dice"] * sum(means)

    def of_eating(self, eater: Character, boons: Sequence[Boon]) -> Fraction:
        """What these qualities and bonuses do at once."""
        after, _ = eating.take_effect(self.rules, eater, boons)
        unlocked = after.unlocked_potential - eater.unlocked_potential
        restores = any(fx.of_kind(fx.Restore, boon.effects) for boon in boons)
        return self.point["unlocked_potential"] * unlocked + self.point["full_recovery"] * restores

    def of_relief(self, eater: Character, fed: Character) -> Fraction:
        return self.point["hunger_relief"] * (eater.hunger - fed.hunger)

    def in_encounter(self, eater: Character, benefits: Benefits | None) -> Fraction:
        bearing = sources(self.rules, eater, benefits.boons if benefits else ())
        portions = {c.group: c.portions for c in benefits.contents.courses} if benefits else {}
        found = lines(self.rules, eater, benefits)
        return self.of_lines(found) + self.of_counters(eater, bearing, portions)

    def gain(self, eater: Character, benefits: Benefits) -> Fraction:
        """Eating a Meal in place of any that is waiting, against not eating it."""
        fed = eating.relieve(eater, benefits.contents.relief)
        at_once = self.of_relief(eater, fed) + self.of_eating(eater, benefits.boons)
        held = eating.held(eater, benefits)
        return at_once + self.in_encounter(fed, held) - self.in_encounter(eater, eater.waiting)

    def sources(self, eater: Character, fed: Character, whole: Fraction) -> dict[str, Fraction]:
        """A gain of `whole` in its parts, by what people call them."""
        parts: dict[str, Fraction] = defaultdict(Fraction)
        for sign, who in ((1, fed), (-1, eater)):
            for line in lines(self.rules, who, who.waiting):
                parts[LABELS[line.stat]] += sign * self.of_lines([line])
        parts[OTHER_GOALS["hunger_relief"]] = self.of_relief(eater, fed)
        parts["counters and what acts at once"] = whole - sum(parts.values())
        return parts
