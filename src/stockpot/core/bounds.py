"""Bounds on the numbers in a row that comes from outside."""

from functools import cache

from stockpot.core import limits
from stockpot.core.command import Command
from stockpot.core.errors import Refusal
from stockpot.core.fields import params
from stockpot.core.rows import Row


def within(name: str, number: int | None, least: float = 0, most: float = limits.NUMBER) -> None:
    if number is not None and not least <= number <= most:
        raise Refusal(f"Its {name} should be from {least:,.0f} to {most:,.0f}.")


def within_options(row: Row, command: type[Command]) -> None:
    """No number may be lower than the command that corrects it would allow.

    Play can take one higher than anyone may type, as eating does to the highest Fullness.
    """
    for name, least in _minimums(command):
        within(name, vars(row).get(name), least, limits.TALLY)


@cache
def _minimums(command: type[Command]) -> list[tuple[str, float]]:
    return [(p.name, p.minimum) for p in params(command) if p.type is int and p.minimum is not None]
