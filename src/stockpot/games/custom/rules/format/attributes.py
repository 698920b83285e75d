"""The values that a system gives its characters and entries, and reading them as they are typed."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field, model_validator

from stockpot.core import limits as core_limits
from stockpot.core.dice import pool
from stockpot.core.errors import Refusal
from stockpot.core.lists import split
from stockpot.core.lookup import match
from stockpot.core.values import Many, Name, Text, Value
from stockpot.core.words import excerpt, plain_minus

from .. import limits
from ..formulas.tables import is_dice, value_of
from ..formulas.tree import NUMBER, FormulaError, Type
from .fields import Stored, stored

_Bound = Annotated[float, Field(ge=-limits.NUMBER, le=limits.NUMBER)]
_NUMBER = r"-?[0-9]+([./][0-9]+)?"
_FLAGS = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


class Attribute(Value):
    """A value that each character, ingredient, recipe, creature or place has; or an input.

    `tier = 1` is short for one with only a default, and `size = ["small", "large"]` for a `one_of`.
    """

    name: Name | None = None
    text: Text = ""
    default: Stored = None
    """It sets the kind: a number (a third is `"1/3"`), true or false, dice, text or tags."""
    least: _Bound | None = None
    most: _Bound | None = None
    one_of: Many[Name] = []
    """The words that it can be, lowest first."""
    any_of: Many[Name] = []
    """The tags that it can hold. To allow any words, give `default = []` instead."""
    character: bool = False
    """For an input: it names a character. `helper.cooking` is theirs, or 0 for nobody."""
    secret: bool = False
    """Whether hiding an ingredient conceals it."""

    @model_validator(mode="before")
    @classmethod
    def _short(cls, given: Any) -> Any:
        if isinstance(given, dict):
            return given | {"default": ""} if given.get("character") else given
        if isinstance(given, Attribute):
            return given
        return {"one_of" if isinstance(given, list) else "default": given}

    @property
    def type(self) -> Type:
        if self.one_of or self.any_of or isinstance(self.default, list):
            return Type("text" if self.one_of else "tags", tuple(self.one_of or self.any_of))
        if isinstance(self.default, str) and not re.fullmatch(_NUMBER, self.default):
            return Type("dice" if is_dice(self.default) else "text")
        return Type("yes/no") if isinstance(self.default, bool) else NUMBER

    @property
    def usual(self) -> Any:
        """Its default or, with none, the first or least that it can be."""
        if self.default is not None:
            return self.default
        least = self.least if self.least and self.least > 0 else 0
        return self.one_of[0] if self.one_of else [] if self.any_of else least

    @property
    def options(self) -> list[str]:
        """All that can be typed for it, if there is a list of them."""
        return ["no", "yes"] if self.type.kind == "yes/no" else list(self.type.options)

    def read(self, key: str, given: Any) -> Any:
        """A value that was typed or written, in the form that is stored."""
        kind, options = self.type.kind, {option: [option] for option in self.type.options}
        if kind == "tags":
            tags = given if isinstance(given, list) else split([str(given)])
            return sorted({match(tag, options, key) if options else tag for tag in tags})
        if isinstance(given, list):
            raise Refusal(f"{key} takes one value, not a list.")
        if kind == "text":
            return match(str(given), options, key) if options else str(given)
        if kind == "dice":
            return str(pool(str(given)))
        if kind == "number":
            return self._number(key, plain_minus(str(given)))
        if str(given).lower() not in _FLAGS:
            raise Refusal(f"{key} should be yes or no, not '{excerpt(str(given))}'.")
        return _FLAGS[str(given).lower()]

    def fault(self, key: str, value: Any) -> str | None:
        """Why a value in a file or a row cannot be used as it stands, if it cannot."""
        try:
            read, (kind, options) = self.read(key, value), self.type
        except Refusal as refusal:
            return str(refusal)
        if kind == "tags" and not isinstance(value, list):
            return f"should be a list in square brackets: {read!r}."
        if options and read != (sorted(set(value)) if kind == "tags" else value):
            return f"should be written as in its list: {read!r}."
        if kind == "yes/no" and not isinstance(value, bool):
            return "should be true or false, with no quotes."
        return None

    def _number(self, key: str, text: str) -> Any:
        least = -core_limits.NUMBER if self.least is None else self.least
        most = core_limits.NUMBER if self.most is None else self.most
        try:
            # An exponent could stand for a number too long to hold.
            number = value_of(text.lower().replace("e", "?"), NUMBER)
        except FormulaError:
            raise Refusal(f"{key} should be a number, not '{excerpt(text)}'.") from None
        if not least <= float(number) <= most:
            raise Refusal(f"{key} should be from {least:,.10g} to {most:,.10g}.")
        return stored(number)


class Attributes(Value):
    character: dict[Name, Attribute] = {}
    ingredient: dict[Name, Attribute] = {}
    recipe: dict[Name, Attribute] = {}
    creature: dict[Name, Attribute] = {}
    place: dict[Name, Attribute] = {}


def filled(attributes: Mapping[str, Attribute], values: Mapping[str, Any] = {}) -> dict[str, Any]:
    """These values, and the usual value of each attribute that they leave out."""
    return {**{key: each.usual for key, each in attributes.items()}, **values}


def read_all(attributes: Mapping[str, Attribute], given: Mapping[str, Any]) -> dict[str, Any]:
    """Those of these values that are attributes, in the system's order."""
    return {key: each.read(key, given[key]) for key, each in attributes.items() if key in given}


def laid_over(
    attributes: Mapping[str, Attribute], held: Mapping[str, Any], given: Mapping[str, Any]
) -> dict[str, Any]:
    """The held values, with the given ones that differ. A default given back stays a default."""
    now, read = filled(attributes, held), read_all(attributes, given)
    return {**held, **{key: value for key, value in read.items() if value != now[key]}}
