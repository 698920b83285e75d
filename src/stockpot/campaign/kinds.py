"""Commands that work on the campaign's history or file, rather than on its game."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple

from stockpot.campaign.changes import Changes
from stockpot.campaign.history import History, Stacks
from stockpot.campaign.store import Store
from stockpot.core.actor import Actor
from stockpot.core.command import Command, Outcome, Result
from stockpot.core.game import AnyGame

Commands = Mapping[str, type[Command]]
"""Every command of a campaign, by its words."""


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
    def check(self, history: History, commands: Commands) -> object: ...

    @abstractmethod
    def move(self, history: History, commands: Commands) -> PendingStep: ...

    def run(self, context: "FileContext") -> Outcome:
        with context.reading() as history:
            return self.move(history, context.commands).outcome


class FileContext(NamedTuple):
    """What a `FileCommand` is handed."""

    path: Path
    reading: Callable[[], AbstractContextManager[History]]
    actor: Actor
    store: Store
    view: Callable[[Actor], AnyGame]
    commands: Commands


class FileCommand(Command):
    """Works on the campaign's file as a whole, and makes no step."""

    @abstractmethod
    def run(self, context: FileContext) -> Result: ...
