"""What the resolver's output is worth to a goal, exactly. Worths are whole thousandths."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from stockpot.core.breakdown import net
from stockpot.core.planning import Goal

from ..rules import bonuses, eating
from ..rules import effects as fx
from ..rules.bonuses import Line
from ..rules.pack import Ingredient, Pack, Status
from ..rules.rows import Character, Contents

UNIT = 1000


class Worth:
    """A goal's price for each point of each stat."""

    def __init__(self, rules: Pack, goal: Goal) -> None:
        self.rules = rules
        self._timed = bool(goal.preset and goal.preset.timed)
        self.point = defaultdict[str, int](int)
        for slug, weight in goal.weights.items():
            for stat in rules.members(slug):
                self.point[stat] += int(weight * UNIT)
        self._of_bonus = {
            slug: sum(self.point[skill] for skill in rules.members(slug)) for slug in rules.rollable
        }
        self._unfed: dict[int, tuple[Character, list[tuple[str, int]]]] = {}

    def times(self, actions: int | None) -> int:
        """How many times something counts that lasts this long."""
        return actions if self._timed and actions else 1

    def _parts(self, character: Character, lines: Iterable[Line]) -> Iterator[tuple[str, int]]:
        """By stat. An Advantage counts as the points that it comes from."""
        point, advantage = self.point, self.rules.numbers.bonus_per_advantage
        yield "fullness", point["fullness"] * min(character.fullness, character.max_fullness)
        yield "healthy_run", point["healthy_run"] * character.run
        for line in lines:
            points = (line.amount + advantage * line.advantages) * self.times(line.left)
            yield line.stat, point[line.stat] * points
        for slug, (status, left) in bonuses.statuses(self.rules, character).items():
            yield slug, point[slug] * self.times(left)
            yield "harmful", point["harmful"] * status.harmful * self.times(left)

    def of_change(
        self, eater: Character, fed: Character, lines: Iterable[Line], contents: Contents
    ) -> dict[str, int]:
        """What a meal adds, by stat. `lines` are those of the eater once `fed`."""
        if id(eater) not in self._unfed:
            parts = self._parts(eater, bonuses.lines(self.rules, eater))
            self._unfed[id(eater)] = eater, [(stat, -worth) for stat, worth in parts if worth]
        health = self.point["healthiness"] * contents.healthiness * self.times(contents.heartiness)
        return net([*self._parts(fed, lines), *self._unfed[id(eater)][1], ("healthiness", health)])

    def gain(self, eater: Character, contents: Contents) -> int:
        """Eating a meal, against not eating it."""
        fed = eating.foreseen(self.rules, eater, "", contents)
        return sum(self.of_change(eater, fed, bonuses.lines(self.rules, fed), contents).values())

    def of_portion(self, ingredient: Ingredient) -> tuple[int, int]:
        """What one portion adds for anyone, and what it adds only for those who take drawbacks."""
        gains, losses = self.point["healthiness"] * ingredient.healthiness, 0
        for slug, amount in self.rules.bonuses_of(ingredient).items():
            if amount > 0:
                gains += amount * self._of_bonus.get(slug, 0)
            else:
                losses += amount * self._of_bonus.get(slug, 0)
        return gains, losses

    def matters(self, slug: str, status: Status) -> bool:
        """Whether a meal that gives this status could be worth more or less for it."""
        modifiers = (e for e in status.effects if isinstance(e, fx.Modifier))
        rolls = (skill for effect in modifiers for skill in self.rules.expand(effect.skills))
        own = (slug, "harmful") if status.harmful else (slug,)
        return any(self.point[stat] for stat in (*own, *rolls))
