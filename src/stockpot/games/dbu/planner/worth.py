"""What the resolver's output is worth to a goal, exactly."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction

from stockpot.core.dice import Pool
from stockpot.core.planning import Goal
from stockpot.core.words import listing

from ..rules import eating, pools
from ..rules import effects as fx
from ..rules.lines import Line, Source, lines, sources
from ..rules.pack import Pack
from ..rules.rows import Benefits, Boon, Character, Contents
from ..rules.stats import COUNTS_TOWARD, LABELS, OTHER_GOALS
from ..rules.totals import counter_dice, counter_effects, current
from .promise import Serving


def estimated(rules: Pack, eater: Character) -> Character:
    """With a Max Life to rank by, if their sheet gives none. It is never shown."""
    if eater.max_life is not None:
        return eater
    numbers = rules.numbers
    return eater.but(max_life=numbers.estimated_life + numbers.life_per_level * eater.power_level)


class Worth:
    """Its parts take an eater who is `estimated`."""

    def __init__(self, rules: Pack, goal: Goal) -> None:
        self.rules = rules
        self.point = {
            stat: Fraction(
                sum(goal.weights.get(s, 0) for s in (stat, *COUNTS_TOWARD.get(stat, ())))
            )
            for stat in LABELS | OTHER_GOALS
        }

    def of_lines(self, found: Iterable[Line]) -> Fraction:
        return sum(self.by_stat(found).values(), Fraction())

    def by_stat(self, found: Iterable[Line], less: Iterable[Line] = ()) -> dict[str, Fraction]:
        """Dice count at their mean."""
        net: dict[str, Fraction | int] = defaultdict(int)
        for sign, each in ((1, found), (-1, less)):
            for line in each:
                if not line.blocked:
                    dice = Pool(tuple(line.dice)).mean if line.dice else 0
                    net[line.stat] += sign * (line.amount + dice)
        return {stat: self.point[stat] * n for stat, n in net.items() if n and self.point[stat]}

    def of_counters(
        self, eater: Character, bearing: Sequence[Source], portions: dict[str, int]
    ) -> Fraction:
        """Each use counts at its dice's mean, or as one point if it has none."""
        effects = counter_effects(bearing, portions)
        means = (
            effect.count * (counter_dice(self.rules, eater, effect).mean if effect.dice else 1)
            for effect in effects
        )
        return self.point["counter_dice"] * sum(means) if effects else Fraction()

    def of_refill(self, eater: Character) -> Fraction:
        """Where Life and Ki are tracked, only what is missing counts."""
        if not self.rules.house_rules.track_pools:
            return self.point["full_recovery"]
        most = {pool: n or 0 for pool, n in pools.maxima(self.rules, eater).items()}
        missing = {p: n - (current(self.rules, getattr(eater, p), n) or 0) for p, n in most.items()}
        share = Fraction(sum(missing.values()), sum(most.values()) or 1)
        points = sum(self.point[f"{pool}_regained"] * n for pool, n in missing.items())
        return self.point["full_recovery"] * share + points

    def of_eating(self, eater: Character, boons: Sequence[Boon]) -> Fraction:
        """What these qualities and bonuses do at once."""
        if not (acting := eating.acting(eater, boons)):
            return Fraction()
        after, _ = eating.take_effect(self.rules, eater, acting)
        unlocked = after.unlocked_potential - eater.unlocked_potential
        restores = any(fx.of_kind(fx.Restore, boon.effects) for boon in acting)
        return self.point["unlocked_potential"] * unlocked + restores * self.of_refill(eater)

    def in_encounter(self, eater: Character) -> Fraction:
        """The benefits that are waiting, with traits and Hunger."""
        benefits = eater.waiting
        bearing = sources(self.rules, eater, benefits.boons if benefits else ())
        portions = {c.group: c.portions for c in benefits.contents.courses} if benefits else {}
        found = lines(self.rules, eater, benefits)
        return self.of_lines(found) + self.of_counters(eater, bearing, portions)

    def of_relief(self, eater: Character, fed: Character) -> Fraction:
        return self.point["hunger_relief"] * (eater.hunger - fed.hunger)

    def of_change(self, eater: Character, fed: Character) -> Fraction:
        """All that a Meal changes, apart from what its qualities and bonuses do at once."""
        return self.of_relief(eater, fed) + self.in_encounter(fed) - self.in_encounter(eater)

    def best_serving(
        self, eater: Character, name: str, contents: Contents
    ) -> tuple[Fraction, Serving]:
        """The most that an eater can gain, against not eating, and how. On a tie they keep."""
        sized = estimated(self.rules, eater)
        acting = [[quality] for quality in eating.acting(eater, contents.qualities)] or [[]]
        picks = [(pick, True) for pick in acting if eater.waiting]
        picks += [(pick, False) for pick in [[quality] for quality in contents.qualities] or [[]]]
        options, before = [], self.in_encounter(sized)
        for pick, keeps in picks:
            benefits = Benefits(meal=name, contents=contents.but(qualities=pick))
            fed = Serving(sized, contents, benefits, keeps).fed(self.rules)
            at_once = self.of_eating(sized, benefits.boons) + self.of_relief(sized, fed)
            gain = at_once + self.in_encounter(fed) - before
            options.append((gain, Serving(eater, contents, benefits, keeps)))
        return max(options, key=lambda option: option[0])

    def sources(self, serving: Serving, whole: Fraction) -> dict[str, Fraction]:
        """A gain of `whole` in its parts, by what people call them."""
        eater = estimated(self.rules, serving.eater)
        fed = serving._replace(eater=eater).fed(self.rules)
        after, before = (lines(self.rules, who, who.waiting) for who in (fed, eater))
        parts = {LABELS[stat]: worth for stat, worth in self.by_stat(after, less=before).items()}
        parts[OTHER_GOALS["hunger_relief"]] = self.of_relief(eater, fed)
        acting = listing(boon.name for boon in eating.acting(eater, serving.benefits.boons))
        parts[acting] = parts.get(acting, 0) + self.of_eating(eater, serving.benefits.boons)
        parts[OTHER_GOALS["counter_dice"]] = whole - sum(parts.values())
        return parts
