"""Why Stockpot says no. A refusal always leaves the campaign as it was."""

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from stockpot.core.phrases import Invalid, Part, Phrase, joined


class Refusal(Exception):
    """A command that cannot be carried out: the cause, and then any `Fix`."""

    def __init__(self, *parts: Part) -> None:
        self.message: str = Phrase(*parts)

    def __str__(self) -> str:
        return self.message


class Forbidden(Refusal):
    """The actor may not give this command."""


class Stale(Refusal):
    """The campaign has changed since the actor last saw it."""


class FileTrouble(Refusal):
    """The campaign file cannot be read or written."""


_CAUSES = {
    "literal_error": "should be {expected}",
    "missing": "is required",
    "extra_forbidden": "is not a known field",
    "int_parsing": "should be a whole number",
    "int_from_float": "should be a whole number",
    "float_parsing": "should be a number",
    "bool_parsing": "should be true or false (or on or off)",
    "greater_than_equal": "should be {ge:,} or more",
    "less_than_equal": "should be {le:,} or less",
    "string_too_long": "should be at most {max_length:,} characters",
    "too_long": "should have at most {max_length:,} items",
}


def cause(error: ErrorDetails) -> str:
    """One of pydantic's complaints, without its jargon."""
    if words := _CAUSES.get(error["type"]):
        return words.format_map(error.get("ctx", {}))
    if error["type"] == "value_error":
        return str(error["ctx"]["error"]).rstrip(".")
    return error["msg"].removeprefix("Input ")


def explain(invalid: ValidationError) -> str:
    """The first few fields that failed validation, and why."""
    problems: list[Part] = []
    for error in invalid.errors()[:3]:
        field = " ".join(str(part)[:40] for part in error["loc"] if not isinstance(part, int))
        problem = Invalid(field, cause(error), is_predicate=error["type"] != "value_error")
        problems.append(problem if field else cause(error))
    return Phrase(joined("; ", problems), ".")
