"""What the planner answers."""

from collections.abc import Sequence

from stockpot.core import plans as core
from stockpot.core.command import Result
from stockpot.core.phrases import Note
from stockpot.core.values import Value
from stockpot.core.words import count, decimal, listing, percent, tally
from stockpot.present.blocks import Blocks, Heading, Paragraph

from ..rules.totals import Standing


class Gain(core.Gain):
    quality: str | None
    hunger_relieved: int
    changes: dict[str, int]
    """To `modifiers` in the next encounter."""


class NextPot(Value):
    """What a rest cooks after its first pot."""

    ingredients: list[str]
    cook: str
    chance: float
    keep: list[str]
    """Those who then keep the Meal that they have."""

    @property
    def says(self) -> str:
        portions = listing(tally(self.ingredients), most=len(self.ingredients) + 1)
        keeps = f", with the earlier Meal kept by {listing(self.keep)}" if self.keep else ""
        return f"{self.cook} cooks {portions} ({percent(self.chance)}){keeps}"


class Plan(core.Plan):
    gains: Sequence[Gain]
    characters: Sequence[Standing]
    qualities: dict[str, str]
    """By eater."""
    keep: list[str]
    """Those who keep the benefits that are waiting. Any other eater replaces them."""
    bonuses: list[str]
    after_success: NextPot | None = None
    after_failure: NextPot | None = None
    """In a rest of several hours. None is to cook no more."""

    @property
    def duration(self) -> str:
        return "It lasts through the next encounter."


class Plans(core.Plans):
    plans: Sequence[Plan]


class Suggestion(Value):
    bonus: str
    name: str
    groups: list[str]
    listed: str
    race: str | None
    improvement: float
    """Its best Meal's expected worth, over the best without it."""
    plan: Plan
    command: Note


class Advice(Result):
    cook: str
    ranks: int
    goal: str
    without: float
    recipes: list[Suggestion]
    exact: bool

    def blocks(self) -> Blocks:
        yield Paragraph(
            f"Goal: {self.goal}. At {count(self.ranks, 'rank')} and with no new recipe, "
            f"{self.cook}'s best Meal has an expected worth of {decimal(self.without)}."
        )
        if not self.recipes:
            yield Paragraph("No new recipe improves on that with this pantry. Try another goal.")
        if not self.exact:
            yield Paragraph("The search reached its work limit, so a better recipe may exist.")
        for place, recipe in enumerate(self.recipes, 1):
            yield Heading(f"{place}. {recipe.name}", f"adds {decimal(recipe.improvement)}")
            yield Paragraph(f"List {recipe.listed}. Then {recipe.plan.odds}")
            yield Paragraph(recipe.command, "command")
