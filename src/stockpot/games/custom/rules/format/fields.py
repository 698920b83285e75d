"""The types of a system file's fields.

A field is marked if it holds a formula, a sentence or the key of another entry. The checker goes by
these marks, so that no such field can be left unchecked.
"""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple, get_args

from pydantic import AfterValidator, BaseModel, BeforeValidator
from pydantic_core import core_schema

from stockpot.core import limits as core_limits
from stockpot.core.pack import Link, Spot, links
from stockpot.core.values import Many, Name, Text, one_line
from stockpot.core.words import heading

from .. import limits
from ..formulas.functions import shown
from ..formulas.tree import Kind

BRACES = re.compile(r"\{([^{}]*)\}")
"""A formula in a sentence."""


def _written(formula: Any) -> Any:
    if isinstance(formula, float):
        return f"{formula:.9f}".rstrip("0").removesuffix(".")
    return shown(formula) if isinstance(formula, int) else formula


class Gives:
    """A formula, and the kind of value that it gives. A number or yes or no needs no quotes."""

    def __init__(self, kind: Kind | None) -> None:
        self.kind = kind

    def __get_pydantic_core_schema__(self, *_: object) -> core_schema.CoreSchema:
        plain = core_schema.str_schema(), core_schema.float_schema(), core_schema.bool_schema()
        return core_schema.no_info_before_validator_function(
            _written,
            core_schema.str_schema(max_length=limits.FORMULA),
            json_schema_input_schema=core_schema.union_schema([*plain]),
        )


class Sentence:
    """Text in which a formula may stand between braces."""


class Among(NamedTuple):
    """One key, or several, of this section."""

    section: str


Mark = Gives | Sentence | Among
Formula = Annotated[str, Gives(None)]
"""One whose kind depends on where it stands."""
Quantity = Annotated[str, Gives("number")]
Amount = Annotated[str, Gives("dice")]
Condition = Annotated[str, Gives("yes/no")]
Label = Annotated[str, Gives("text")]
Template = Annotated[Text, Sentence()]


def _marks_in(annotation: Any) -> Iterator[Mark]:
    if isinstance(annotation, Mark):
        yield annotation
    for inner in get_args(annotation):
        yield from _marks_in(inner)


@cache
def marks(model: type[BaseModel]) -> dict[str, Mark]:
    return {
        name: mark
        for name, field in model.model_fields.items()
        for each in (*field.metadata, field.annotation)
        for mark in _marks_in(each)
    }


def formulas_on(part: BaseModel) -> Iterator[tuple[Spot, str, Mark]]:
    """Each formula in a model's own fields, with its place and its field's mark."""
    for field, mark in marks(type(part)).items():
        if (value := getattr(part, field)) is None or isinstance(mark, Among):
            continue
        if isinstance(mark, Sentence):
            yield from (((field,), text, mark) for text in BRACES.findall(value))
        elif isinstance(value, dict):
            yield from (((field, key), text, mark) for key, text in value.items())
        else:
            yield (field,), value, mark


def links_in(part: BaseModel) -> Iterator[Link]:
    """Each key of another entry in a model's own fields."""
    for field, mark in marks(type(part)).items():
        if isinstance(mark, Among) and (keys := getattr(part, field)):
            yield from links(field, keys if isinstance(keys, list) else [keys], mark.section)


def listed(names: Any) -> Any:
    """One name may stand for a list of it."""
    return [names] if isinstance(names, str) else names


def _stored(value: Any) -> Any:
    if isinstance(value, str):
        if len(value) > core_limits.TEXT:
            raise ValueError(f"should be at most {core_limits.TEXT} characters")
        return one_line(value)
    if isinstance(value, (int, float)):
        if not abs(value) <= limits.NUMBER:
            raise ValueError(f"should be within {limits.NUMBER:,} of 0")
        return value
    if isinstance(value, list) and all(isinstance(tag, str) for tag in value):
        return list(map(_stored, value))
    raise ValueError("should be a number, text in quotes, true, false or a list of text")


Names = Annotated[Many[Name], BeforeValidator(listed, json_schema_input_type=str | list[str])]
Stored = Annotated[Any, AfterValidator(_stored)]
"""A number, text, yes or no, or tags. Dice and thirds are text, and the attribute's type tells."""
Values = dict[Name, Stored]
Stacking = Literal["add", "replace", "keep", "ask"]


def stored(value: Any) -> Any:
    """A formula's value as a row holds it."""
    if isinstance(value, frozenset):
        return sorted(value)
    if isinstance(value, Fraction):
        return float(value) if 1000 % value.denominator == 0 else str(value)
    return value if isinstance(value, int) else str(value)


def typed(values: Mapping[str, Any]) -> list[str]:
    """As KEY=VALUE, which commands read back."""
    return [f"{k}={', '.join(v) if isinstance(v, list) else shown(v)}" for k, v in values.items()]


def title_of(key: str) -> str:
    return heading(key.replace("-", " ")) if key.islower() else key
