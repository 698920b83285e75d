"""Bounds on the numbers in a row that comes from outside."""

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
    for param in params(command):
        if param.type is int and param.minimum is not None:
            within(param.name, getattr(row, param.name, None), param.minimum, limits.TALLY)
