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
    bookkeeping = ("text",)
    text: str


class _Light(Value):
    """Has nothing but its fields, so that the many copies which a meal makes can be quick."""

    def but(self, **changes: Any) -> Self:
        twin, given = object.__new__(type(self)), self.__pydantic_fields_set__ | changes.keys()
        state = {"__dict__": self.__dict__ | changes, "__pydantic_fields_set__": given}
        twin.__setstate__(state | {"__pydantic_extra__": None, "__pydantic_private__": None})
        return twin


class Sheet(_Light):
    """All that formulas can read of one character, at one moment."""

    id: int = 0
    values: Values = {}


class Facts(_Light):
    """All that formulas can read of one meal or deed."""

    pot: list[Values] = []
    cook: Sheet | None = None
    eaters: list[Sheet] = []
    values: Values = {}
    """Inputs, the cook's choices, the roll, and the recipe, creature or place."""
    formulas: dict[str, str] = {}
    tables: dict[str, Table] = {}
    """These two keep what its effects rest on, so that no later change of rules alters them."""


class SourcedEffect(_Light):
    """An effect, and where it comes from."""

    effect: Effect
    source: str = ""
    portion: int | None = None
    """The place in the pot of the ingredient that it belongs to."""
    recipe: Values = {}
    """Its own recipe's values, where a meal is several at once."""


def sourced(*entries: EntryWithEffects) -> list[SourcedEffect]:
    new = SourcedEffect.model_construct
    return [new(effect=effect, source=entry.name) for entry in entries for effect in entry.effects]


class EatingTerms(Timing):
    """What cooking says of eating, as it stood when the meal was cooked."""

    counts_when: str | None = None
    stacking: Stacking = "add"
    ask_when: str | None = None


class Contents(core.Contents):
    facts: Facts = Facts.model_construct()
    effects: list[SourcedEffect] = []
    terms: EatingTerms = EatingTerms.model_construct()


class Meal(core.Meal):
    contents: Contents
    known: Contents | None = None
    outcome: str | None = None
    risky: bool = False
    """Whether its check failed, and something comes of that alone."""
    only_for: list[int] | None = None
    """Those whose servings were paid for."""
    servings: int | None = None

    def usages(self, rules: Any) -> Iterator[Usage]:
        yield from (Usage(self.name, each.effect.links()) for each in self.contents.effects)

    def awaits(self, character: int) -> bool:
        is_theirs = self.only_for is None or character in self.only_for
        is_left = self.servings is None or len(self.eaten_by) < self.servings
        return super().awaits(character) and is_theirs and is_left


class LiveAmount(_Light):
    """An amount that is worked out afresh whenever it is used."""

    formula: str
    facts: Facts
    portion: int | None = None


class LastingEffect(_Light):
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
