"""What every planner answers: plans, and how they are worded."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Annotated, Any, Self, TypeVar

from pydantic import Field

from stockpot.core import limits
from stockpot.core.command import Noted
from stockpot.core.game import AnyGame
from stockpot.core.phrases import Note
from stockpot.core.planning import Question
from stockpot.core.refs import ref
from stockpot.core.rows import Character, Detail, Pick, Ref
from stockpot.core.values import Value
from stockpot.core.words import decimal, grouped, listing, percent, tally
from stockpot.present.blocks import Blocks, Heading, Paragraph, Table

_SOURCES_NAMED = 4


class Gain(Value):
    """What one eater gets."""

    name: str
    text: str
    """Their totals once they have eaten, as `preview` gives them."""
    gained: list[str]
    lost: list[str]
    """With `gained`, against not eating."""

    @property
    def lines(self) -> list[str]:
        sides = (("Gains", self.gained), ("Loses", self.lost))
        return [self.text, *(f"{verb}: {', '.join(said)}" for verb, said in sides if said)]


class Suggestion(Value):
    """A plan as the shared pot takes it, in terms that outlast a rename."""

    portions: Annotated[list[Ref], Field(max_length=limits.PORTIONS)]
    cook: int
    picks: list[Pick]
    then: Question | None = None
    """In a rest of several pots, what to ask for the next."""
    details: Annotated[list[Detail], Field(max_length=limits.LIST)] = []

    @classmethod
    def of(
        cls, game: AnyGame, ingredients: Sequence[str], cook: Character, picks: Sequence[Pick]
    ) -> Self:
        portions = [ref(game, name) for name in ingredients]
        return cls(portions=portions, cook=cook.id, picks=list(picks))


class Plan(Value):
    name: str
    ingredients: list[str]
    cook: str
    target: int | None
    chance: float
    worth: float
    """What it adds to the goal if the check succeeds."""
    expected: float
    sources: dict[str, float]
    """The parts of `worth`, by what people call them."""
    gains: Sequence[Gain]
    characters: Sequence[Any]
    """As `preview` gives them, with the advised choices made."""
    suggestion: Suggestion
    unassessed: list[str] = []
    command: Note
    advice: list[Note]
    """How to eat it."""
    follows: dict[str, str] = {}
    """In a rest of several pots, a sentence on the next one for `success` and for `failure`."""

    @property
    def odds(self) -> str:
        portions = listing(tally(self.ingredients), most=len(self.ingredients) + 1)
        odds = "" if self.target is None else f": {percent(self.chance)} against {self.target}"
        return f"{self.cook} cooks {portions or self.name}{odds}."

    @property
    def why(self) -> str:
        """Where its worth comes from, and what counts against it."""
        ordered = sorted(self.sources.items(), key=lambda source: -abs(source[1]))
        whole = sum(worth for _, worth in ordered if worth > 0)
        shares = [f"{name} ({percent(worth / whole)})" for name, worth in ordered if worth > 0]
        shares[_SOURCES_NAMED:] = ["smaller gains"] if len(shares) > _SOURCES_NAMED else []
        good = f"Its worth comes from {listing(shares)}." if shares else "It adds nothing."
        against = listing((name for name, worth in ordered if worth < 0), most=_SOURCES_NAMED)
        return f"{good} Counted against it: {against}." if against else good

    @property
    def servings(self) -> list[tuple[str, tuple[str, ...]]]:
        """The eaters who get the same, and what that is."""
        alike = grouped((tuple(gain.lines), gain.name) for gain in self.gains)
        return [(", ".join(names), lines) for lines, names in alike.items()]

    @property
    @abstractmethod
    def duration(self) -> str:
        """How long it lasts, as a sentence."""

    def blocks(self, place: int) -> Blocks:
        yield Heading(f"{place}. {self.name}", f"expected {decimal(self.expected)}")
        yield Paragraph(f"{self.odds} {self.duration} {self.why}")
        if self.unassessed:
            yield Paragraph(f"Not yet assessed: {listing(self.unassessed)}.", "bad")
        yield Table([(names, "\n".join(lines)) for names, lines in self.servings])
        yield from map(Paragraph, [*self.advice, *self.follows.values()])
        yield Paragraph(self.command, "command")


class Plans(Noted):
    goal: str
    plans: Sequence[Plan]
    exact: bool

    def blocks(self) -> Blocks:
        yield Paragraph(f"Goal: {self.goal}.", "quiet")
        yield from map(Paragraph, self.notes)
        for place, plan in enumerate(self.plans, 1):
            yield from plan.blocks(place)


P = TypeVar("P", bound=Plan)


def summed(each: Iterable[Mapping[str, Fraction]]) -> dict[str, float]:
    """A plan's `sources`, from those of each eater."""
    alike = grouped(source for sources in each for source in sources.items())
    return {name: float(whole) for name, parts in alike.items() if (whole := sum(parts))}


def ranked(found: Sequence[tuple[Fraction, P]]) -> list[P]:
    """By exact expected worth, equals as they came. Those that do no good only if all are so."""
    ordered = sorted(found, key=lambda each: -each[0])
    return [plan for expected, plan in ordered if expected > 0] or [plan for _, plan in ordered[:1]]
