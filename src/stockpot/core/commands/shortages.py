"""What the party is short of: the dishes that a portion or two would put within reach."""

from abc import abstractmethod
from collections.abc import Iterable

from stockpot.core import topics
from stockpot.core.command import G, Query, Result
from stockpot.core.values import Value
from stockpot.core.words import count, listing, sentence
from stockpot.present.blocks import Blocks, Heading, Paragraph

MOST_MISSING = 2


class Want(Value):
    """Portions to get."""

    name: str
    portions: int
    where: str
    """How to come by it, if that is known."""

    def __str__(self) -> str:
        return f"{self.portions}x {self.name}" + (f" ({self.where})" if self.where else "")


class Shortage(Value):
    name: str
    cook: str | None
    """Whose recipe it is, in a game where cooks have their own."""
    missing: list[Want]
    gives: str

    @property
    def portions(self) -> int:
        return sum(want.portions for want in self.missing)


class Shortages(Result):
    shortages: list[Shortage]

    def blocks(self) -> Blocks:
        if not self.shortages:
            yield Paragraph("No recipe or dish is just one or two portions away.")
        for each in self.shortages:
            whose = f"{each.cook}'s recipe, " if each.cook else ""
            yield Heading(each.name, f"{whose}{count(each.portions, 'portion')} away")
            yield Paragraph(f"Get {listing(map(str, each.missing))}.")
            yield Paragraph(sentence(each.gives), "quiet")


class Short(Query[G]):
    path = "pantry short"
    title = "What are we short of?"
    about = topics.PANTRY

    @abstractmethod
    def shortages(self, game: G) -> Iterable[Shortage]:
        """Every recipe or dish, with what the pantry lacks for it."""

    def run(self, game: G) -> Shortages:
        near = (each for each in self.shortages(game) if 0 < each.portions <= MOST_MISSING)
        return Shortages(shortages=sorted(near, key=lambda each: each.portions))
