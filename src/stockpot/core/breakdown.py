"""Every number explains itself: collect the lines, adjust them, then total."""

from collections.abc import Iterable

from stockpot.core.values import Value


class Line(Value):
    """One source's part in one stat."""

    stat: str
    source: str
    amount: int = 0
    working: str = ""
    blocked: str = ""
    """Why this line does not count. It stays in the breakdown all the same."""


def net(amounts: Iterable[tuple[str, int]]) -> dict[str, int]:
    """Amounts summed by stat, leaving out zeros."""
    sums: dict[str, int] = {}
    for stat, amount in amounts:
        sums[stat] = sums.get(stat, 0) + amount
    return {stat: amount for stat, amount in sums.items() if amount}


def total(lines: Iterable[Line]) -> dict[str, int]:
    return net((line.stat, line.amount) for line in lines if not line.blocked)
