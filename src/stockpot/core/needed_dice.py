"""Which dice a command will ask for, found by trying it."""

from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from stockpot.core.command import Change
from stockpot.core.dice import Recorder
from stockpot.core.errors import Refusal
from stockpot.core.game import AnyGame

ASK = [0]
"""No die has this face, so giving it asks which dice to roll."""


class Throw(NamedTuple):
    dice: str
    purpose: str
    certain: bool
    """False if it depends on what an earlier throw shows."""


class NeededDice(NamedTuple):
    """The throws of one command, in the order that their faces are given."""

    throws: list[Throw]

    def __str__(self) -> str:
        said = []
        for throw, same in groupby(self.throws):
            times = f" {number} times" if (number := len(list(same))) > 1 else ""
            unsure = "" if throw.certain else "only if it comes to that, "
            said.append(f"{unsure}{throw.dice}{times} for {throw.purpose}")
        return f"Roll {'; then '.join(said)}." if said else "This takes no dice."


def needed_dice(command: Change, view: AnyGame) -> NeededDice:
    """Tried on the actor's view, with low faces and with high. It refuses as a run would."""
    command.authorise(view)
    command = command.prepared(view)
    tries = []
    for highest in (False, True):
        trial = view.fork()
        trial.dice = recorder = Recorder(highest=highest)
        command.run(trial)
        tries.append(recorder.rolls)
    fewer, more = sorted(tries, key=len)
    return NeededDice([Throw(str(dice), why, (dice, why) in fewer) for dice, why in more])


def what_to_roll(command: Change, view: AnyGame) -> str:
    """The dice in a sentence, or nothing if the command would be refused."""
    with suppress(Refusal):
        return str(needed_dice(command, view))
    return ""
