"""How far a long job has come, for whichever interface is waiting on it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")
Watcher = Callable[[str, float], None]
"""Told what is being done, such as "Checking history", and how much of that is, from 0 to 1."""

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    """Tell `watcher` of the progress of whatever runs inside."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def report(doing: str, share: float) -> None:
    """Say how far a job has come. `doing` is fixed text, as any seat may be shown it."""
    if watcher := _watcher.get():
        watcher(doing, min(share, 1))


def tracked(doing: str, items: Iterable[Item], count: int) -> Iterator[Item]:
    """The items, of which there are about `count`, reporting at each hundredth of the way."""
    every = max(count // 100, 1)
    for done, item in enumerate(items):
        if not done % every:
            report(doing, done / max(count, 1))
        yield item
