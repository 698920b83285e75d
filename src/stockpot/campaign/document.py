"""The shape of a whole campaign as JSON.

A step holds only the rows as they were before it. What they became is in the next step to touch
them or else in `rows`, so history cannot contradict the present, even after an edit by hand.
"""

from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, PlainValidator
from pydantic_core import to_json

from stockpot.core import limits
from stockpot.core.values import Signed, Text, Value

FORMAT, VERSION = "stockpot-campaign", 2


def _is_time(text: str) -> str:
    datetime.fromisoformat(text)
    return text


def _as_text(value: object) -> str:
    if not isinstance(value, dict):
        raise ValueError("should be a JSON object")
    return to_json(value).decode()


Id = Annotated[int, Field(ge=0, le=limits.STEPS)]
Time = Annotated[str, AfterValidator(_is_time)]
ObjectText = Annotated[str, PlainValidator(_as_text)]
"""An object of the document, held as the text that a campaign file would store."""


class Before(Value):
    table: str
    id: Id
    row: ObjectText | None
    """None where the step made the row."""


class ExportedStep(Value):
    number: Id
    time: Time
    actor: str
    command: str
    arguments: ObjectText
    summary: str
    faces: list[Signed]
    undoable: Id
    redoable: Id
    request: str | None = None
    result: ObjectText | None = None
    before: list[Before]


class Head(Value):
    title: Text | None = None
    game: str
    seed: Annotated[int, Field(ge=-limits.SEED, le=limits.SEED)] | None
    next_id: Annotated[Id, Field(ge=1)]


class Document(Head):
    format: Literal["stockpot-campaign"]
    version: Literal[1, 2]
    rows: dict[str, list[ObjectText]]
    steps: list[Any]
    """Each is an `ExportedStep`, and is validated when its turn comes."""
    pot: ObjectText | None = None
    """What the web table has put in the pot so far."""
