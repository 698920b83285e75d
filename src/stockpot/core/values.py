"""The base of every model, and the bounded types that input is checked against."""

import unicodedata
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Annotated, Any, Self, TypeVar

from annotated_types import Ge, Le, MaxLen
from pydantic import BaseModel, ConfigDict, GetPydanticSchema, ValidationError
from pydantic_core import PydanticUndefined, core_schema

from stockpot.core import limits
from stockpot.core.errors import Refusal, UnfitError, explain
from stockpot.core.names import fold

T = TypeVar("T")
_FACTORIES: dict[type, Callable[[], Any]] = {list: lambda: [], dict: lambda: {}}  # noqa: PIE807
"""Not the types themselves, whose signatures pydantic is slow to inspect."""


class Value(BaseModel):
    """Immutable, closed to unknown keys, and built only when first used."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False, protected_namespaces=()
    )

    @classmethod
    def __pydantic_init_subclass__(cls, **_: Any) -> None:
        """Pydantic would deep-copy a default of `[]` or `{}`, which is most of reading a row."""
        for field in cls.__pydantic_fields__.values():
            if field.default in ([], {}):
                field.default_factory = _FACTORIES[type(field.default)]
                field.default = PydanticUndefined

    @classmethod
    def parse(cls, values: Mapping[str, Any], subject: str = "") -> Self:
        """Build it from what a person gave. A refusal begins with the `subject`, if any."""
        try:
            return cls.model_validate(values)
        except ValidationError as invalid:
            raise Refusal(subject and f"{subject}: ", explain(invalid)) from None

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed."""
        return self.model_copy(update=changes)


@lru_cache(maxsize=1 << 14)
def one_line(text: str) -> str:
    text = " ".join(text.split())
    if not text.isprintable() and any(map(_is_control, text)):
        raise UnfitError("must not hold control characters")
    return text


def _is_control(character: str) -> bool:
    reorders = unicodedata.bidirectional(character) in ("RLO", "LRO", "RLE", "LRE", "RLI", "LRI")
    return reorders or unicodedata.category(character) in ("Cc", "Cs")


@lru_cache(maxsize=1 << 14)
def _nameable(text: str) -> str:
    if not fold(text := one_line(text)):
        raise UnfitError("needs at least one letter or digit")
    return text


def _text(most: int, check: Callable[[str], str]) -> GetPydanticSchema:
    """A schema made directly, since pydantic would inspect a validator anew for each field."""
    return GetPydanticSchema(
        lambda *_: core_schema.no_info_after_validator_function(
            check, core_schema.str_schema(max_length=most)
        )
    )


Text = Annotated[str, _text(limits.TEXT, one_line)]
Name = Annotated[str, _text(limits.NAME, _nameable)]
Count = Annotated[int, Ge(0), Le(limits.NUMBER)]
Positive = Annotated[int, Ge(1), Le(limits.NUMBER)]
Signed = Annotated[int, Ge(-limits.NUMBER), Le(limits.NUMBER)]
Score = Annotated[int, Ge(0), Le(limits.SMALL)]
Small = Annotated[int, Ge(1), Le(limits.SMALL)]
Bonus = Annotated[int, Ge(-limits.SMALL), Le(limits.SMALL)]
Many = Annotated[list[T], MaxLen(limits.LIST)]
