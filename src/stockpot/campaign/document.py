"""The shape of a whole campaign as JSON.

A step holds only the rows as they were before it. What they became is in the next step to touch
them or else in `rows`, so history cannot contradict the present, even after an edit by hand.

Steps are nearly all of the file. They are read by msgspec, which can leave a row as text.
"""

from typing import Annotated, Any, Literal

from msgspec import Meta, Raw, Struct
from pydantic import Field, PlainValidator
from pydantic_core import to_json

from stockpot.core import limits
from stockpot.core.values import Text, Value

FORMAT, VERSION = "stockpot-campaign", 2


def _as_text(value: object) -> str:
    if not isinstance(value, dict):
        raise ValueError("should be a JSON object")
    return to_json(value).decode()


ObjectText = Annotated[str, PlainValidator(_as_text)]
"""An object of the document, held as the text that a campaign file would store."""
_Id = Annotated[int, Meta(ge=0, le=limits.STEPS)]


class Before(Struct, forbid_unknown_fields=True):
    table: str
    id: _Id
    row: Raw
    """Null where the step made the row."""


class ExportedStep(Struct, forbid_unknown_fields=True):
    number: _Id
    time: str
    actor: str
    command: str
    arguments: dict[str, Any]
    summary: str
    faces: list[int]
    undoable: _Id
    redoable: _Id
    before: list[Before]
    request: str | None = None
    result: Raw = Raw(b"null")


class Head(Value):
    title: Text | None = None
    game: str
    seed: Annotated[int, Field(ge=-limits.SEED, le=limits.SEED)] | None
    next_id: Annotated[int, Field(ge=1, le=limits.STEPS)]


class Document(Head):
    format: Literal["stockpot-campaign"]
    version: Literal[1, 2]
    rows: dict[str, list[ObjectText]]
    steps: list[Any]
    """Each is the text of an `ExportedStep`, and is read when its turn comes."""
    pot: ObjectText | None = None
    """What the web table has put in the pot so far."""
