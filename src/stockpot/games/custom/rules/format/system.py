"""A whole system file, with what it leaves unsaid filled in."""

from collections.abc import Mapping
from functools import cache, cached_property
from typing import Annotated, Any, Self, get_origin

from pydantic import Field, model_validator

from stockpot.core import pack as core
from stockpot.core.pack import Preset, Weight
from stockpot.core.values import Name, Signed, Text, Value

from .. import limits
from . import entries
from .attributes import Attribute, Attributes
from .entries import WORDS, Check, Cooking, Entry, EntryWithEffects, Ingredient, Status
from .fields import Among, Formula, Quantity, title_of


class Header(Value):
    format: Annotated[int, Field(ge=1, le=limits.FORMAT)]
    """The version of the file format."""
    name: Name
    text: Text = ""
    """Whom it is for."""


class HouseRules(core.HouseRules):
    unlimited_pantry: Annotated[bool, core.HouseRules.model_fields["unlimited_pantry"]] = False


class Numbers(Value):
    """Named numbers, which `rules set` can change."""

    model_config = {"extra": "allow"}
    __pydantic_extra__: dict[str, Signed | Weight] = Field(init=False)


class Pantry(Value):
    keeps: Quantity = "0"
    """How long an ingredient stays good. 0 is for ever."""
    assess: Annotated[Name | None, Among("checks")] = None
    """The check that finds out what is hidden. Default: the cooking check."""


class Sections(core.Pack):
    spoilers = ("ingredients", "statuses", "creatures", "places")
    unions = {"goals": ("stats", "statuses", "meters")}

    system: Header
    """The only section that is required."""
    house_rules: HouseRules = HouseRules.model_construct()
    """Defaults for the switches that `rules list` shows."""
    numbers: Numbers = Numbers.model_construct()
    attributes: Attributes = Attributes.model_construct()
    inputs: dict[Name, Attribute] = {}
    """Values typed with `--set` at a roll that reads them. One with no default is required."""
    formulas: dict[Name, Formula] = {}
    """Formulas that others can use by name, such as `size = "1 + sum(tier)"`."""
    pantry: Pantry = Pantry.model_construct()
    cooking: Cooking = Cooking.model_construct()
    tables: Mapping[Name, entries.Table] = {}
    rolls: Mapping[Name, entries.RolledTable] = {}
    stats: Mapping[Name, entries.Stat] = {}
    statuses: Mapping[Name, Status] = {}
    meters: Mapping[Name, entries.Meter] = {}
    counters: Mapping[Name, Entry] = {}
    """Counts kept for each character and recipe, such as times eaten."""
    items: Mapping[Name, EntryWithEffects] = {}
    """What a character carries. `use ITEM WHO` spends one and runs its effects."""
    events: Mapping[Name, entries.Event] = {}
    checks: Mapping[Name, Check] = {}
    choices: Mapping[Name, entries.Choice] = {}
    activities: Mapping[Name, entries.Activity] = {}
    groups: Mapping[Name, EntryWithEffects] = {}
    """Shelves of the pantry. A group's effects belong to each ingredient in it."""
    ingredients: Mapping[Name, Ingredient] = {}
    recipes: Mapping[Name, entries.Recipe] = {}
    creatures: Mapping[Name, entries.Source] = {}
    places: Mapping[Name, entries.Source] = {}
    presets: Mapping[Name, Preset] = {}
    """Weights by stat, status, meter or `reminders`. Default: one goal, from each `weight`."""

    @classmethod
    @cache
    def entry_titles(cls) -> list[str]:
        fields = cls.model_fields.items()
        return [title for title, field in fields if get_origin(field.annotation) is Mapping]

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

    @classmethod
    def widen(cls, schema: dict[str, Any]) -> None:
        text = {"type": "string"}
        value = {"type": ["number", "string", "boolean", "array"], "items": text}
        models, short = schema["$defs"], dict[str, Any](Attribute=value, Slot=text)
        for title in cls.entry_titles():
            name = schema["properties"][title]["additionalProperties"]["$ref"].rpartition("/")[2]
            model, short[name] = models[name], text
            model["required"] = [k for k in model.get("required", ()) if k not in ("name", "group")]
            model["properties"].pop("concealed", None)
            if model["properties"].pop("values", None):
                model["additionalProperties"] = value
        models |= {name: {"anyOf": [models[name], form]} for name, form in short.items()}

    @model_validator(mode="after")
    def _complete(self) -> Self:
        filled: dict[str, Any] = {"presets": self.presets or {"all-round": self._all_round()}}
        if self.secret_attributes:
            filled["ingredients"] = {key: self.marked(i) for key, i in self.ingredients.items()}
        vars(self).update(filled)
        return self

    def _all_round(self) -> Preset:
        weights = {key: stat.weight for key, stat in self.stats.items() if not stat.counts_toward}
        weights |= {key: status.weight for key, status in self.statuses.items()}
        for key, meter in self.meters.items():
            weights[key] = {"higher": meter.weight, "lower": -meter.weight, None: 0}[meter.better]
        return Preset.model_construct(name="All round", weights=weights | {WORDS: 1})

    @property
    def secret_attributes(self) -> list[str]:
        return [key for key, attribute in self.attributes.ingredient.items() if attribute.secret]

    def marked(self, ingredient: Ingredient) -> Ingredient:
        """With a note of which of its values hiding it would conceal."""
        return ingredient.but(
            concealed=[k for k in self.secret_attributes if k in ingredient.values]
        )

    def open_statuses(self) -> dict[str, Status]:
        """Those that cooking, a rolled table or a meter's stage gives, which anyone can read."""
        sources: list[Any] = [self.cooking]
        sources += (row for table in self.rolls.values() for row in table.results)
        sources += (stage for meter in self.meters.values() for stage in meter.stages)
        named = (link for source in sources for effect in source.effects for link in effect.links())
        keys = (link.slug for link in named if link.among == "statuses")
        return {key: self.statuses[key] for key in keys if key in self.statuses}

    def sections(self) -> dict[str, Mapping[str, core.Entry]]:
        return {title: getattr(self, title) for title in self.entry_titles()}

    def goals(self) -> Mapping[str, core.Entry]:
        return {**self.stats, **self.statuses, **self.meters, WORDS: Entry(name="Reminders")}

    @property
    def cooks(self) -> bool:
        return "cooking" in self.model_fields_set

    @property
    def chooses_recipes(self) -> bool:
        """Whether the cook names a recipe, in place of the pot deciding it."""
        return bool(self.recipes) and self.cooking.recipes == "chosen" and not self.cooking.recipe

    def label(self, owner: str, key: str) -> str:
        attribute = getattr(self.attributes, owner).get(key)
        return str((attribute and attribute.name) or title_of(key))

    def check_named(self, key: str) -> Check:
        """A check, with what it takes from the one that it is `like`."""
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
