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
from .serving import Serving

_REMEMBERED = 2_000
_NAMES = LABELS | OTHER_GOALS
TOTALS = ("max_life", "max_ki", "surgency")
"""Those that a fraction can be taken of."""


def estimated(rules: Pack, eater: Character) -> Character:
    """With a Max Life to rank by, if their sheet gives none. It is never shown."""
    if eater.max_life is not None:
        return eater
    numbers = rules.numbers
    return eater.but(max_life=numbers.estimated_life + numbers.life_per_level * eater.power_level)


def _size(line: Line) -> Fraction | int:
    """Dice count at their mean."""
    return Pool(tuple(line.dice), line.amount).mean if line.dice else line.amount


def _amounts(found: Iterable[Line]) -> dict[str, Fraction | int]:
    net: dict[str, Fraction | int] = defaultdict(int)
    for line in found:
        if not line.blocked:
            net[line.stat] += _size(line)
    return net


class Worth:
    """A goal's price for each point of each stat."""

    def __init__(self, rules: Pack, goal: Goal) -> None:
        self.rules = rules
        self.point = {
            stat: Fraction(
                sum(goal.weights.get(s, 0) for s in (stat, *COUNTS_TOWARD.get(stat, ())))
            )
            for stat in _NAMES
        }
        self._price = {stat: float(point) for stat, point in self.point.items()}
        self._known: dict[str, dict[str, Fraction | int]] = {}

    def row(self, found: Iterable[Line], besides: Fraction | int = 0) -> list[float]:
        """For the search's tables: what some lines are worth, and what they add to each total."""
        row = [float(besides), *[0] * len(TOTALS)]
        for line in found:
            if not line.blocked:
                row[0] += self._price[line.stat] * _size(line)
                if line.stat in TOTALS:
                    row[1 + TOTALS.index(line.stat)] += line.amount
        return row

    def of_counters(
        self, eater: Character, bearing: Sequence[Source], portions: dict[str, int]
    ) -> Fraction | int:
        uses = self._counter_dice(eater, bearing, portions)
        return uses and self.point["counter_dice"] * uses

    def _counter_dice(
        self, eater: Character, bearing: Sequence[Source], portions: dict[str, int]
    ) -> Fraction | int:
        """Each use counts at its dice's mean, or as one point if it has none."""
        return sum(
            effect.count * (counter_dice(self.rules, eater, effect).mean if effect.dice else 1)
            for effect in counter_effects(bearing, portions)
        )

    def of_refill(self, eater: Character) -> Fraction:
        """Where Life and Ki are tracked, only what is missing counts."""
        if not self.rules.house_rules.track_pools:
            return self.point["full_recovery"]
        most = {
            p: n or 0 for p, n in pools.maxima(self.rules, estimated(self.rules, eater)).items()
        }
        missing = {p: n - (current(self.rules, getattr(eater, p), n) or 0) for p, n in most.items()}
        share = Fraction(sum(missing.values()), sum(most.values()) or 1)
        points = sum(self.point[f"{pool}_regained"] * n for pool, n in missing.items())
        return self.point["full_recovery"] * share + points

    def of_eating(self, eater: Character, boons: Sequence[Boon]) -> Fraction | int:
        """What these qualities and bonuses do at once."""
        if not (acting := eating.acting(eater, boons)):
            return 0
        after, _ = eating.take_effect(self.rules, eater, acting)
        unlocked = after.unlocked_potential - eater.unlocked_potential
        restores = any(fx.of_kind(fx.Restore, boon.effects) for boon in acting)
        return self.point["unlocked_potential"] * unlocked + restores * self.of_refill(eater)

    def _stats(self, eater: Character) -> dict[str, Fraction | int]:
        """What they would take into an encounter: the Meal that waits, traits and Hunger."""
        if (key := eater.model_dump_json()) not in self._known:
            if len(self._known) > _REMEMBERED:
                self._known.clear()
            eater, benefits = estimated(self.rules, eater), eater.waiting
            bearing = sources(self.rules, eater, benefits.boons if benefits else ())
            portions = {c.group: c.portions for c in benefits.contents.courses} if benefits else {}
            self._known[key] = _amounts(lines(self.rules, eater, benefits)) | {
                "hunger_relief": -eater.hunger,
                "counter_dice": self._counter_dice(eater, bearing, portions),
            }
        return self._known[key]

    def of_change(self, eater: Character, fed: Character) -> dict[str, Fraction]:
        """All that a Meal changes, by what people call it, apart from what it does at once."""
        before, after = self._stats(eater), self._stats(fed)
        moved = ((stat, after.get(stat, 0) - before.get(stat, 0)) for stat in after | before)
        return {_NAMES[stat]: self.point[stat] * n for stat, n in moved if n and self.point[stat]}

    def best_serving(self, eater: Character, name: str, contents: Contents) -> Serving:
        """How an eater gains the most, against not eating. On a tie they keep."""
        acting = [[quality] for quality in eating.acting(eater, contents.qualities)] or [[]]
        picks = [(pick, True) for pick in acting if eater.waiting]
        picks += [(pick, False) for pick in [[quality] for quality in contents.qualities] or [[]]]
        servings = []
        for pick, keeps in picks:
            benefits = Benefits(meal=name, contents=contents.but(qualities=pick))
            serving = Serving(eater, contents, benefits, keeps, sources={})
            parts = self.of_change(eater, serving.fed(self.rules))
            if at_once := self.of_eating(eater, benefits.boons):
                label = listing(boon.name for boon in eating.acting(eater, benefits.boons))
                parts[label] = parts.get(label, Fraction()) + at_once
            servings.append(serving._replace(sources=parts))
        return max(servings, key=lambda serving: serving.worth)
