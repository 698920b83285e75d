"""The log."""

import json
from collections.abc import Container
from datetime import datetime
from itertools import groupby, islice
from typing import Annotated, Any

from stockpot.campaign.commands.history import StepNumber
from stockpot.campaign.diffs import describe
from stockpot.campaign.history import REDO, UNDO
from stockpot.campaign.kinds import FileCommand, FileContext
from stockpot.campaign.log_entries import LogEntry, entries, involving, mentioning
from stockpot.core import topics, words
from stockpot.core.command import Result
from stockpot.core.fields import Ask
from stockpot.core.game import AnyGame
from stockpot.core.progress import tracked
from stockpot.core.values import Name, Positive, Text, Value
from stockpot.present.blocks import Blocks, Heading, Paragraph, Table

CHANGES_SHOWN = 8


def local(time: str) -> datetime:
    return datetime.fromisoformat(time).astimezone()


def date(time: str) -> str:
    day = local(time)
    return f"{day:%A} {day.day} {day:%B %Y}"


class Logged(Value):
    step: int
    time: str
    clock: int
    """Game time after it, in minutes."""
    actor: str
    command: str
    summary: str
    changes: list[str]
    faces: list[int]
    undone: bool
    arguments: dict[str, Any] | None
    """For the game master alone, since they may hold secrets."""

    @property
    def date(self) -> str:
        return date(self.time)

    @property
    def hour(self) -> str:
        return f"{local(self.time):%H:%M}"

    @property
    def some_changes(self) -> list[str]:
        """An import changes too much to list."""
        if (more := len(self.changes) - CHANGES_SHOWN) > 1:
            return [*self.changes[:CHANGES_SHOWN], f"and {more:,} more"]
        return self.changes

    @property
    def what(self) -> str:
        dice = f" [dice {','.join(map(str, self.faces))}]" if self.faces else ""
        said = self.summary + dice + (" (undone)" if self.undone else "")
        return "\n".join([said, *(f"- {change}" for change in self.some_changes)])


class Steps(Result):
    revision: int
    steps: list[Logged]

    def blocks(self) -> Blocks:
        if not self.steps:
            yield Paragraph("No step matches." if self.revision else "Nothing has happened yet.")
        for day, steps in groupby(self.steps, lambda step: step.date):
            yield Heading(day)
            rows = [(str(s.step), s.hour, words.clock(s.clock), s.actor, s.what) for s in steps]
            yield Table(rows, ("Step", "At", "Game time", "By", "What"))


class Log(FileCommand):
    """Show what has happened and what each step changed, oldest first."""

    path = "log"
    about = topics.HISTORY
    title = "History"
    example = {"last": 5}
    players = True
    last: Annotated[Positive, Ask("How many steps.")] = 20
    before: Annotated[StepNumber | None, Ask("Only steps before this one.")] = None
    all: Annotated[bool, Ask("Every step.")] = False
    who: Annotated[
        Name | None,
        Ask("Only this character's steps, under any name.", "party", label="Character"),
    ] = None
    search: Annotated[Text | None, Ask("Only steps that mention this text.")] = None

    def run(self, context: FileContext) -> Steps:
        with context.reading() as history:
            view, revision = context.view(context.actor), history.revision()
            found = entries(history, view)
            if self.who:
                found = involving(view, context.commands, view.character(self.who), found)
            if (end := self.before) is not None:
                found = (entry for entry in found if entry.step.number < end)
            if self.search:
                found = mentioning(view, self.search, found)
            chosen = list(islice(found, None if self.all else self.last))
            in_force = history.in_force(chosen[-1].step.number) if chosen else {}
            oldest_first = tracked("Describing history", reversed(chosen), len(chosen))
            steps = [_logged(view, entry, in_force) for entry in oldest_first]
        return Steps(revision=revision, steps=steps)


def _logged(view: AnyGame, entry: LogEntry, in_force: Container[int]) -> Logged:
    step = entry.step
    is_move = step.command in (UNDO, REDO) and not step.takes_back
    return Logged(
        step=step.number,
        time=step.time,
        clock=entry.clock(view),
        actor=step.actor,
        command=step.command,
        summary=step.summary,
        changes=describe(view, entry.changes),
        faces=step.faces,
        undone=step.number not in in_force and not is_move,
        arguments=json.loads(step.arguments) if view.actor.is_gm else None,
    )
