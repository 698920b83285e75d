"""The sections of a system file. These models are the format."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field, model_validator

from stockpot.core import limits as core_limits
from stockpot.core import pack as core
from stockpot.core.counts import leading_count
from stockpot.core.pack import Preset, Weight
from stockpot.core.values import Bonus, Many, Name, Score, Signed, Text, Value
from stockpot.core.words import run_on

from . import limits
from .parts import (
    Acting,
    Attribute,
    Described,
    Effect,
    Entry,
    Formula,
    Names,
    Requirement,
    Stacking,
    Stored,
    Template,
    Timing,
    title_of,
)  # fmt: skip

Costs = Annotated[dict[Name, Formula], Field(max_length=core_limits.LIST)]
"""Amounts of ingredients from the pantry, or of the character's own items or meters."""
WORDS = "reminders"
"""The goal that counts the weights of reminders and sayings."""


class Header(Value):
    format: Annotated[int, Field(ge=1, le=limits.FORMAT)]
    name: Name
    text: Text = ""
    """Whom it is for."""


class HouseRules(core.HouseRules):
    unlimited_pantry: Annotated[bool, core.HouseRules.model_fields["unlimited_pantry"]] = False


class Numbers(Value):
    """Named numbers, which `rules set` can change."""

    model_config = {"extra": "allow"}
    __pydantic_extra__: dict[str, Signed | Weight] = Field(init=False)


class Attributes(Value):
    character: dict[Name, Attribute] = {}
    ingredient: dict[Name, Attribute] = {}
    recipe: dict[Name, Attribute] = {}
    creature: dict[Name, Attribute] = {}
    place: dict[Name, Attribute] = {}


class Table(Entry):
    columns: Annotated[Many[Name], Field(min_length=2)]
    keys: Annotated[int, Field(ge=1, le=10)] = 1
    """How many of the columns, from the left, find a row."""
    rows: Annotated[list[Many[Stored]], Field(min_length=1, max_length=limits.TABLE_ROWS)]

    def says(self, rules: Any) -> list[str]:
        return [", ".join(map(str, row)) for row in (self.columns, *self.rows)]


class RollResult(Value):
    on: Stored
    """A total, or a range such as 1-3."""
    name: Text = ""
    effects: Many[Effect] = []


class RolledTable(Entry):
    dice: Formula
    results: Annotated[list[RollResult], Field(min_length=1, max_length=limits.TABLE_ROWS)]

    def says(self, rules: Any) -> list[str]:
        rows = (
            f"{row.on}: {run_on(filter(None, [row.name, *(e.says(rules) for e in row.effects)]))}"
            for row in self.results
        )
        return [f"Roll {self.dice}.", *rows]


class Stat(Entry):
    counts_toward: Names = []
    """The stats that it is part of, for a planner that is asked for those."""
    weight: Weight = 1
    """What a point is worth in the all-round goal, where the file gives no presets."""


class Status(Acting):
    weight: Weight = 0

    def says(self, rules: Any) -> list[str]:
        return [*filter(None, [self.text]), *super().says(rules)]


class Stage(Value):
    model_config = {"validate_by_name": True, "serialize_by_alias": True}

    from_: Annotated[Signed, Field(alias="from")]
    name: Name
    effects: Many[Effect] = []


class Meter(Entry):
    least: Formula = "0"
    most: Formula | None = None
    start: Formula = "0"
    better: Literal["higher", "lower"] | None = None
    """Which way the planner should move it."""
    weight: Weight = 1
    stages: Many[Stage] = []
    stage: Formula | None = None
    """The number that picks the stage. Default: the meter itself."""
    cumulative: bool = False
    """Whether the stages below the present one apply too."""

    def says(self, rules: Any) -> list[str]:
        return [
            "; ".join(
                [f"From {stage.from_}: {stage.name}", *(e.says(rules) for e in stage.effects)]
            )
            for stage in self.stages
        ]


class Event(Acting):
    takes: Formula = "0"
    apart: Formula | None = None
    """The least game time between two of them: the clock moves on to make it so."""
    encounter: Literal["start", "end"] | None = None
    session: bool = False
    """Whether starting a session sets it off."""


class Outcome(Value):
    name: Name
    margin: Formula | None = None
    """The least total minus target that gives it. The last outcome needs none."""
    success: bool | None = None
    """Default: yes, unless it is the last or its margin is negative."""
    meal: bool = True
    """Whether cooking with this outcome leaves anything to eat."""


class Natural(Value):
    """What the dice themselves do, before any bonus, when they come to this."""

    face: Stored
    add: Formula = "0"
    shift: Bonus = 0
    """Outcomes up, or down if negative."""
    outcome: Name | None = None


class Check(Entry):
    like: Name | None = None
    """Another check, which gives whatever this one leaves out."""
    label: Name = "Target"
    dice: Formula | None = None
    """With none, the table types in the total."""
    bonus: Formula = "0"
    target: Formula = "0"
    naturals: Many[Natural] = []
    outcomes: Annotated[Many[Outcome], Field(min_length=1)] = Field(
        default_factory=lambda: [Outcome(name="Success", margin="0"), Outcome(name="Failure")]
    )
    """Best first."""

    def succeeds(self, outcome: Outcome) -> bool:
        if outcome.success is not None:
            return outcome.success
        if outcome is self.outcomes[-1]:
            return len(self.outcomes) == 1
        return not (outcome.margin or "").lstrip().startswith("-")

    def says(self, rules: Any) -> list[str]:
        check = rules.check_named(next(k for k, c in rules.checks.items() if c is self))
        outcomes = (f"{o.name} at {o.margin}" if o.margin else o.name for o in check.outcomes)
        return [
            f"{check.dice or 'A total'} + {check.bonus}, against {check.target}",
            ", ".join(outcomes),
        ]


class Choice(Entry):
    by: Literal["cook", "eater"] = "cook"
    at: Literal["cooking", "eating"] = "cooking"
    options: Annotated[Many[Stored], Field(min_length=1)]
    allowed: Formula | None = None
    """Read with each option in turn. If just one is allowed, nobody is asked."""
    default: Formula | None = None


class Procedure(Timing):
    """What cooking and other activities share."""

    check: Name | None = None
    takes: Formula = "0"
    cost: Costs = {}
    requires: Many[Requirement] = []
    once_per: Name | None = None
    """An event that must come before the same character does it again."""


class Activity(Acting, Procedure):
    pass


class Cooking(Procedure):
    least_portions: Formula = "1"
    most_portions: Formula = str(core_limits.PORTIONS)
    least_kinds: Formula = "0"
    most_kinds: Formula = str(core_limits.PORTIONS)
    accepts: Formula | None = None
    """What must be true of an ingredient for it to go in."""
    kind: Formula = "name"
    """Portions for which this is the same are one kind."""
    strongest: Formula = "0"
    """The portion for which this is highest stands for its kind."""
    serving_cost: Costs = {}
    servings: Formula | None = None
    """How many can eat it. Default: those that it is paid for, or else anyone."""
    recipes: Literal["chosen", "first", "all"] = "first"
    recipe: Formula | None = None
    """Gives the recipe's name, in place of matching."""
    fallback: Name | None = None
    recipes_known: bool = True
    dish: Template | None = None
    """What the meal is called."""
    keeps: Formula | None = None
    effects: Many[Effect] = []
    own_effects: Literal["each kind", "each portion"] = "each kind"
    """How often an ingredient's or its group's effects count."""
    counts_when: Formula | None = None
    """What must be true of an eater for the meal to do anything."""
    stacking: Stacking = "add"
    """What to do where an earlier meal's effects are still with the eater."""
    ask_when: Formula | None = None
    """When to ask instead."""


class Slot(Value):
    """Some portions that a recipe needs. `2x Egg` is short for one."""

    ingredient: Name | None = None
    where: Formula | None = None
    count: Score = 1
    most: Score | None = None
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


class Recipe(Described):
    needs: Many[Slot] = []
    extras: bool | None = None
    """Whether the pot may hold more than it needs. Default: only if it has no `needs`."""
    when: Formula | None = None
    priority: Weight = 0
    known: bool | None = None
    """Whether everyone knows it. Default: as cooking's `recipes_known`."""
    check: Name | None = None
    takes: Formula | None = None
    keeps: Formula | None = None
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


class Source(Described):
    """A creature or a place. Its effects follow an activity that names it."""

    def says(self, rules: Any) -> list[str]:
        facts = (
            f"{k} {', '.join(v) if isinstance(v, list) else v}" for k, v in self.values.items()
        )
        return [*filter(None, ["; ".join(facts)]), *super().says(rules)]


class Ingredient(Described, core.Ingredient):
    concealed: Many[Name] = []
    """Those of its values that are of secret attributes. Stockpot fills this in."""

    def masked(self) -> Self:
        values = {key: value for key, value in self.values.items() if key not in self.concealed}
        return type(self)(name=self.name, group=self.group, values=values)

    def links(self) -> Any:
        yield from core.Ingredient.links(self)
        yield from core.Entry.links(self)


class Pantry(Value):
    keeps: Formula = "0"
    """How long an ingredient stays good. 0 is for ever."""
    assess: Name | None = None
    """The check that finds out what is hidden. Default: cooking's."""


class Sections(core.Pack):
    spoilers = ("ingredients", "statuses", "creatures", "places")
    unions = {"goals": ("stats", "statuses", "meters")}

    system: Header
    house_rules: HouseRules = HouseRules.model_construct()
    numbers: Numbers = Field(default_factory=Numbers)
    attributes: Attributes = Field(default_factory=Attributes)
    inputs: dict[Name, Attribute] = {}
    formulas: dict[Name, Formula] = {}
    pantry: Pantry = Field(default_factory=Pantry)
    cooking: Cooking = Field(default_factory=Cooking)
    tables: Mapping[Name, Table] = {}
    rolls: Mapping[Name, RolledTable] = {}
    stats: Mapping[Name, Stat] = {}
    statuses: Mapping[Name, Status] = {}
    meters: Mapping[Name, Meter] = {}
    counters: Mapping[Name, Entry] = {}
    items: Mapping[Name, Acting] = {}
    events: Mapping[Name, Event] = {}
    checks: Mapping[Name, Check] = {}
    choices: Mapping[Name, Choice] = {}
    activities: Mapping[Name, Activity] = {}
    groups: Mapping[Name, Acting] = {}
    ingredients: Mapping[Name, Ingredient] = {}
    recipes: Mapping[Name, Recipe] = {}
    creatures: Mapping[Name, Source] = {}
    places: Mapping[Name, Source] = {}
    presets: Mapping[Name, Preset] = {}

    @classmethod
    def entry_titles(cls) -> list[str]:
        kinds = {
            title: get_args(field.annotation)[-1:] for title, field in cls.model_fields.items()
        }
        return [
            t
            for t, k in kinds.items()
            if k and isinstance(k[0], type) and issubclass(k[0], core.Entry)
        ]

    @model_validator(mode="before")
    @classmethod
    def _fill_in(cls, given: Any) -> Any:
        return cls.filled_in(given) if isinstance(given, dict) else given

    @classmethod
    def filled_in(cls, layer: core.Layer) -> core.Layer:
        """An entry is named by its key, and an ingredient is of the first group, unless it says."""
        file = {key: section for key, section in layer.items() if key != "examples"}
        file["groups"] = file.get("groups") or {"ingredients": {}}
        for title in cls.entry_titles():
            if isinstance(section := file.get(title), dict):
                usual = {}
                if title == "ingredients" and isinstance(file["groups"], dict):
                    usual["group"] = next(iter(file["groups"]))
                file[title] = {key: _named(key, usual, entry) for key, entry in section.items()}
        return file

    @model_validator(mode="after")
    def _complete(self) -> Self:
        filled: dict[str, Any] = {"presets": self.presets or {"all-round": self._all_round()}}
        if any(attribute.secret for attribute in self.attributes.ingredient.values()):
            filled["ingredients"] = {key: self.marked(i) for key, i in self.ingredients.items()}
        vars(self).update(filled)
        return self

    def _all_round(self) -> Preset:
        weights = {key: stat.weight for key, stat in self.stats.items() if not stat.counts_toward}
        weights |= {key: status.weight for key, status in self.statuses.items()}
        for key, meter in self.meters.items():
            weights[key] = {"higher": meter.weight, "lower": -meter.weight, None: 0}[meter.better]
        return Preset.model_construct(name="All round", weights=weights | {WORDS: 1})

    def marked(self, ingredient: Ingredient) -> Ingredient:
        secret = (key for key, attribute in self.attributes.ingredient.items() if attribute.secret)
        return ingredient.but(concealed=[key for key in secret if key in ingredient.values])

    def open_statuses(self) -> dict[str, Status]:
        """Those that cooking, a rolled table or a meter's stage gives, which anyone can read."""
        sources: list[Any] = [self.cooking]
        sources += (row for table in self.rolls.values() for row in table.results)
        sources += (stage for meter in self.meters.values() for stage in meter.stages)
        named = (link for source in sources for effect in source.effects for link in effect.links())
        return {
            k: self.statuses[k]
            for _, k, among in named
            if among == "statuses" and k in self.statuses
        }

    def sections(self) -> dict[str, Mapping[str, core.Entry]]:
        return {title: getattr(self, title) for title in self.entry_titles()}

    def goals(self) -> Mapping[str, core.Entry]:
        return {**self.stats, **self.statuses, **self.meters, WORDS: Entry(name="Reminders")}

    @property
    def cooks(self) -> bool:
        return "cooking" in self.model_fields_set

    def label(self, owner: str, key: str) -> str:
        attribute = getattr(self.attributes, owner).get(key)
        return str((attribute and attribute.name) or title_of(key))

    def check_named(self, key: str) -> Check:
        """With what it takes from the one that it is like."""
        return self._whole_checks[key]

    @cached_property
    def _whole_checks(self) -> dict[str, Check]:
        return {
            key: self.checks.get(check.like or key, check).but(
                **{field: getattr(check, field) for field in check.model_fields_set}
            )
            for key, check in self.checks.items()
        }


def _named(key: str, usual: dict[str, Any], entry: Any) -> Any:
    if isinstance(entry, str):
        return usual | {"name": entry}
    return usual | {"name": title_of(key)} | entry if isinstance(entry, dict) else entry
