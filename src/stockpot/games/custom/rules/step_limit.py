"""A limit on work, counted in steps so that a file's examples stop alike on every machine.

Whatever can take long says how many steps it is about to take. A step is about as much as one
node of a formula.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_left = ContextVar[int | None]("steps left", default=None)


class TooMuchWorkError(Exception):
    """Not a refusal, which could be taken for the rules' own answer."""


@contextmanager
def limited(steps: int) -> Iterator[None]:
    before = _left.set(steps)
    try:
        yield
    finally:
        _left.reset(before)


def spend(steps: int) -> None:
    if (left := _left.get()) is not None:
        if steps > left:
            raise TooMuchWorkError
        _left.set(left - steps)
