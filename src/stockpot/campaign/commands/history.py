"""Undo, redo and the log."""

import json
from typing import Annotated, Any

from pydantic import Field

from stockpot.campaign.history import History, Stacks
from stockpot.campaign.kinds import FileCommand, FileContext, HistoryCommand, PendingStep
from stockpot.core import limits
from stockpot.core.command import Outcome, Result
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask
from stockpot.core.phrases import see
from stockpot.core.values import Positive, Value
from stockpot.present.blocks import Blocks, Paragraph, Table

StepNumber = Annotated[int, Field(ge=0, le=limits.STEPS)]


def _summary(history: History, number: int) -> str:
    return history.steps(number, number)[0].summary


class Undo(HistoryCommand):
    """Take back the last step, or every step after a given one."""

    path = "undo"
    to: Annotated[
        StepNumber | None, Ask("Go back to just after this step of the log. 0 is the start.")
    ] = None

    def check(self, history: History) -> Stacks:
        revision = history.revision()
        stacks = history.stacks(revision)
        if self.to is None and not stacks.undoable:
            raise Refusal("There is nothing to undo.")
        if self.to is not None and self.to > revision:
            raise Refusal(f"There is no step {self.to}: the last is {revision}.", see("log"))
        if self.to is not None and history.stacks(self.to).undoable == stacks.undoable:
            raise Refusal(f"The campaign already stands as it did after step {self.to}.")
        return stacks

    def move(self, history: History) -> PendingStep:
        last, revision = self.check(history).undoable, history.revision()
        if self.to is None:
            back_to, changes = last - 1, history.reversal(last, last)
            summary = f"Undid step {last}: {_summary(history, last)}"
        else:
            back_to, changes = self.to, history.reversal(self.to + 1, revision)
            summary = f"Went back to step {self.to}."
        stacks = Stacks(history.stacks(back_to).undoable, redoable=revision + 1)
        return PendingStep(Outcome(summary=summary), changes, stacks)


class Redo(HistoryCommand):
    """Take back the last undo, with the same dice."""

    path = "redo"

    def check(self, history: History) -> int:
        if not (undo := history.stacks(history.revision()).redoable):
            raise Refusal("There is nothing to redo.")
        return undo

    def move(self, history: History) -> PendingStep:
        undo = self.check(history)
        stacks = history.stacks(undo - 1)
        last = stacks.undoable
        summary = (
            f"Redid step {last}: {_summary(history, last)}" if last else "Went back to step 0."
        )
        return PendingStep(Outcome(summary=summary), history.reversal(undo, undo), stacks)


class Logged(Value):
    step: int
    time: str
    actor: str
    command: str
    summary: str
    faces: list[int]
    undone: bool
    arguments: dict[str, Any] | None
    """For the game master alone, since they may hold secrets."""

    @property
    def what(self) -> str:
        dice = f" [dice {','.join(map(str, self.faces))}]" if self.faces else ""
        return self.summary + dice + (" (undone)" if self.undone else "")


class Steps(Result):
    revision: int
    steps: list[Logged]

    def blocks(self) -> Blocks:
        rows = [(str(step.step), step.actor, step.what) for step in self.steps]
        empty = Paragraph("Nothing has happened yet.")
        yield Table(rows, ("Step", "By", "What")) if rows else empty


class Log(FileCommand):
    """Show what has happened, oldest first."""

    path = "log"
    title = "History"
    example = {"last": 5}
    players = True
    last: Annotated[Positive, Ask("How many steps.")] = 20
    before: Annotated[StepNumber | None, Ask("Only steps before this one.")] = None
    all: Annotated[bool, Ask("Every step.")] = False

    def run(self, context: FileContext) -> Steps:
        with context.reading() as history:
            revision = history.revision()
            end = revision if self.before is None else min(revision, self.before - 1)
            first = 1 if self.all else end - self.last + 1
            steps, in_force = history.steps(first, end), history.in_force(first)
        if context.actor.is_gm:
            steps = [step.in_full() for step in steps]
        logged = [
            Logged(
                step=entry.number,
                time=entry.time,
                actor=entry.actor,
                command=entry.command,
                summary=entry.summary,
                faces=entry.faces,
                undone=entry.number not in in_force and entry.command not in (Undo.path, Redo.path),
                arguments=json.loads(entry.arguments) if context.actor.is_gm else None,
            )
            for entry in steps
        ]
        return Steps(revision=revision, steps=logged)
