"""What the planner answers."""

from collections.abc import Sequence

from stockpot.core import plans as core
from stockpot.core.words import count

from ..rules.totals import Standing


class Gain(core.Gain):
    advantages: dict[str, int]
    modifiers: dict[str, int]
    statuses: dict[str, int | None]
    fullness: int


class Plan(core.Plan):
    gains: Sequence[Gain]
    characters: Sequence[Standing]
    healthiness: int
    lasts: int
    """In actions: its Heartiness."""
    sitting_out: list[str]

    @property
    def duration(self) -> str:
        return f"It lasts {count(self.lasts, 'action')}, with Healthiness {self.healthiness:+}."


class Plans(core.Plans):
    plans: Sequence[Plan]
