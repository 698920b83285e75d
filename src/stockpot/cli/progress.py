"""A progress bar for a command that keeps a person waiting."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from threading import Event, Thread

import click

from stockpot.core.progress import watching

PATIENCE = 0.5
"""Seconds before it appears."""
_ERASE_LINE_ABOVE = "\x1b[A\x1b[K"


class _Bar(Thread):
    """It draws from a thread of its own, so that it moves even for a job that reports nothing."""

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.doing, self.share, self.finished = "", 0.0, Event()

    def watch(self, doing: str, share: float) -> None:
        self.doing, self.share = doing, share

    def run(self) -> None:
        self.finished.wait(PATIENCE)
        while not self.finished.is_set():
            self._draw(self.doing)

    def _draw(self, doing: str) -> None:
        """Until the job goes on to something else. A bar with no length swings to and fro."""
        length, label = (100, doing) if doing else (None, "Working")
        with click.progressbar(count(), length, label, show_eta=False, file=sys.stderr) as bar:
            while self.doing == doing and not self.finished.wait(0.1):
                bar.update(max(0, round(100 * self.share) - bar.pos) if doing else 1)
        click.echo(_ERASE_LINE_ABOVE, nl=False, err=True, color=not os.getenv("NO_COLOR"))


@contextmanager
def progress_bar() -> Iterator[None]:
    """Only on a terminal. Nothing inside may print."""
    if not sys.stderr.isatty():
        yield
        return
    (bar := _Bar()).start()
    try:
        with watching(bar.watch):
            yield
    finally:
        bar.finished.set()
        bar.join()
