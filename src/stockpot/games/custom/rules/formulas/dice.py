"""Dice as a formula's value: not yet rolled, so that one value gives both a roll and its odds."""

from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import prod
from typing import Any, NamedTuple

from stockpot.core import limits as core_limits
from stockpot.core.dice import Pool, Roller
from stockpot.core.odds import odds_of

from .. import limits, step_limit
from .tree import FormulaError

Number = int | Fraction


class Throw(NamedTuple):
    """Dice rolled together: their `sum`, the `best` or `worst` few, `hits`, or `exploding`."""

    sides: tuple[int, ...]
    how: str = "sum"
    number: int = 0
    """How many are kept, or the least face that is a hit."""

    def checked(self) -> "Throw":
        most = core_limits.DICE if self.how == "sum" else limits.KEPT_DICE
        if len(self.sides) > most or not all(2 <= s <= core_limits.SIDES for s in self.sides):
            raise FormulaError(f"It may roll up to {most} dice, of 2 to {core_limits.SIDES} sides.")
        return self

    def __str__(self) -> str:
        dice = str(Pool(self.sides))
        return {
            "sum": dice,
            "hits": f"hits of {self.number}+ on {dice}",
            "exploding": f"exploding {dice}",
        }.get(self.how, f"{self.how} {self.number} of {dice}")


class Mixed(NamedTuple):
    """A function of dice and numbers, such as `1d4 + 2` or `max(1d20, 1d20)`."""

    text: str
    function: Callable[..., Number]
    parts: tuple[Any, ...]

    def __str__(self) -> str:
        return self.text


Dice = Throw | Mixed


def roll(value: Any, roller: Roller, purpose: str) -> Number:
    """Roll any dice in a value, from left to right."""
    if isinstance(value, Mixed):
        return value.function(*(roll(part, roller, purpose) for part in value.parts))
    if not isinstance(value, Throw):
        number: Number = value
        return number
    if value.how == "exploding":
        return sum(_exploded(sides, roller, purpose) for sides in value.sides)
    faces = roller.roll(Pool(value.sides), purpose).faces
    if value.how == "hits":
        return sum(face >= value.number for face in faces)
    if value.how in ("best", "worst"):
        return sum(sorted(faces, reverse=value.how == "best")[: value.number])
    return sum(faces)


def _exploded(sides: int, roller: Roller, purpose: str) -> int:
    faces = [roller.roll(Pool((sides,)), purpose).total]
    while faces[-1] == sides and len(faces) <= limits.EXPLOSIONS:
        faces.append(roller.roll(Pool((sides,)), f"a {sides} that explodes").total)
    return sum(faces)


@lru_cache(maxsize=256)
def ways(value: Any) -> Mapping[Number, int]:
    """How many of the equally likely rolls give each result."""
    if isinstance(value, Throw):
        return dict(_throw_ways(value).items())
    if not isinstance(value, Mixed):
        return {value: 1}
    parts = [ways(part) for part in value.parts]
    _affordable(prod(map(len, parts)), value)
    found: Counter[Number] = Counter()
    for results in product(*(part.items() for part in parts)):
        found[value.function(*(result for result, _ in results))] += prod(n for _, n in results)
    return found


def _throw_ways(throw: Throw) -> Mapping[Any, int]:
    if throw.how == "sum" or not throw.sides:
        step_limit.spend(len(throw.sides) * sum(throw.sides) // 5)
        return odds_of(Pool(throw.sides)).ways
    import icepool  # type: ignore[import-untyped]

    dice: list[Any] = [icepool.d(sides) for sides in throw.sides]
    if throw.how == "hits":
        step_limit.spend(5 * sum(throw.sides))
        total: Any = sum(die.map(lambda face: int(face >= throw.number)) for die in dice)
    elif throw.how == "exploding":
        _affordable(sum(throw.sides) ** 2 * limits.EXPLOSIONS, throw)
        total = sum(die.explode(depth=limits.EXPLOSIONS) for die in dice)
    else:
        kinds = prod(n + 1 for n in Counter(throw.sides).values())
        _affordable((max(throw.sides) * throw.number) ** 2 * kinds // 4, throw)
        pool: Any = icepool.Pool(dice)
        total = (pool.highest if throw.how == "best" else pool.lowest)(throw.number).sum()
    return dict(total.items())


def _affordable(pairs: int, value: Dice) -> None:
    if pairs > limits.ODDS:
        raise FormulaError(f"The odds of {value} take too long to work out. Use fewer dice.")
    step_limit.spend(pairs)


def mean(value: Any) -> Fraction:
    step_limit.spend(len(found := ways(value)))
    return Fraction(sum(result * n for result, n in found.items()), sum(found.values()))
