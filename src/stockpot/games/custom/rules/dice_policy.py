"""What effects do about dice: roll them, take the likeliest way, or try every way in turn."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any, TypeVar

from stockpot.core.dice import Roller
from stockpot.core.errors import Refusal
from stockpot.core.phrases import Fix, Opt

from .checks import CheckResult, PendingCheck
from .formulas import dice
from .formulas.tree import Var

T = TypeVar("T")


class DicePolicy:
    """A preview's policy, and the others' base: amounts at their mean, rolls the likeliest way."""

    def pick(self, chances: Mapping[T, int]) -> T:
        return max(chances, key=lambda way: chances[way])

    def about(self, value: Any, purpose: str) -> Any:
        """Settle dice that are only said, or that say how long something lasts."""
        return math.floor(dice.mean(value)) if isinstance(value, dice.Dice) else value

    def amount(self, value: Any, purpose: str) -> Any:
        """Settle dice that change a meter, an item or the like."""
        return self.about(value, purpose)

    def total(self, value: Any, purpose: str) -> Any:
        """Settle dice that pick the row of a rolled table."""
        return self.pick(dice.ways(value))

    def check(self, check: PendingCheck, *, closely: bool) -> tuple[CheckResult, str]:
        """Settle a save, and give any working. See `looks_closely`."""
        return self.pick(ways_of(check, closely=closely)), ""


LIKELIEST = DicePolicy()


def looks_closely(reads: Iterable[Var]) -> bool:
    """Whether formulas that read these tell apart two rolls that have the same outcome."""
    return any(scope == "roll" and key not in ("outcome", "success") for scope, key in reads)


def ways_of(check: PendingCheck, *, closely: bool) -> Mapping[CheckResult, int]:
    """Unless it is looked at `closely`, one result stands for each outcome."""
    first: dict[int, CheckResult] = {}
    found = Counter[CheckResult]()
    for result, number in check.ways.items():
        found[result if closely else first.setdefault(result.place, result)] += number
    return found or {check.plain_success: 1}


class RealDice(DicePolicy):
    """Rolls, or takes the faces that were typed. A typed total stands for one save."""

    def __init__(self, roller: Roller, total: int | None = None) -> None:
        self._roller, self._total, self._checks = roller, total, 0

    def about(self, value: Any, purpose: str) -> Any:
        return dice.roll(value, self._roller, purpose)

    def total(self, value: Any, purpose: str) -> Any:
        return self.about(value, purpose)

    def check(self, check: PendingCheck, *, closely: bool) -> tuple[CheckResult, str]:
        self._checks += 1
        result, roll = check.make(self._roller, self._total)
        return result, roll.working

    def finish(self) -> None:
        if self._total is not None and self._checks != 1:
            fix = Fix("Use ", Opt("dice"), ".")
            raise Refusal(Opt("total"), f" is for one save, and this takes {self._checks}.", fix)


class _Path(DicePolicy):
    """One branch of `every_way`. Past its given turns it takes the first, and queues the rest."""

    def __init__(self, turns: tuple[int, ...], others: list[tuple[int, ...]]) -> None:
        self._turns, self._others, self._taken = turns, others, 0
        self.chance = Fraction(1)

    def pick(self, chances: Mapping[T, int]) -> T:
        if self._taken == len(self._turns):
            self._others += [(*self._turns, turn) for turn in range(1, len(chances))]
            self._turns += (0,)
        way = list(chances)[self._turns[self._taken]]
        self._taken += 1
        self.chance *= Fraction(chances[way], sum(chances.values()))
        return way

    def amount(self, value: Any, purpose: str) -> Any:
        return self.total(value, purpose)


def every_way(play: Callable[[DicePolicy], T]) -> Iterator[tuple[Fraction, T]]:
    """Play it once for each way that chance could go."""
    waiting: list[tuple[int, ...]] = [()]
    while waiting:
        path = _Path(waiting.pop(), waiting)
        ending = play(path)
        yield path.chance, ending
