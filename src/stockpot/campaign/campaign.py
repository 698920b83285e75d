"""The one command path: every interface runs every command through `Campaign.run`."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, Protocol, Self, TypeVar, cast

from stockpot import games
from stockpot.campaign.game_cache import GameCache, Version
from stockpot.campaign.history import History
from stockpot.campaign.kinds import FileContext, HistoryCommand
from stockpot.campaign.registry import commands
from stockpot.campaign.step_writer import Sender, StepWriter, changed_rows
from stockpot.campaign.store import Store
from stockpot.core import limits
from stockpot.core.actor import GM, Actor
from stockpot.core.command import Change, Command, GameCommand, Noted, Query, Result
from stockpot.core.errors import BadFile, Damaged, Refusal
from stockpot.core.fields import Upload
from stockpot.core.game import AnyGame
from stockpot.core.needed_dice import NeededDice, needed_dice
from stockpot.core.pack import Entry
from stockpot.core.phrases import advising

R = TypeVar("R", bound=Result)
R_co = TypeVar("R_co", bound=Result, covariant=True)


class Answers(Protocol[R_co]):
    """A command, as the type checker sees it: by the result that its handler returns."""

    def run(self, subject: Any, /) -> R_co: ...


class Campaign:
    """One campaign file. Threads may share it, and other processes may have it open too."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._history = History(store)
        with store.reading():
            header = store.header()
        if header.game not in games.GAMES:
            raise BadFile(self.path, "is damaged, or is for a game of a newer Stockpot.")
        self.game_type = games.GAMES[header.game]
        """The game's manifest."""
        self._commands = commands(self.game_type)
        self._cache = GameCache(self.game_type, self._history)
        self._writer = StepWriter(self._history, self._cache, self._commands)

    @classmethod
    def open(cls, path: str | PathLike[str]) -> Self:
        store = Store.open(Path(path))
        try:
            return cls(store)
        except Refusal:
            store.close()
            raise

    @classmethod
    def create(
        cls,
        path: str | PathLike[str],
        rules: str,
        *,
        seed: int | None = None,
        title: str | None = None,
        system: Upload | None = None,
        **house_rules: bool,
    ) -> Self:
        """Make a new file. An existing one is never overwritten.

        The rules `custom` are whatever the `system` file says.
        """
        game = games.load(rules).begin(system)
        if seed is not None and abs(seed) > limits.SEED:
            raise Refusal(f"A seed must be within {limits.SEED:,} of 0.")
        for name, value in house_rules.items():
            if name not in type(game.rules.house_rules).model_fields:
                raise Refusal(f"{game.title} has no house rule {name.replace('_', '-')}.")
            game.set_rule("house_rules", name, value)
        if title is not None:
            title = Entry.parse({"name": title}).name
        with Store.create(Path(path), game.slug, seed, title) as store:
            rows = {key: after for key, (_, after) in changed_rows(store, game).items()}
            store.write(rows)
            store.write_opening_rows(rows)
        return cls.open(path)

    def backup(self, target: str | PathLike[str] | None = None) -> Path:
        """Copy the file, seats and all: to a new file, into a folder, or into `backups`."""
        with self.store.reconnected() as store:
            return store.backup(None if target is None else Path(target))

    def close(self) -> None:
        self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def path(self) -> Path:
        return self.store.path

    @property
    def title(self) -> str:
        with self.reading():
            return self.store.title()

    @property
    def revision(self) -> int:
        """The number of the last step. It only rises, also on undo."""
        return self.version.revision

    @property
    def mark(self) -> str:
        """The revision, in a form to `expect` that a backup with as many steps does not share."""
        with self.reading() as history:
            return history.mark()

    @property
    def version(self) -> Version:
        with self.reading():
            return self._cache.version()

    @contextmanager
    def diagnosing(self) -> Iterator[None]:
        """Turn a crash into a refusal if the file proves to be damaged. A bug stays a crash."""
        try:
            yield
        except Refusal:
            raise
        except Exception as error:
            from stockpot.campaign import damage

            with self.store.reading():
                fault = next(damage.faults(self.game_type, self.store), None)
            if fault is None:
                raise
            raise Damaged(self.path, fault) from error

    @contextmanager
    def reading(self) -> Iterator[History]:
        with self.diagnosing(), self.store.reading():
            yield self._history

    @contextmanager
    def writing(self) -> Iterator[History]:
        with self.diagnosing(), self.store.writing():
            yield self._history

    def snapshot(self, actor: Actor = GM) -> tuple[int, AnyGame]:
        """The revision, and a throwaway copy of the game at it as this actor knows it."""
        with self.diagnosing():
            with self.store.reading():
                loaded = self._cache.current()
            return loaded.version.revision, loaded.game.view(actor)

    def view(self, actor: Actor = GM) -> AnyGame:
        return self.snapshot(actor)[1]

    def dice_for(self, command: Change, actor: Actor = GM) -> NeededDice:
        """The dice that `run` would roll, as far as the actor knows."""
        with self._advising(actor):
            return needed_dice(command, self.view(actor))

    def why_not(self, command: Command, actor: Actor = GM) -> str | None:
        """The reason that `run` would refuse, short of rolling any dice."""
        return self.why_not_in(self.view(actor), command)

    def why_not_in(self, view: AnyGame, command: Command) -> str | None:
        """The same, for asking about many commands without reading the file for each."""
        try:
            with self._advising(view.actor):
                command.authorise(view)
                if isinstance(command, HistoryCommand):
                    with self.reading() as history:
                        command.check(history, self._commands)
                elif isinstance(command, GameCommand):
                    command.check(view)
        except Refusal as refusal:
            return refusal.message
        return None

    def run(
        self,
        command: Answers[R],
        actor: Actor = GM,
        *,
        request: str | None = None,
        expect: int | str | None = None,
    ) -> R:
        """Carry out a command, or raise `Refusal` and change nothing.

        A change that repeats the actor's `request` id returns the first result. Undo, redo and
        corrections are refused if the revision, or the mark, is no longer the one to `expect`.
        """
        with self._advising(actor):
            result = self._run(cast(Command, command), Sender(actor, request, expect))
        if isinstance(result, Noted):
            notes = (self._advice_for(actor, note) for note in result.notes)
            result = result.but(notes=list(filter(None, notes)))
        return cast(R, result)

    def answer(self, request: str, actor: Actor = GM) -> Result | None:
        """The result of the step that the actor's request id made, if it made one."""
        with self.reading():
            return self._writer.first_result(Sender(actor, request))

    def _advice_for(self, actor: Actor, text: str) -> str:
        """A player is never advised to give a command that they may not."""
        if actor.is_gm:
            return text
        return advising(text, partial(self._commands.allows, actor))

    @contextmanager
    def _advising(self, actor: Actor) -> Iterator[None]:
        try:
            with self.diagnosing():
                yield
        except Refusal as refusal:
            refusal.message = self._advice_for(actor, refusal.message)
            raise

    def _run(self, command: Command, sender: Sender) -> Result:
        if isinstance(command, Change | HistoryCommand):
            return self._writer.run(command, sender)
        actor = sender.actor
        if isinstance(command, Query):
            view = self.view(actor)
            command.authorise(view)
            return command.run(view)
        if not actor.is_gm:
            command.authorise(self.view(actor))
        return command.run(
            FileContext(self.path, self.reading, actor, self.store, self.view, self._commands)
        )
