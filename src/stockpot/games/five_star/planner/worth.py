"""What the resolver's output is worth to a goal, exactly. Worths are whole thousandths."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from stockpot.core.breakdown import net
from stockpot.core.planning import Goal

from ..rules import bonuses, eating
from ..rules import effects as fx
from ..rules.meal import amounts
from ..rules.pack import Ingredient, Pack, Status
from ..rules.rows import Character, Contents

UNIT = 1000


class Worth:
    def __init__(self, rules: Pack, goal: Goal) -> None:
        self.rules, self._goals = rules, rules.goals()
        self.timed = bool(goal.preset and goal.preset.timed)
        self.point: Counter[str] = Counter()
        for stat, weight in goal.weights.items():
            self.point.update(dict.fromkeys(rules.expand([stat]), int(weight * UNIT)))
        self._of_bonuses: dict[tuple[object, ...], tuple[int, int]] = {}
        self._before: dict[int, tuple[Character, int]] = {}

    def lasting(self, actions: int | None) -> int:
        return actions if self.timed and actions else 1

    def _parts(self, character: Character) -> Iterator[tuple[str, int]]:
        """By stat. An Advantage counts as the points that it comes from."""
        rules, point = self.rules, self.point
        edge = rules.numbers.bonus_per_advantage
        yield "fullness", point["fullness"] * min(character.fullness, character.max_fullness)
        yield "healthy_run", point["healthy_run"] * character.run
        for line in bonuses.lines(rules, character):
            points = (line.amount + edge * line.advantages) * self.lasting(line.left)
            yield line.stat, point[line.stat] * points
        for slug, (status, left) in bonuses.statuses(rules, character).items():
            yield slug, point[slug] * self.lasting(left)
            yield "harmful", point["harmful"] * status.harmful * self.lasting(left)

    def of(self, character: Character) -> int:
        return sum(worth for _, worth in self._parts(character))

    def _of_healthiness(self, contents: Contents) -> int:
        return self.point["healthiness"] * contents.healthiness * self.lasting(contents.heartiness)

    def sources(self, eater: Character, fed: Character, contents: Contents) -> dict[str, Fraction]:
        """The parts of `gain`, by what people call them."""
        undone = ((stat, -worth) for stat, worth in self._parts(eater))
        parts = net([*self._parts(fed), *undone, ("healthiness", self._of_healthiness(contents))])
        return {self._goals[stat].name: Fraction(worth, UNIT) for stat, worth in parts.items()}

    def gain(self, eater: Character, contents: Contents) -> int:
        """Eating a meal, against not eating it."""
        if id(eater) not in self._before:
            self._before[id(eater)] = eater, self.of(eater)
        return (
            self._of_healthiness(contents)
            + self.of(eating.foreseen(self.rules, eater, "", contents))
            - self._before[id(eater)][1]
        )

    def of_portion(self, ingredient: Ingredient) -> tuple[int, int]:
        """What one portion adds for anyone, and what it adds only for those who take drawbacks."""
        key = (ingredient.group, *ingredient.bonuses.items())
        if key not in self._of_bonuses:
            each = [(n > 0, self.point[skill] * n) for skill, n in amounts(self.rules, ingredient)]
            gains = sum(worth for is_gain, worth in each if is_gain)
            self._of_bonuses[key] = gains, sum(worth for _, worth in each) - gains
        gains, losses = self._of_bonuses[key]
        return gains + self.point["healthiness"] * ingredient.healthiness, losses

    def matters(self, slug: str, status: Status) -> bool:
        """Whether a meal that gives this status could be worth more or less for it."""
        modifiers = (e for e in status.effects if isinstance(e, fx.Modifier))
        rolls = (skill for effect in modifiers for skill in self.rules.expand(effect.skills))
        own = (slug, "harmful") if status.harmful else (slug,)
        return any(self.point[stat] for stat in (*own, *rolls))
