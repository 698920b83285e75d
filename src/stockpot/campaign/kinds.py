"""Commands that work on the campaign's history or file, rather than on its game."""

from abc import abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple

from stockpot.campaign.history import Changes, History, Stacks
from stockpot.campaign.store import Store
from stockpot.core.actor import Actor
from stockpot.core.command import Command, Outcome, Result


class PendingStep(NamedTuple):
    """What a step is about to do."""

    outcome: Outcome
    changes: Changes
    stacks: Stacks


class HistoryCommand(Command):
    """Moves through history by appending a step that applies stored rows."""

    correction = True

    audience = "summary"

    @abstractmethod
    def check(self, history: History) -> object: ...

    @abstractmethod
    def move(self, history: History) -> PendingStep: ...

    def run(self, history: History) -> Outcome:
        return self.move(history).outcome


class FileContext(NamedTuple):
    """What a `FileCommand` is handed."""

    path: Path
    reading: Callable[[], AbstractContextManager[History]]
    actor: Actor
    store: Store


class FileCommand(Command):
    """Works on the campaign's file as a whole, and makes no step."""

    @abstractmethod
    def run(self, context: FileContext) -> Result: ...
