"""Turning a command into the next step of history, while other threads and processes do too."""

import json
from contextlib import nullcontext
from datetime import UTC, datetime
from functools import partial
from random import Random
from threading import Lock, RLock
from typing import NamedTuple
from weakref import WeakValueDictionary

from stockpot.campaign.auto_backup import backing_up
from stockpot.campaign.changes import Changes, pack, pack_changes
from stockpot.campaign.game_cache import GameCache, Loaded
from stockpot.campaign.history import History, Stacks, Step
from stockpot.campaign.kinds import Commands, HistoryCommand, PendingStep
from stockpot.campaign.privacy import guard_secrets
from stockpot.campaign.store import Store
from stockpot.core.actor import ONLOOKER, Actor
from stockpot.core.command import Change, Command, Outcome, Result
from stockpot.core.dice import Roller, WrongFaces
from stockpot.core.errors import Refusal, Stale
from stockpot.core.game import AnyGame
from stockpot.core.lookup import recording_matches, replaying_matches
from stockpot.core.needed_dice import ASK, needed_dice, what_to_roll
from stockpot.core.phrases import KEEP_PARTS, Cmd, Fix, Phrase

SLOW_TRIES = 3
"""How often a slow change is worked out afresh, when other steps keep overtaking it."""


class Sender(NamedTuple):
    """Who gave a command, and what came with it."""

    actor: Actor
    request: str | None = None
    """An id that makes a repeat harmless."""
    expect: int | str | None = None
    """The revision or mark that they last saw."""

    @property
    def key(self) -> str | None:
        """The request id as it is stored, so that no two seats share one."""
        return f"{self.actor.seat or self.actor.name}\n{self.request}" if self.request else None


class StepWriter:
    def __init__(self, history: History, cache: GameCache, commands: Commands) -> None:
        self._history, self._store = history, history.store
        self._cache, self._commands = cache, commands
        self._requests: WeakValueDictionary[str, RLock] = WeakValueDictionary()
        self._requests_lock = Lock()

    def run(self, command: Change | HistoryCommand, sender: Sender) -> Result:
        if isinstance(command, Change):
            take = partial(self._change, command, sender)
        else:
            take = partial(self._move, command, sender)
        with self._lock_for(sender.key):
            return take() if command.is_dry_run else backing_up(self._history, sender.actor, take)

    def first_result(self, sender: Sender, command: Command | None = None) -> Result | None:
        """The result of the step that this request id made, if any. Needs a transaction."""
        if not (first := sender.key and self._history.requested(sender.key)):
            return None
        path = first.command
        if command and command.path != path:
            used = Phrase("That request id was already used for ", Cmd(path), ".")
            raise Refusal(used, Fix("Send a new one."))
        return self._commands[path].result_type().model_validate_json(first.result or "")

    def _lock_for(self, request: str | None) -> RLock:
        """A request that is sent again while it is being worked out waits for its first answer."""
        with self._requests_lock:
            return self._requests.setdefault(request, RLock()) if request else RLock()

    def _move(self, command: HistoryCommand, sender: Sender) -> Result:
        with self._store.writing():
            if first := self.first_result(sender, command):
                return first
            if not sender.actor.is_gm:
                command.authorise(self._cache.current().game.view(sender.actor))
            self._check_expected(command, sender.expect)
            pending = command.move(self._history, self._commands)
            self._append(command, sender, pending, faces=[])
            self._trim_pot()
        return pending.outcome

    def _change(self, command: Change, sender: Sender) -> Result:
        """If overtaken, a quick change is worked out again under the lock. A slow one never is."""
        for _ in range(SLOW_TRIES if command.is_slow else 1):
            if result := self._attempt(command, sender):
                return result
        if not command.is_slow:
            with self._store.writing():
                if result := self._attempt(command, sender):
                    return result
        raise Stale("The campaign kept changing while that was being worked out. Try again.")

    def _attempt(self, command: Change, sender: Sender) -> Result | None:
        """Work a change out with no lock held, and commit it unless the game moved meanwhile."""
        with self._store.reading():
            if first := self.first_result(sender, command):
                return first
            base = self._cache.current()
            if sender.actor.is_gm or command.players:
                self._check_expected(command, sender.expect)
        outcome, draft = _play(command, sender.actor, base)
        if command.is_dry_run:
            return outcome
        with self._store.writing():
            if self._cache.current().game is not base.game:
                return self.first_result(sender, command)
            stacks = Stacks(undoable=base.version.revision + 1)
            pending = PendingStep(outcome, changed_rows(self._store, draft), stacks)
            self._store.raise_next_id(draft.next_id)
            self._append(command, sender, pending, draft.dice.faces)
            self._cache.keep(draft, base.seed)
            self._trim_pot()
        return outcome

    def _check_expected(self, command: Command, expect: int | str | None) -> None:
        if command.correction and expect is not None and not self._history.is_at(expect):
            raise Stale("The campaign has changed since you looked. Look again, then retry.")

    def _append(
        self, command: Command, sender: Sender, pending: PendingStep, faces: list[int]
    ) -> None:
        """Apply and record the next step. With a request id, its result is kept to repeat."""
        outcome, changes, stacks = pending
        step = Step(
            self._history.revision() + 1,
            datetime.now(UTC).isoformat(timespec="seconds"),
            sender.actor.name,
            command.path,
            command.model_dump_json(exclude_defaults=True),
            outcome.summary,
            json.dumps(faces),
            *stacks,
            sender.key,
            pack(outcome.model_dump_json(context=KEEP_PARTS)) if sender.key else None,
            pack_changes(changes),
        )
        if outcome.for_others is not None:
            step = step.withheld(outcome.for_others)
        self._store.write({key: after for key, (_, after) in changes.items()})
        self._history.record([step])

    def _trim_pot(self) -> None:
        """Take what a step has used up out of the shared pot, so that no restock puts it back."""
        if stored := self._store.pot():
            from stockpot.campaign.pot_contents import PotContents

            contents = PotContents.model_validate_json(stored)
            if contents.portions:
                trimmed = contents.within(self._cache.current().game.view(ONLOOKER))
                self._store.write_pot(trimmed.model_dump_json())


def _play(command: Change, actor: Actor, base: Loaded) -> tuple[Outcome, AnyGame]:
    """Admit a change against the actor's view, and run it on a fork of the true game."""
    with recording_matches() as recorded:
        view = base.game.view(actor)
        command.authorise(view)
        command = command.prepared(view)
        if not actor.is_gm:
            command.check(view)
    draft = base.game.fork(actor)
    random = Random() if base.seed is None else Random(f"{base.seed}:{base.version.revision}")
    with nullcontext() if actor.is_gm else replaying_matches(recorded):
        if command.faces == ASK:
            raise Refusal(str(needed_dice(command, base.game.view(actor))))
        draft.dice = Roller(random, command.faces)
        try:
            outcome = command.run(draft)
            draft.dice.finish()
        except WrongFaces as wrong:
            raise Refusal(
                f"{wrong} {what_to_roll(command, base.game.view(actor))}".strip()
            ) from None
        return guard_secrets(command, outcome, base.game, draft), draft


def changed_rows(store: Store, draft: AnyGame) -> Changes:
    """The rows in which a game differs from the file."""
    changes: Changes = {}
    for name, table in draft.tables.items():
        for id in sorted(table.touched):
            row = table.get(id)
            before, after = store.row((name, id)), row and row.stored()
            if before != after:
                changes[name, id] = before, after
    return changes
