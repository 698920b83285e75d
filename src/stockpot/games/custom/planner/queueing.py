"""Running searches in turn: threads would finish no sooner, and each holds its own pots."""

from collections.abc import Callable
from concurrent.futures import Future
from contextvars import copy_context
from threading import Lock, Thread

TURN = 3.0
"""The seconds for which one search keeps the next waiting. After that it carries on beside it."""


class SearchQueue:
    """Each search has a thread of its own, since a server's lasting ones would keep the memory."""

    def __init__(self) -> None:
        self._turn = Lock()

    def run(self, search: Callable[[], None]) -> None:
        done = Future[None]()

        def work() -> None:
            try:
                search()
                done.set_result(None)
            except BaseException as error:
                done.set_exception(error)

        with self._turn:
            (thread := Thread(target=copy_context().run, args=[work], daemon=True)).start()
            thread.join(TURN)
        done.result()
