"""Undo and redo."""

import json
from typing import Annotated

from pydantic import Field

from stockpot.campaign.history import REDO, UNDO, History, Stacks
from stockpot.campaign.kinds import Commands, HistoryCommand, PendingStep
from stockpot.core import limits, topics
from stockpot.core.command import Outcome
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask
from stockpot.core.phrases import Opt, see

StepNumber = Annotated[int, Field(ge=0, le=limits.STEPS)]


class Undo(HistoryCommand):
    """Take back the last step, every step after a given one, or one old step alone.

    An old step is taken back only if no later step depends on it.
    """

    path = UNDO
    about = topics.EVERYDAY
    to: Annotated[
        StepNumber | None, Ask("Go back to just after this step of the log. 0 is the start.")
    ] = None
    only: Annotated[
        StepNumber | None, Ask("Take back this step of the log, and keep those after it.")
    ] = None

    def check(self, history: History, commands: Commands) -> PendingStep | None:
        """Whether one old step can be taken back is known only by working that out."""
        revision = history.revision()
        last = history.stacks(revision).undoable
        if self.to is not None and self.only is not None:
            raise Refusal("Give ", Opt("to"), " or ", Opt("only"), ", not both.")
        if (step := self.to or self.only or 0) > revision or self.only == 0:
            raise Refusal(f"There is no step {step}: the last is {revision}.", see("log"))
        if self.only:
            from stockpot.campaign.undo_one import undo_one

            summary = f"Undid only step {step}: {history.step(step).summary}"
            stacks = Stacks(undoable=revision + 1, redoable=revision + 1)
            return PendingStep(Outcome(summary=summary), undo_one(history, commands, step), stacks)
        if self.to is None and not last:
            raise Refusal("There is nothing to undo.")
        if self.to is not None and history.stacks(self.to).undoable == last:
            raise Refusal(f"The campaign already stands as it did after step {self.to}.")
        return None

    def move(self, history: History, commands: Commands) -> PendingStep:
        if only := self.check(history, commands):
            return only
        revision = history.revision()
        if self.to is None:
            last = history.stacks(revision).undoable
            back_to, changes = last - 1, history.reversal(last, last)
            summary = f"Undid step {last}: {history.step(last).summary}"
        else:
            back_to, changes = self.to, history.reversal(self.to + 1, revision)
            summary = f"Went back to step {self.to}."
        stacks = Stacks(history.stacks(back_to).undoable, redoable=revision + 1)
        return PendingStep(Outcome(summary=summary), changes, stacks)


class Redo(HistoryCommand):
    """Take back the last undo, with the same dice."""

    path = REDO
    about = topics.HISTORY

    def check(self, history: History, commands: Commands) -> int:
        if not (undo := history.stacks(history.revision()).redoable):
            raise Refusal("There is nothing to redo.")
        return undo

    def move(self, history: History, commands: Commands) -> PendingStep:
        undo = self.check(history, commands)
        stacks = history.stacks(undo - 1)
        last = history.step(undo).takes_back or stacks.undoable
        if (to := json.loads(history.step(undo).arguments).get("to")) is not None:
            summary = f"Redid the steps after step {to}."
        elif last:
            summary = f"Redid step {last}: {history.step(last).summary}"
        else:
            summary = "Went back to step 0."
        return PendingStep(Outcome(summary=summary), history.reversal(undo, undo), stacks)
