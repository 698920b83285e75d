"""The entries in a system file's sections.

A model that rows hold too is built at once, so that pydantic builds it only once.
"""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from stockpot.core import limits as core_limits
from stockpot.core import pack as core
from stockpot.core.counts import leading_count
from stockpot.core.pack import Weight
from stockpot.core.times import TimeOfDay
from stockpot.core.values import Bonus, Many, Name, Score, Signed, Text, Value
from stockpot.core.words import run_on

from .. import limits
from ..formulas.functions import shown
from .effects import Effect, Timing
from .fields import (
    Among,
    Amount,
    Condition,
    Formula,
    Label,
    Names,
    Quantity,
    Stacking,
    Stored,
    Template,
    Values,
    title_of,
)

Costs = Annotated[dict[Name, Quantity], Field(max_length=core_limits.LIST)]
"""Amounts of ingredients from the pantry, or of the character's own items or meters."""
WORDS = "reminders"
"""The goal that counts the weights of reminders and sayings."""


class Requirement(Value):
    """A condition `that` must hold."""

    that: Condition
    otherwise: Template
    """What to say in refusing."""


class Entry(core.Entry):
    """A named thing, called by its key if it has no name. `wits = "Wits"` gives only a name."""


class EntryWithEffects(Entry):
    effects: Many[Effect] = []


class EntryWithAttributes(EntryWithEffects):
    """An entry that has attributes. A file writes them beside its other keys."""

    values: Values = {}

    @model_validator(mode="before")
    @classmethod
    def _gather(cls, given: Any) -> Any:
        if not isinstance(given, dict) or not (own := given.keys() - cls.model_fields.keys()):
            return given
        values = given.get("values", {})
        gathered = {key: value for key, value in given.items() if key in own}
        rest = {key: value for key, value in given.items() if key not in own}
        return rest | {"values": values | gathered if isinstance(values, dict) else values}


def name_in(section: Mapping[str, Any], key: str) -> str:
    """An entry's name, or one made from its key if the rules have dropped it."""
    return str(section[key].name) if key in section else title_of(key)


class Table(Entry, defer_build=False):
    """A table that formulas look values up in. The first row that fits gives the answer."""

    columns: Annotated[Many[Name], Field(min_length=2)]
    keys: Annotated[int, Field(ge=1, le=10)] = 1
    """How many of the columns, from the left, find a row."""
    rows: Annotated[list[Many[Stored]], Field(max_length=limits.TABLE_ROWS)]
    """A key's cell may be a range (`"4-7"`, `"4+"`, `"3 or less"`), or `"*"` for anything."""

    @field_validator("rows")
    @classmethod
    def _shows_its_kinds(cls, rows: list[Any]) -> list[Any]:
        if not rows:
            raise ValueError("needs one real row. The rest can come later, with `table import`")
        return rows

    def says(self, rules: Any) -> list[str]:
        return [", ".join(map(str, row)) for row in (self.columns, *self.rows)]


class RollResult(Value):
    on: Stored
    """A total, or a range such as 1-3. It may end in 00, for 100."""
    name: Text = ""
    effects: Many[Effect] = []


class RolledTable(Entry):
    """A table that a `roll` effect rolls on."""

    dice: Amount
    results: Annotated[list[RollResult], Field(min_length=1, max_length=limits.TABLE_ROWS)]

    def says(self, rules: Any) -> list[str]:
        rows = (
            f"{row.on}: {run_on(filter(None, [row.name, *(e.says(rules) for e in row.effects)]))}"
            for row in self.results
        )
        return [f"Roll {self.dice}.", *rows]


class Stat(Entry):
    """Something that modifiers add to."""

    counts_toward: Annotated[Names, Among("stats")] = []
    """The stats that it is part of, for a planner that is asked for those."""
    weight: Weight = 1
    """What a point is worth in the all-round goal, where the file gives no presets."""


class Status(EntryWithEffects):
    """A condition. Its effects are modifiers and reminders, which hold while it does."""

    weight: Weight = 0
    """What it is worth in the all-round goal."""

    def says(self, rules: Any) -> list[str]:
        return [*filter(None, [self.text]), *super().says(rules)]


class Stage(Value):
    """A band of a meter. Its effects hold while the meter is in it."""

    model_config = {"validate_by_name": True, "serialize_by_alias": True}

    from_: Annotated[Signed, Field(alias="from")]
    name: Name
    effects: Many[Effect] = []

    def says(self, rules: Any) -> str:
        return "; ".join(
            [f"From {self.from_}: {self.name}", *(e.says(rules) for e in self.effects)]
        )


class Meter(Entry):
    """A bounded whole number on each character, such as hunger."""

    least: Quantity = "0"
    most: Quantity | None = None
    start: Quantity = "0"
    better: Literal["higher", "lower"] | None = None
    """Which way the planner should move it."""
    weight: Weight = 1
    """What a point is worth in the all-round goal."""
    stages: Many[Stage] = []
    stage: Quantity | None = None
    """The number that picks the stage. Default: the meter itself."""
    cumulative: bool = False
    """Whether the stages below the present one apply too."""

    def says(self, rules: Any) -> list[str]:
        return [stage.says(rules) for stage in self.stages]


class Event(EntryWithEffects):
    """Something that comes to the party, by `event NAME` and never by `wait`.

    It ends and starts whatever waits for it, and runs its effects on each character.
    """

    takes: Quantity = "0"
    """The game time that passes, when it comes to everyone."""
    apart: Quantity | None = None
    """The least game time between two of them: the clock moves on to make it so."""
    at: TimeOfDay | None = None
    """The time of day that the clock moves on to, such as 6:00."""
    encounter: Literal["start", "end"] | None = None
    """Whether it starts or ends an encounter, which sets `in_encounter`."""
    session: bool = False
    """Whether starting a session sets it off."""


class Outcome(Value):
    name: Name
    margin: Quantity | None = None
    """The least total minus target that gives it. The last outcome needs none."""
    success: bool | None = None
    """Default: yes, unless it is the last or its margin is negative."""
    meal: bool = True
    """Whether cooking with this outcome leaves anything to eat."""


class Natural(Value):
    """What the dice do when they come to a face, before any bonus. A typed total has no face."""

    face: Stored
    """A number, or a range."""
    add: Amount = "0"
    """What it adds to the total."""
    shift: Bonus = 0
    """How many outcomes it moves the result up, or down if negative."""
    outcome: Name | None = None
    """An outcome that it forces."""


class Check(Entry):
    """A roll against a target."""

    like: Annotated[Name | None, Among("checks")] = None
    """Another check, which gives whatever this one leaves out."""
    label: Name = "Target"
    """What the target is called, such as DC."""
    dice: Amount | None = None
    """With none, the table types in the total."""
    bonus: Amount = "0"
    target: Quantity = "0"
    """With none, each outcome's margin is a total."""
    naturals: Many[Natural] = []
    outcomes: Annotated[Many[Outcome], Field(min_length=1)] = Field(
        default_factory=lambda: [Outcome(name="Success", margin="0"), Outcome(name="Failure")]
    )
    """Best first. Default: Success and Failure."""

    def succeeds(self, outcome: Outcome) -> bool:
        if outcome.success is not None:
            return outcome.success
        if outcome is self.outcomes[-1]:
            return len(self.outcomes) == 1
        return not (outcome.margin or "").lstrip().startswith("-")

    def says(self, rules: Any) -> list[str]:
        check = rules.check_named(next(k for k, c in rules.checks.items() if c is self))
        outcomes = (f"{o.name} at {o.margin}" if o.margin else o.name for o in check.outcomes)
        roll = f"{check.dice or 'A total'} + {check.bonus}, against {check.target}"
        return [roll, ", ".join(outcomes)]


class Choice(Entry):
    """A decision that is given with `--choose [WHO:]KEY=VALUE`. Formulas read it by its key."""

    by: Literal["cook", "eater"] = "cook"
    at: Literal["cooking", "eating"] = "cooking"
    options: Annotated[Many[Stored], Field(min_length=1)]
    allowed: Condition | None = None
    """Read with each option in turn. If just one is allowed, nobody is asked."""
    default: Formula | None = None


class Procedure(Timing):
    """What cooking and other activities share."""

    check: Annotated[Name | None, Among("checks")] = None
    """With none, it always succeeds."""
    takes: Quantity = "0"
    """The game time that it takes."""
    cost: Costs = {}
    """Amounts to pay, by an ingredient's name or the key of the doer's item or meter."""
    requires: Many[Requirement] = []
    once_per: Annotated[Name | None, Among("events")] = None
    """An event that must come before the same character does it again."""


class Activity(EntryWithEffects, Procedure):
    """Something done with `do ACTIVITY WHO`. `--set` names any creature, place or recipe."""


class Cooking(Procedure):
    least_portions: Quantity = "1"
    most_portions: Quantity = str(core_limits.PORTIONS)
    least_kinds: Quantity = "0"
    most_kinds: Quantity = str(core_limits.PORTIONS)
    accepts: Condition | None = None
    """What must be true of an ingredient for it to go in."""
    kind: Formula = "name"
    """Portions for which this is the same are one kind."""
    strongest: Quantity = "0"
    """The portion for which this is highest stands for its kind."""
    serving_cost: Costs = {}
    """As `cost`, for each eater. Such a meal is only for those that it is cooked `--for`."""
    servings: Quantity | None = None
    """How many can eat it. Default: those that it is paid for, or else anyone."""
    recipes: Literal["chosen", "first", "all"] = "first"
    """The pot makes the `first` recipe that matches, `all` that do, or one `chosen` by name."""
    recipe: Label | None = None
    """Gives the recipe's name, in place of matching."""
    fallback: Annotated[Name | None, Among("recipes")] = None
    """The recipe that is made when none matches. Without one, such a pot is refused."""
    recipes_known: bool = True
    """Whether everyone knows each recipe. Otherwise a `learn` effect teaches it."""
    dish: Template | None = None
    """What the meal is called."""
    keeps: Quantity | None = None
    """How long the meal stays good."""
    effects: Many[Effect] = []
    """Every meal's. Then come the recipe's, then each ingredient's, by kind and name."""
    own_effects: Literal["each kind", "each portion"] = "each kind"
    """How often an ingredient's or its group's effects count."""
    counts_when: Condition | None = None
    """What must be true of an eater for the meal to do anything."""
    stacking: Stacking = "add"
    """What to do where an earlier meal's effects are still with the eater."""
    ask_when: Condition | None = None
    """When to ask instead."""


class Slot(Value):
    """Some portions that a recipe needs. `2x Egg` is short for one."""

    ingredient: Name | None = None
    where: Condition | None = None
    """What must be true of a portion for it to fit."""
    count: Score = 1
    most: Score | None = None
    """The most portions that it takes, if more than `count`."""
    different: bool = False
    """Whether its portions must be of kinds that no other portion in a slot is."""

    @model_validator(mode="before")
    @classmethod
    def _short(cls, given: Any) -> Any:
        if not isinstance(given, str):
            return given
        name, times = leading_count(given)
        return {"ingredient": name, "count": 1 if times is None else times}

    def __str__(self) -> str:
        number = f"{self.count} to {self.most}" if self.most else f"{self.count}x"
        what = f"{self.ingredient or 'anything'}{f' where {self.where}' if self.where else ''}"
        return f"{number} {what}{', of another kind' if self.different else ''}"


class Recipe(EntryWithAttributes):
    """A dish, with its attributes beside its other keys.

    Its `dish`, `check`, `takes` and `keeps` replace cooking's. Its costs and effects add to them.
    """

    dish: Template | None = None
    """What the meal is called. Default: as cooking's."""
    needs: Many[Slot] = []
    extras: bool | None = None
    """Whether the pot may hold more than it needs. Default: only if it has no `needs`."""
    when: Condition | None = None
    """A condition on the whole pot."""
    priority: Weight = 0
    """The highest is tried first, and then the file's order."""
    known: bool | None = None
    """Whether everyone knows it. Default: as cooking's `recipes_known`."""
    check: Annotated[Name | None, Among("checks")] = None
    takes: Quantity | None = None
    keeps: Quantity | None = None
    cost: Costs = {}
    serving_cost: Costs = {}
    meal: bool = True
    """False where all that it makes is what its effects give the cook, such as an item."""

    def says(self, rules: Any) -> list[str]:
        facts = [f"{rules.label('recipe', key)} {value}" for key, value in self.values.items()]
        facts += [*map(str, self.needs), *([f"when {self.when}"] if self.when else [])]
        facts += [f"{amount} {name}" for name, amount in self.cost.items()]
        facts += [f"{amount} {name} a serving" for name, amount in self.serving_cost.items()]
        return [*filter(None, [self.text, "; ".join(facts)]), *super().says(rules)]


class Source(EntryWithAttributes):
    """A creature or a place, with its attributes. Its effects follow an activity that names it."""

    def says(self, rules: Any) -> list[str]:
        facts = (f"{key} {shown(value)}" for key, value in self.values.items())
        return [*filter(None, ["; ".join(facts)]), *super().says(rules)]


class Ingredient(EntryWithAttributes, core.Ingredient, defer_build=False):
    """An entry of the catalogue, with its attributes. Its group defaults to the first."""

    concealed: Many[Name] = []
    """Those of its values that are of secret attributes. Stockpot fills this in."""

    def masked(self) -> Self:
        values = {key: value for key, value in self.values.items() if key not in self.concealed}
        return type(self)(name=self.name, group=self.group, values=values)

    def links(self) -> Any:
        yield from core.Ingredient.links(self)
        yield from core.Entry.links(self)
