"""A check with its numbers filled in: its exact odds, and one roll of it."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from stockpot.core.dice import Roll, Roller
from stockpot.core.errors import Refusal
from stockpot.core.odds import Odds
from stockpot.core.phrases import Fix, Opt

from . import limits, step_limit
from .context import Context, blaming
from .format.entries import Natural, Outcome
from .formulas import dice
from .formulas.functions import shown
from .formulas.tables import Span, span
from .working import explain


class CheckResult(NamedTuple):
    """One way that a check can go."""

    place: int
    """The position of its outcome, with the best first."""
    total: int
    natural: int


_Way = tuple[int, int, int | None, int]
"""A total, the dice's own face, which natural that is, and how many of the rolls give them."""


def _natural_of(naturals: Sequence[Span | None], face: Any) -> int | None:
    return next((n for n, faces in enumerate(naturals) if faces and faces.holds(face)), None)


@lru_cache(32)
def _every_roll(
    rolled: Any, bonus: Any, naturals: Sequence[Span | None], adds: Sequence[Any]
) -> list[_Way] | None:
    """Each way that dice, naturals and a bonus can fall, or None if there are too many."""
    faces, bonuses = dice.ways(rolled), dice.ways(bonus)
    places = [_natural_of(naturals, face) for face in faces]
    extras = [dice.ways(0 if place is None else adds[place]) for place in places]
    if sum(map(len, extras)) * len(bonuses) > limits.ODDS:
        return None
    # A natural that adds dice has more rolls than other faces do, so all are scaled to match.
    rolls = [sum(each.values()) for each in extras]
    scales = [math.lcm(*set(rolls)) // number for number in rolls]
    return [
        (math.floor(face + extra + plus), math.floor(face), place, faces[face] * n * m * scale)
        for face, place, each, scale in zip(faces, places, extras, scales, strict=True)
        for extra, n in each.items()
        for plus, m in bonuses.items()
    ]


class PendingCheck:
    """A check that is ready to roll. `rule` is its entry, and a save may give its own `target`."""

    def __init__(self, context: Context, key: str, target: str | None = None) -> None:
        self.context, self.rule = context, context.game.rules.check_named(key)
        self._target = target or self.rule.target
        self.dice = context(self.rule.dice or "0")
        self.bonus = context(self.rule.bonus)
        self._faces = tuple(span(natural.face) for natural in self.rule.naturals)

    @cached_property
    def _zero(self) -> int:
        """The total whose margin is 0."""
        return self.context.whole(self._target)

    @property
    def target(self) -> int:
        """The target to show. Where the file gives none, it is the least total that succeeds."""
        return self.plain_success.total if self._target == "0" else self._zero

    @property
    def working(self) -> str:
        """Such as `DC 16 = 8 + 2 x 2 parts + 2 x rarity 2`."""
        working = explain(self.context, self._target)
        return f"{self.rule.label} {self.target}{working and f' = {working}'}"

    @property
    def bonus_working(self) -> str:
        working = explain(self.context, self.rule.bonus)
        return working and f"Bonus {shown(self.bonus)} = {working}"

    @property
    def roll(self) -> str:
        bonus = shown(self.bonus)
        signed = bonus if bonus.startswith("-") else f"+{bonus}"
        return shown(self.dice) + ("" if bonus == "0" else signed)

    def _natural(self, face: Any) -> Natural | None:
        place = _natural_of(self._faces, face)
        return None if place is None else self.rule.naturals[place]

    @cached_property
    def _margins(self) -> list[Any]:
        return [o.margin and self.context(o.margin) for o in self.rule.outcomes]

    def _place(self, total: int, natural: Natural | None) -> int:
        outcomes, last = self.rule.outcomes, len(self.rule.outcomes) - 1
        if natural and natural.outcome:
            return [outcome.name for outcome in outcomes].index(natural.outcome)
        place, margin = last, total - self._zero
        for n, least in enumerate(self._margins):
            if least is not None and margin >= least:
                place = n
                break
        return min(max(place - natural.shift, 0), last) if natural else place

    @cached_property
    def _rolls(self) -> Sequence[_Way]:
        adds = tuple(self.context(natural.add) for natural in self.rule.naturals)
        with blaming(self.rule.dice or ""):
            rolls = _every_roll(self.dice, self.bonus, self._faces, adds)
        if rolls is None:
            raise Refusal(f"The odds of {self.roll} take too long to work out.")
        step_limit.spend(len(rolls) * 2 * (10 + len(self._faces) + len(self.rule.outcomes)))
        return rolls

    @property
    def odds(self) -> Odds:
        ways: Counter[int] = Counter()
        for total, _, _, number in self._rolls:
            ways[total] += number
        return Odds(ways)

    @cached_property
    def ways(self) -> Mapping[CheckResult, int]:
        """How many of the rolls give each. Empty where the table types the total in."""
        found = Counter[CheckResult]()
        naturals = self.rule.naturals
        for total, face, natural, number in self._rolls if self.rule.dice else ():
            place = self._place(total, None if natural is None else naturals[natural])
            found[CheckResult(place, total, face)] += number
        return found

    @property
    def chances(self) -> list[Fraction]:
        """The chance of each outcome, best first."""
        ways = [0] * len(self.rule.outcomes)
        for result, number in self.ways.items():
            ways[result.place] += number
        return [Fraction(number, sum(ways) or 1) for number in ways]

    @property
    def chance(self) -> Fraction:
        """The chance of any success."""
        each = zip(self.rule.outcomes, self.chances, strict=True)
        return sum((chance for outcome, chance in each if self.rule.succeeds(outcome)), Fraction())

    @property
    def plain_success(self) -> CheckResult:
        """The lowest result that succeeds, whether or not these dice can give it."""
        outcomes = enumerate(self.rule.outcomes)
        place = max((n for n, outcome in outcomes if self.rule.succeeds(outcome)), default=0)
        return CheckResult(place, self._zero + math.ceil(self._margins[place] or 0), 0)

    def outcome(self, result: CheckResult) -> Outcome:
        return self.rule.outcomes[result.place]

    def succeeds(self, result: CheckResult) -> bool:
        return self.rule.succeeds(self.outcome(result))

    def values(self, result: CheckResult) -> dict[str, Any]:
        """What formulas know once it is rolled."""
        return {
            "total": result.total,
            "margin": result.total - self._zero,
            "natural": result.natural,
            "outcome": self.outcome(result).name,
            "success": self.succeeds(result),
        }

    def throw(self, roller: Roller, total: int | None) -> tuple[Roll, int | None]:
        """The roll, and what its dice came to. A typed total has no natural."""
        if total is not None:
            return Roll(total=total), None
        if not self.rule.dice:
            fix = Fix("Give its ", Opt("total"), ".")
            raise Refusal(f"{self.rule.name} is rolled at the table.", fix)
        first, purpose = len(roller.faces), self.rule.name
        with blaming(self.rule.dice):
            face = dice.roll(self.dice, roller, purpose)
            extra = self.context(natural.add) if (natural := self._natural(face)) else 0
            added = dice.roll(extra, roller, purpose) + dice.roll(self.bonus, roller, purpose)
        faces = roller.faces[first:]
        working = f"{self.roll}: {', '.join(map(str, faces))}"
        if natural:
            working += f", a natural {shown(face)}"
        if extra:
            working += f" which adds {shown(extra)}"
        return Roll(total=math.floor(face + added), faces=faces, working=working), math.floor(face)

    def make(self, roller: Roller, total: int | None) -> tuple[CheckResult, Roll]:
        roll, face = self.throw(roller, total)
        natural = None if face is None else self._natural(face)
        return CheckResult(self._place(roll.total, natural), roll.total, face or 0), roll
