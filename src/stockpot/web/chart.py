"""The bar chart of a roll's totals against its target. Widths are percent, and heights pixels."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

_MOST_BARS = 40
_TALLEST = 38
_PALEST = 0.5


class Shade(NamedTuple):
    """An outcome's colour. The further it is from the target, the stronger."""

    tone: Literal["pass", "miss", "fail"]
    strength: float


class Bar(NamedTuple):
    """The chance of one outcome at some totals. Two outcomes of the same totals are stacked."""

    x: float
    top: float
    height: float
    shade: Shade


class Chart(NamedTuple):
    bars: list[Bar]
    width: float
    """Of one bar."""
    target: float
    low: int
    high: int
    shades: list[Shade]


def _strengths(number: int) -> list[float]:
    """Strongest first."""
    return [round(1 - (1 - _PALEST) * n / max(1, number - 1), 2) for n in range(number)]


def _shades(successes: Sequence[bool]) -> list[Shade]:
    """The best of the failures is grey, and any others are red."""
    worse = reversed(_strengths(successes.count(False) - 1))
    passes = (Shade("pass", strength) for strength in _strengths(successes.count(True)))
    failures = iter([Shade("miss", 1), *(Shade("fail", strength) for strength in worse)])
    return [next(passes if success else failures) for success in successes]


def chart(outcomes: Sequence[Mapping[int, float]], successes: Sequence[bool], target: int) -> Chart:
    """Each outcome, best first, is the chance of reaching it with each total."""
    totals = [target, *(total for outcome in outcomes for total in outcome)]
    low, high, shades = min(totals), max(totals), _shades(successes)
    step = (high - low) // _MOST_BARS + 1
    # Counting slots from the target keeps the totals either side of it out of the same bar.
    slots: dict[int, dict[Shade, float]] = defaultdict(lambda: defaultdict(float))
    for shade, outcome in zip(shades, outcomes, strict=True):
        for total, chance in outcome.items():
            slots[(total - target) // step][shade] += chance
    first, last = (low - target) // step, (high - target) // step
    width, tallest = 100 / (last - first + 1), max(sum(slot.values()) for slot in slots.values())
    bars = []
    for slot, shares in sorted(slots.items()):
        top = 0.0
        for shade, chance in reversed(shares.items()):
            top += (height := max(1, _TALLEST * chance / tallest))
            bars.append(Bar(round((slot - first) * width, 2), top, round(height, 2), shade))
    return Chart(bars, round(width, 2), round(-first * width, 2), low, high, shades)
