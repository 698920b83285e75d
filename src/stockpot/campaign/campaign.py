"""The one command path: every interface runs every command through `Campaign.run`."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from os import PathLike
from pathlib import Path
from random import Random
from threading import RLock
from typing import Any, Protocol, Self, TypeVar, cast

from pydantic import ValidationError

from stockpot import games
from stockpot.campaign.history import Changes, History, Stacks, Step, WholeStep
from stockpot.campaign.kinds import FileContext, HistoryCommand, PendingStep
from stockpot.campaign.registry import commands
from stockpot.campaign.store import Store
from stockpot.core import limits
from stockpot.core.actor import GM, Actor
from stockpot.core.command import Change, Command, GameCommand, Noted, Outcome, Query, Result
from stockpot.core.dice import Roller
from stockpot.core.errors import BadFile, FileTrouble, Refusal, Stale
from stockpot.core.game import AnyGame
from stockpot.core.phrases import KEEP_PARTS, Cmd, Fix, Phrase, advising, see
from stockpot.core.rows import Row

R = TypeVar("R", bound=Result)
R_co = TypeVar("R_co", bound=Result, covariant=True)


class Answers(Protocol[R_co]):
    """A command, as the type checker sees it: by the result that its handler returns."""

    def run(self, subject: Any, /) -> R_co: ...


class Campaign:
    """One campaign file. Threads may share it, and other processes may have it open too."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._lock = RLock()
        self._history = History(store)
        with store.reading():
            header = store.header()
        if header.game not in games.GAMES:
            raise BadFile(self.path, "is damaged, or is for a game of a newer Stockpot.")
        self.game_type = games.GAMES[header.game]
        """The game's manifest."""
        self._seed = header.seed
        self._cached: tuple[int, AnyGame] | None = None
        self._decoded: dict[tuple[str, str], Row] = {}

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
        cls, path: str | PathLike[str], rules: str, *, seed: int | None = None, **house_rules: bool
    ) -> Self:
        """Make a new file. An existing one is never overwritten."""
        game = games.load(rules).new()
        if seed is not None and abs(seed) > limits.SEED:
            raise Refusal(f"A seed must be within {limits.SEED:,} of 0.")
        for name, value in house_rules.items():
            if name not in type(game.rules.house_rules).model_fields:
                raise Refusal(f"{game.title} has no house rule {name.replace('_', '-')}.")
            game.set_rule("house_rules", name, value)
        with Store.create(Path(path), game.slug, seed) as store:
            store.write({key: after for key, (_, after) in _changes(store, game).items()})
        return cls.open(path)

    def backup(self, target: str | PathLike[str] | None = None) -> Path:
        """Copy the file, seats and all: to a new file, into a folder, or into `backups`."""
        with self._lock:
            return self.store.backup(None if target is None else Path(target))

    def close(self) -> None:
        with self._lock:
            self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def path(self) -> Path:
        return self.store.path

    @property
    def revision(self) -> int:
        """The number of the last step. It only rises, also on undo."""
        with self.reading() as history:
            return history.revision()

    @contextmanager
    def reading(self) -> Iterator[History]:
        with self._lock, self.store.reading():
            yield self._history

    @contextmanager
    def writing(self) -> Iterator[History]:
        with self._lock, self.store.writing():
            yield self._history

    def snapshot(self, actor: Actor = GM) -> tuple[int, AnyGame]:
        """The revision, and a throwaway copy of the game at it as this actor knows it."""
        with self.reading():
            revision, game = self._current()
        return revision, game.view(actor)

    def view(self, actor: Actor = GM) -> AnyGame:
        return self.snapshot(actor)[1]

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
                        command.check(history)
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
        expect: int | None = None,
    ) -> R:
        """Carry out a command, or raise `Refusal` and change nothing.

        A change that repeats the actor's `request` id returns the first result. Undo, redo and
        corrections are refused if the revision is no longer the one to `expect`.
        """
        with self._advising(actor):
            result = self._run(cast(Command, command), actor, request, expect)
        if isinstance(result, Noted):
            notes = (self._advice_for(actor, note) for note in result.notes)
            result = result.but(notes=list(filter(None, notes)))
        return cast(R, result)

    def _advice_for(self, actor: Actor, text: str) -> str:
        """A player is never advised to give a command that they may not."""
        if actor.is_gm:
            return text
        return advising(text, partial(commands(self.game_type).allows, actor))

    @contextmanager
    def _advising(self, actor: Actor) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            refusal.message = self._advice_for(actor, refusal.message)
            raise

    def _run(
        self, command: Command, actor: Actor, request: str | None, expect: int | None
    ) -> Result:
        if isinstance(command, Change | HistoryCommand):
            return self._step(command, actor, request and f"{actor.name}\n{request}", expect)
        if isinstance(command, Query):
            view = self.view(actor)
            command.authorise(view)
            return command.run(view)
        if not actor.is_gm:
            command.authorise(self.view(actor))
        return command.run(FileContext(self.path, self.reading, actor))

    def _step(
        self,
        command: Change | HistoryCommand,
        actor: Actor,
        request: str | None,
        expect: int | None,
    ) -> Result:
        with self._lock:
            with self.writing() as history:
                if request and (first := history.answer(request)):
                    return _repeat(command, *first)
                self._admit(command, actor, expect)
                if isinstance(command, HistoryCommand):
                    move = command.move(history)
                    self._append(command, actor, request, move, faces=[])
                    return move.outcome
                outcome, draft = self._play(command, actor)
                if command.is_dry_run:
                    return outcome
                number = history.revision() + 1
                move = PendingStep(outcome, _changes(self.store, draft), Stacks(undoable=number))
                self.store.write({}, draft.next_id)
                self._append(command, actor, request, move, draft.dice.faces)
            # Not before the commit, which can still fail.
            self._cached = number, draft
        return outcome

    def _append(
        self,
        command: Command,
        actor: Actor,
        request: str | None,
        move: PendingStep,
        faces: list[int],
    ) -> None:
        """Apply a move as the next step. With a request id, its result is kept to repeat."""
        outcome, changes, stacks = move
        number, time = self._history.revision() + 1, datetime.now(UTC).isoformat(timespec="seconds")
        arguments = command.model_dump_json(exclude_defaults=True)
        step = Step(number, time, actor.name, command.path, arguments, outcome.summary, faces)
        result = outcome.model_dump_json(context=KEEP_PARTS) if request else None
        self.store.write({key: after for key, (_, after) in changes.items()})
        self._history.record(WholeStep(step, stacks, request or None, result, changes))

    def _admit(self, command: Command, actor: Actor, expect: int | None) -> None:
        """Refuse what this actor may not do, as they know the game, and an overtaken correction."""
        if isinstance(command, Change) or not actor.is_gm:
            view = self._current()[1].view(actor)
            command.authorise(view)
            if isinstance(command, Change) and not actor.is_gm:
                command.check(view)
        if command.correction and expect not in (None, self._history.revision()):
            raise Stale("The campaign has changed since you looked. Look again, then retry.")

    def _play(self, command: Change, actor: Actor) -> tuple[Outcome, AnyGame]:
        revision, game = self._current()
        draft = game.fork(actor)
        random = Random() if self._seed is None else Random(f"{self._seed}:{revision}")
        draft.dice = Roller(random, command.faces)
        outcome = command.run(draft)
        draft.dice.finish()
        return outcome, draft

    def _current(self) -> tuple[int, AnyGame]:
        """The true state, read again only if someone else has written. Needs a transaction."""
        revision = self._history.revision()
        if self._cached is None or self._cached[0] != revision:
            self._cached = revision, self.game_type.new(self._rows(), self.store.header().next_id)
        return self._cached

    def _rows(self) -> list[Row]:
        kinds, known = self.game_type.game_class().row_types(), self._decoded
        try:
            self._decoded = {
                (table, data): known.get((table, data)) or kinds[table].model_validate_json(data)
                for table, data in self.store.rows()
            }
        except (KeyError, ValidationError) as error:
            raise FileTrouble(
                f"{self.path} holds a damaged row.",
                see("stockpot check"),
                Fix("A backup can restore it."),
            ) from error
        return list(self._decoded.values())


def _changes(store: Store, draft: AnyGame) -> Changes:
    changes: Changes = {}
    for name, table in draft.tables.items():
        for id in sorted(table.touched):
            row = table.get(id)
            before, after = store.row((name, id)), row and row.stored()
            if before != after:
                changes[name, id] = before, after
    return changes


def _repeat(command: Command, first_command: str, result: bytes) -> Result:
    if first_command != command.path:
        used = Phrase("That request id was already used for ", Cmd(first_command), ".")
        raise Refusal(used, Fix("Send a new one."))
    return command.result_type().model_validate_json(result)
