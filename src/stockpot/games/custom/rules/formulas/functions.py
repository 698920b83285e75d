"""What a formula may call, on exact values."""

import math
import operator
from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from stockpot.core import limits as core_limits
from stockpot.core.names import identity
from stockpot.core.words import listing

from .. import limits
from . import dice
from .dice import Mixed, Number, Throw
from .tree import FormulaError, Kind

SIGNS = {"*": "\N{MULTIPLICATION SIGN}", "neg": "-"}
RANKS = {"+": 2, "-": 2, "*": 3, "/": 3, "//": 3, "%": 3, "^": 5}
RANKS |= dict.fromkeys(("=", "<>", "<", "<=", ">", ">="), 1)
"""The functions that stand between their arguments, and how tightly each binds."""


class Function(NamedTuple):
    run: Callable[..., Any]
    takes: tuple[Kind, ...]
    gives: Kind = "number"
    """One that takes dice and gives a number gives dice when it is handed any."""
    least: int | None = None
    """The fewest arguments, if not all of them."""
    repeats: bool = False


def shown(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Fraction) and 1000 % value.denominator == 0:
        return str(value.numerator if value.denominator == 1 else float(value))
    if isinstance(value, frozenset | list):
        return listing(sorted(value)) or "none"
    return str(value)


def exact(number: Number) -> Number:
    """The number, as an `int` if it is whole. It must be within the limits."""
    if not -limits.NUMBER <= number <= limits.NUMBER or number.denominator > limits.NUMBER:
        raise FormulaError(f"It comes to a number too large or too fine: over {limits.NUMBER:,}.")
    return int(number) if number.denominator == 1 else number


def same(one: Any, other: Any) -> bool:
    return bool(identity(one) == identity(other) if isinstance(one, str) else one == other)


def _power(base: Number, power: Number) -> Number:
    if power.denominator != 1 or abs(power.numerator) > limits.POWER:
        raise FormulaError(f"A power must be a whole number within {limits.POWER} of 0.")
    return Fraction(base) ** int(power)


def _away(rounding: Callable[[Number], int]) -> Callable[[Number], int]:
    """A rounding that treats a negative number as the mirror of a positive one."""
    return lambda number: rounding(number) if number >= 0 else -rounding(-number)


def _dice(count: Number, sides: Number) -> Throw:
    return Throw((math.floor(sides),) * min(math.floor(count), core_limits.DICE + 1)).checked()


def _reading(how: str) -> Callable[..., Throw]:
    """The function that reads plain dice another way, such as `best`."""

    def read(throw: Any, number: Number = 1) -> Throw:
        if not isinstance(throw, Throw) or throw.how != "sum":
            raise FormulaError(
                f"{how}() takes plain dice, not {shown(throw)}. Add any bonus after."
            )
        kept = max(0, math.floor(number))
        kept = kept if how == "hits" else min(kept, len(throw.sides))
        return Throw(throw.sides, how, kept).checked()

    return read


def _has(tags: frozenset[str], tag: str) -> bool:
    return identity(tag) in map(identity, tags)


def _rank(text: str, options: Sequence[str]) -> int:
    return next((n for n, option in enumerate(options, 1) if same(text, option)), 0)


_DICE = {Throw, Mixed}
_ONE: tuple[Kind, ...] = ("dice",)
_TWO: tuple[Kind, ...] = ("dice", "dice")
_NUMBERS: tuple[Kind, ...] = ("number", "number")
FUNCTIONS: dict[str, Function] = {
    "+": Function(operator.add, _TWO),
    "-": Function(operator.sub, _TWO),
    "*": Function(operator.mul, _TWO),
    "/": Function(Fraction, _TWO),
    "//": Function(operator.floordiv, _TWO),
    "%": Function(operator.mod, _TWO),
    "^": Function(_power, _NUMBERS),
    "neg": Function(operator.neg, _ONE),
    "=": Function(same, _NUMBERS, "yes/no"),
    "<>": Function(lambda one, other: not same(one, other), _NUMBERS, "yes/no"),
    "<": Function(operator.lt, _NUMBERS, "yes/no"),
    "<=": Function(operator.le, _NUMBERS, "yes/no"),
    ">": Function(operator.gt, _NUMBERS, "yes/no"),
    ">=": Function(operator.ge, _NUMBERS, "yes/no"),
    "not": Function(operator.not_, ("yes/no",), "yes/no"),
    "min": Function(min, _TWO, repeats=True),
    "max": Function(max, _TWO, repeats=True),
    "clamp": Function(lambda number, least, most: max(least, min(number, most)), _ONE + _TWO),
    "abs": Function(abs, _ONE),
    "mod": Function(operator.mod, _TWO),
    "floor": Function(math.floor, _ONE),
    "ceiling": Function(math.ceil, _ONE),
    "rounddown": Function(math.trunc, _ONE),
    "roundup": Function(_away(math.ceil), _ONE),
    "round": Function(_away(lambda number: math.floor(number + Fraction(1, 2))), _ONE),
    "has": Function(_has, ("tags", "text"), "yes/no"),
    "tag_count": Function(len, ("tags",)),
    "shared": Function(lambda one, other: sum(_has(one, tag) for tag in other), ("tags", "tags")),
    "rank": Function(_rank, ("text", "tags")),
    "nth": Function(lambda n, options: options[n - 1] if n else "", ("number", "tags"), "text"),
    "dice": Function(_dice, _NUMBERS, "dice"),
    "best": Function(_reading("best"), ("dice", "number"), "dice", least=1),
    "worst": Function(_reading("worst"), ("dice", "number"), "dice", least=1),
    "hits": Function(_reading("hits"), ("dice", "number"), "dice"),
    "exploding": Function(_reading("exploding"), _ONE, "dice"),
    "mean": Function(dice.mean, _ONE),
}


def is_lifted(name: str) -> bool:
    """Whether a function that is given dice gives dice, to be worked out once they are rolled."""
    function = FUNCTIONS[name]
    return function.takes[0] == "dice" and function.gives == "number" and name != "mean"


@cache
def _guarded(name: str) -> Callable[..., Any]:
    def run(*values: Any) -> Any:
        try:
            result = FUNCTIONS[name].run(*values)
        except ZeroDivisionError:
            raise FormulaError("It divides by zero.") from None
        return exact(result) if FUNCTIONS[name].gives == "number" else result

    return run


def call(name: str, values: Sequence[Any]) -> Any:
    if _DICE.isdisjoint(map(type, values)) or not is_lifted(name):
        return _guarded(name)(*values)
    if name == "+" and all(isinstance(v, Throw) and v.how == "sum" for v in values):
        return Throw(values[0].sides + values[1].sides).checked()
    if name in RANKS:
        sides = (f"({v})" if isinstance(v, Mixed) and name != "+" else shown(v) for v in values)
        text = f" {SIGNS.get(name, name)} ".join(sides)
    else:
        text = f"{SIGNS.get(name, name)}({', '.join(map(shown, values))})"
    if len(text) > limits.FORMULA:
        raise FormulaError("It adds up too many different rolls. Use fewer dice.")
    return Mixed(text, _guarded(name), tuple(values))


def _total(values: Sequence[Any]) -> Any:
    total = values[0] if values else 0
    for value in values[1:]:
        total = call("+", (total, value))
    return total + 0 if isinstance(total, bool) else total


def _groups(keys: Sequence[Any], weights: Sequence[Any]) -> list[tuple[Any, Any]]:
    """Each value, and the total weight of those that have it, largest first."""
    totals: Counter[Any] = Counter()
    for key, weight in zip(keys, weights, strict=True):
        for each in key if isinstance(key, frozenset) else [key]:
            totals[each] += weight
    return totals.most_common()


def _commonest(keys: Sequence[Any], weights: Sequence[Any]) -> Any:
    groups = _groups(keys, weights)
    return groups[0][0] if groups and (len(groups) == 1 or groups[0][1] > groups[1][1]) else None


def _only(values: Sequence[Any]) -> Any:
    present = set(filter(None, values))
    return present.pop() if len(present) == 1 else None


AGGREGATES: dict[str, Callable[..., Any]] = {
    "sum": _total,
    "count": _total,
    "highest": lambda values: max(values, default=0),
    "lowest": lambda values: min(values, default=0),
    "average": lambda values: exact(Fraction(sum(values), len(values) or 1)),
    "different": lambda keys: len(_groups(keys, [1] * len(keys))),
    "only": _only,
    "commonest": _commonest,
    "biggest_group": lambda keys, weights: next((n for _, n in _groups(keys, weights)), 0),
}
"""Each takes a column of values for each argument. None stands for 0, or for no text."""
