"""The shape of a whole campaign as JSON.

A step holds only the rows as they were before it. What they became is in the next step to touch
them or else in `rows`, so history cannot contradict the present, even after an edit by hand.
"""

from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from stockpot.core import limits
from stockpot.core.values import Signed, Text, Value

FORMAT, VERSION = "stockpot-campaign", 2

Id = Annotated[int, Field(ge=0, le=limits.STEPS)]
Json = dict[str, Any]


def _is_time(text: str) -> str:
    datetime.fromisoformat(text)
    return text


class Before(Value):
    table: str
    id: Id
    row: Json | None
    """None where the step made the row."""


class ExportedStep(Value):
    number: Id
    time: Annotated[str, AfterValidator(_is_time)]
    actor: str
    command: str
    arguments: Json
    summary: str
    faces: list[Signed]
    undoable: Id
    redoable: Id
    request: str | None = None
    result: Json | None = None
    before: list[Before]


class Document(Value):
    format: Literal["stockpot-campaign"]
    version: Literal[1, 2]
    title: Text | None = None
    game: str
    seed: Annotated[int, Field(ge=-limits.SEED, le=limits.SEED)] | None
    next_id: Annotated[Id, Field(ge=1)]
    rows: dict[str, list[Json]]
    steps: list[ExportedStep]
    pot: Json | None = None
    """What the web table has put in the pot so far."""
