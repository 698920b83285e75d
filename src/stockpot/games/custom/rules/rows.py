"""What a campaign of a system that is data stores."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Literal, Self

from stockpot.core import pantry
from stockpot.core import rows as core
from stockpot.core.pack import Usage, links
from stockpot.core.values import Value

from . import limits
from .format.effects import Effect, Timing
from .format.entries import EntryWithEffects, Ingredient, Table
from .format.fields import Stacking, Values


class System(core.Row):
    """The system file as its author wrote it. A campaign has one."""

    table = "system"
    bookkeeping = ("text", "layer")
    holds_a_file = True
    text: str
    layer: str
    """Its rules as JSON, which is far quicker to read than TOML."""


class Sheet(Value):
    """All that formulas can read of one character, at one moment."""

    id: int = 0
    values: Values = {}


class Facts(Value, defer_build=False):
    """All that formulas can read of one meal or activity."""

    pot: list[Values] = []
    cook: Sheet | None = None
    eaters: list[Sheet] = []
    values: Values = {}
    """Inputs, the cook's choices, the roll, and the recipe, creature or place."""
    formulas: dict[str, str] = {}
    tables: dict[str, Table] = {}
    """With `formulas`, copies of those that its effects use, which no change of rules alters."""

    def eater(self, id: int) -> Sheet | None:
        """Their sheet when the meal was cooked, if it was cooked for them."""
        return next((sheet for sheet in self.eaters if sheet.id == id), None)


class SourcedEffect(Value, defer_build=False):
    """An effect, and where it comes from."""

    effect: Effect
    source: str = ""
    portion: int | None = None
    """The place in the pot of the ingredient that it belongs to."""
    recipe: Values = {}
    """Its own recipe's values, where a meal is several at once."""


def sourced(*entries: EntryWithEffects) -> list[SourcedEffect]:
    return [SourcedEffect(effect=e, source=entry.name) for entry in entries for e in entry.effects]


class EatingTerms(Timing):
    """The keys of `[cooking]` that bear on eating, as they stood when the meal was cooked."""

    counts_when: str | None = None
    stacking: Stacking = "add"
    ask_when: str | None = None

    @property
    def formulas(self) -> list[str | None]:
        return [self.counts_when, self.ask_when, *self.lengths]


class Contents(core.Contents):
    facts: Facts = Facts.model_construct()
    effects: list[SourcedEffect] = []
    terms: EatingTerms = EatingTerms.model_construct()


class Meal(core.Meal):
    contents: Contents
    known: Contents | None = None
    outcome: str | None = None
    risky: bool = False
    """Whether its check failed in a way that has effects of its own, such as a mishap."""
    only_for: list[int] | None = None
    """Those whose servings were paid for."""
    servings: int | None = None

    def usages(self, rules: Any) -> Iterator[Usage]:
        yield from (Usage(self.name, each.effect.links()) for each in self.contents.effects)

    @property
    def servings_left(self) -> int | None:
        return None if self.servings is None else self.servings - len(self.eaten_by)

    def is_for(self, character: int) -> bool:
        return self.only_for is None or character in self.only_for

    def awaits(self, character: int) -> bool:
        is_left = self.servings_left is None or self.servings_left > 0
        return super().awaits(character) and self.is_for(character) and is_left


class LiveAmount(Value):
    """An amount that is worked out afresh whenever it is used."""

    formula: str
    facts: Facts
    portion: int | None = None


class LastingEffect(Value, defer_build=False):
    """A modifier, status or reminder that a character has."""

    kind: Literal["modifier", "status", "reminder"]
    key: str
    """A stat, a status, or the reminder's words."""
    source: str
    of_meal: bool = False
    """Whether the next meal may replace it."""
    amount: int = 0
    dice: str = ""
    """An amount that is rolled each time."""
    worth: float = 0
    """The mean of those dice, or a reminder's weight."""
    working: str = ""
    live: LiveAmount | None = None
    starts: str | None = None
    until: list[str] = []
    times: int = 1
    minutes_left: int | None = None
    uses: int | None = None

    def aged(self, minutes: int) -> Self | None:
        """None once its time is up."""
        if self.minutes_left is None or self.starts:
            return self
        left = self.minutes_left - minutes
        return self.but(minutes_left=left) if left > 0 else None


class Character(core.Character):
    bookkeeping = ("done", "effects")
    values: Values = {}
    """The attributes that were given."""
    meters: dict[str, int] = {}
    items: dict[str, int] = {}
    counters: dict[str, dict[str, int]] = {}
    """By recipe, then by counter."""
    recipes: list[str] = []
    """Those learnt."""
    done: dict[str, str] = {}
    """Each activity that they may not do again yet, and the event that renews it."""
    effects: list[LastingEffect] = []

    @property
    def fighting(self) -> bool:
        return False

    def timers(self) -> list[int]:
        return [held.minutes_left for held in self.effects if held.minutes_left]

    def ticked(self, amount: int) -> Self:
        return self.but(effects=[aged for held in self.effects if (aged := held.aged(amount))])

    def usages(self, rules: Any) -> Iterator[Usage]:
        awaited = (key for held in self.effects for key in (held.starts, *held.until))
        used: dict[str, Iterable[str | None]] = {
            "meters": self.meters,
            "items": self.items,
            "recipes": [*self.recipes, *self.counters],
            "counters": [key for counts in self.counters.values() for key in counts],
            "events": [*self.done.values(), *awaited],
            "stats": [held.key for held in self.effects if held.kind == "modifier"],
            "statuses": [held.key for held in self.effects if held.kind == "status"],
        }
        return (Usage(self.name, links(title, keys, title)) for title, keys in used.items())


class Stock(pantry.Stock):
    dated_minutes: ClassVar[int] = limits.KEEPS
    ingredient: Ingredient


class Camp(core.Row):
    """What the table remembers between commands. A campaign has one."""

    table = "camp"
    bookkeeping = ("events", "last_recipe", "has_cooked")
    events: dict[str, int] = {}
    """The clock when each event that has an `apart` last came."""
    last_recipe: str | None = None
    has_cooked: bool = False
