"""What `status` says of the table in every game."""

from collections.abc import Sequence
from typing import Annotated, Any, Self

from stockpot.core import kitchen, topics, words
from stockpot.core.command import G, Query, Result
from stockpot.core.fields import Ask
from stockpot.core.game import AnyGame, C, Game
from stockpot.core.rows import Meal
from stockpot.core.values import Many, Name, Value
from stockpot.present.blocks import Blocks, Heading, Paragraph

Shown = Annotated[
    Many[Name], Ask("Only these characters.", "party", positional=True, label="Characters")
]


class Served(Value):
    """A meal on the table."""

    id: int
    name: str
    cook: str
    hidden: bool
    yet_to_eat: list[str]
    minutes_left: int | None
    """Game time until it spoils, in a game where meals do."""
    advised: dict[str, dict[str, str]]
    """By eater who has yet to eat, the choices that its plan advised."""
    advice: str
    """The same in words."""

    @classmethod
    def of(cls, game: AnyGame, meal: Meal, **own: Any) -> Self:
        """A game's further fields are its meal's, unless they are given."""
        if cook := game.party.get(meal.cook_id or 0):
            meal = meal.but(cook=cook.name)
        waiting = kitchen.yet_to_eat(game, meal)
        picks = {who.name: kitchen.picks_for(meal, [who]) for who in waiting}
        return cls(
            **{key: value for key, value in meal if key in cls.model_fields} | own,
            hidden=meal.secret is not None,
            yet_to_eat=list(picks),
            advised={name: {p.key: p.value for p in each} for name, each in picks.items() if each},
            advice=kitchen.advice(game, kitchen.picks_for(meal, waiting)),
        )

    def blocks(self) -> Blocks:
        yield Heading(f"On the table: {self.name}", f"#{self.id}, cooked by {self.cook}")
        if self.hidden:
            yield Paragraph(
                "Some of it is hidden from players until it is assessed or all here have had it. "
                "Until then, others see its eaters as they were.",
                "quiet",
            )
        if self.yet_to_eat:
            yield Paragraph(f"Yet to eat: {words.listing(self.yet_to_eat)}.")
        else:
            yield Paragraph("Everyone here has had it.", "quiet")
        if self.advice:
            yield Paragraph(self.advice)
        if self.minutes_left is not None:
            yield Paragraph(f"It spoils in {words.duration(self.minutes_left)}.", "quiet")


class Situation(Result):
    clock: int
    round: int | None
    """None outside an encounter."""

    def blocks(self) -> Blocks:
        fight = f"Encounter, round {self.round}" if self.round else "No encounter"
        yield Paragraph(f"{fight}; {words.clock(self.clock)}.", "quiet")


class Status(Query[G]):
    path = "status"
    about = topics.EVERYDAY

    who: Shown = []


def shown(game: Game[Any, C, Any, Any], names: Sequence[str]) -> list[C]:
    return [game.character(name) for name in names] or list(game.party)
