"""What the planner answers."""

from collections.abc import Sequence

from stockpot.core import plans as core
from stockpot.core.words import listing

from ..rules.views import CharacterView


class Plan(core.Plan):
    characters: Sequence[CharacterView]
    recipe: str | None
    """Where the cook chooses one."""
    choices: list[str]
    """As `--choose` takes them."""
    cost: dict[str, int]

    @property
    def duration(self) -> str:
        return f"It uses {listing(f'{n}x {name}' for name, n in self.cost.items()) or 'nothing'}."


class Plans(core.Plans):
    plans: Sequence[Plan]
