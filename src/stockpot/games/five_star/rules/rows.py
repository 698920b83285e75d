"""What a 5 Star Adventure campaign stores."""

from collections.abc import Iterator
from typing import Any, Self

from stockpot.core import pantry
from stockpot.core import rows as core
from stockpot.core.breakdown import net
from stockpot.core.pack import Usage, links
from stockpot.core.values import Score, Small, Value

from .pack import Ingredient, Pack, Status


class Terms(Value):
    """The house rules and numbers that eating reads, as they stood when a meal was cooked."""

    ruined_meals_fill: bool = False
    bonus_per_advantage: Small = 3
    meals_in_a_run: Small = 3
    failed_save_wellness: Score = 1
    run_status: Status | None = None
    """Healthy or Unhealthy, for an eater whose run it completes."""


class Contents(core.Contents):
    dc: int = 0
    healthiness: int = 0
    heartiness: int = 0
    gains: dict[str, int] = {}
    losses: dict[str, int] = {}
    """Negative amounts by skill, apart from the gains: some eaters get only one of the two."""
    statuses: dict[str, Status] = {}
    wellness_cost: int = 0
    save_dc: int = 0
    """The DC of the hardest save that an ingredient forces, or 0."""
    starter: list[str] = []
    """The skills whose amounts rest on Stockpot's starter values."""
    terms: Terms = Terms()

    def amounts(self, *, ruined: bool = False, spared: bool = False) -> dict[str, int]:
        """By skill. A ruined meal has no gains, and an eater who is spared has no losses."""
        gains, losses = {} if ruined else self.gains, {} if spared else self.losses
        return net([*gains.items(), *losses.items()])


class Meal(core.Meal):
    contents: Contents
    known: Contents | None = None
    ruined: bool = False

    def as_known(self) -> Self:
        """The party saw its own cook fail, but cannot tell of a stranger's hidden meal."""
        known = super().as_known()
        return known if known.contents.ingredients else known.but(ruined=False)

    def usages(self, rules: Pack) -> Iterator[Usage]:
        """A meal holds its amounts and statuses by value, but needs the skills that they are on."""
        contents = self.contents
        yield Usage(self.name, links("gains", [*contents.gains, *contents.losses], "skills"))
        statuses = filter(None, (*contents.statuses.values(), contents.terms.run_status))
        yield from (Usage(self.name, status.links()) for status in statuses)


class Course(Value):
    """What one meal gives one eater, on its own timer."""

    meal: str
    amounts: dict[str, int]
    advantages: dict[str, int]
    """What the amounts became. The rest of each stays flat."""
    modifiers: dict[str, int]
    starter: list[str] = []
    left: int


class Timed(Value):
    status: Status
    left: int


class Character(core.Character):
    gauges = ("fullness", "wellness")
    rests_on = {
        "in_encounter": ("away",),
        "empty_actions": ("fullness",),
        "stuffed_for": ("fullness", "max_fullness"),
    }
    bookkeeping = ("run", "empty_actions", "stuffed_for", "in_encounter")

    skills: dict[str, str] = {}
    wellness: int
    fullness: int
    max_fullness: int
    size: int

    run: int = 0
    """Meals in a row: of positive Healthiness if above 0, of negative if below."""
    empty_actions: int = 0
    """Actions begun at Fullness 0 since a meal last raised it."""
    stuffed_for: int = 0
    courses: list[Course] = []
    statuses: dict[str, Timed] = {}
    in_encounter: bool = False

    @property
    def fighting(self) -> bool:
        return self.in_encounter

    def timers(self) -> list[int]:
        return [c.left for c in self.courses] + [s.left for s in self.statuses.values()]

    def ticked(self, amount: int) -> Self:
        statuses = self.statuses.items()
        return self.but(
            courses=[c.but(left=c.left - amount) for c in self.courses if c.left > amount],
            statuses={k: s.but(left=s.left - amount) for k, s in statuses if s.left > amount},
        )

    def seen_as(self, earlier: Self) -> Self:
        return super().seen_as(earlier).but(in_encounter=self.in_encounter)

    @property
    def excess(self) -> int:
        return max(0, self.fullness - self.max_fullness)

    def usages(self, rules: Pack) -> Iterator[Usage]:
        yield Usage(self.name, links("skills", self.skills, "skills"))
        yield from (Usage(c.meal, links("amounts", c.amounts, "skills")) for c in self.courses)
        yield from (Usage(self.name, timed.status.links()) for timed in self.statuses.values())


class Stock(pantry.Stock):
    ingredient: Ingredient

    def usages(self, rules: Pack) -> Iterator[Usage]:
        yield Usage(self.name, rules.as_defined(self.ingredient).links())


class Camp(core.Row):
    """The Communal Inventory. A campaign has one."""

    table = "camp"
    kit: bool = True


class NamedDish(core.Named):
    """A dish that the table named for itself."""

    table = "dishes"
    ingredients: list[core.Ref]

    def within(self, view: Any) -> Self | None:
        known = (
            not (ref.stock or ref.slug)
            or view.pantry.get(ref.stock)
            or ref.slug in view.rules.ingredients
            or view.pantry.named(ref.name)
            for ref in self.ingredients
        )
        return self if all(known) else None
