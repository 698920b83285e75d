"""A game's OpenAPI description, derived from its commands."""

from functools import cache
from typing import Any

from pydantic.json_schema import JsonSchemaMode, models_json_schema

from stockpot import games
from stockpot.campaign.kinds import HistoryCommand
from stockpot.campaign.registry import commands
from stockpot.core import limits
from stockpot.core.command import Change, Command
from stockpot.core.values import Value

REVISION = "Stockpot-Revision"
EXPECT = "Stockpot-Expect"
_ERRORS = {
    400: "The request is malformed, or its Host is not this server's.",
    401: "The key is missing or revoked.",
    403: "The key's holder may not do this.",
    409: "The rules refuse it, or the campaign has moved past the expected revision.",
    413: "The body is too large.",
    422: "The body or a header does not fit this description.",
    503: "The campaign file cannot be read or written.",
}


class Error(Value):
    """Why nothing was done, and the fix."""

    error: str


def _json(schema: Any) -> dict[str, Any]:
    return {"content": {"application/json": {"schema": schema}}}


def _header(name: str, description: str, **schema: Any) -> dict[str, Any]:
    return {"name": name, "in": "header", "description": description, "schema": schema}


def _operation(kind: type[Command], schemas: Any) -> dict[str, Any]:
    summary, *detail = kind.paragraphs()
    who = "Players may give it." if kind.players else "Only the game master may give it."
    headers = []
    if issubclass(kind, Change | HistoryCommand):
        repeat = "A repeat of this id returns the first result and changes nothing."
        headers.append(_header("Idempotency-Key", repeat, type="string", maxLength=limits.NAME))
    if kind.correction:
        stale = "Refuse unless the campaign is still at this revision."
        headers.append(_header(EXPECT, stale, type="integer", minimum=0, maximum=limits.STEPS))
    needs_body = any(field.is_required() for field in kind.model_fields.values())
    revision = {"description": "The number of the last step.", "schema": {"type": "integer"}}
    done = {"description": "Done.", "headers": {REVISION: revision}}
    errors = {str(code): {"$ref": f"#/components/responses/{code}"} for code in _ERRORS}
    return {
        "operationId": kind.path.replace(" ", "_"),
        "tags": kind.path.split()[:1],
        "summary": summary,
        "description": "\n\n".join([*detail, who]),
        "parameters": headers,
        "requestBody": _json(schemas[kind, "validation"]) | {"required": needs_body},
        "responses": {"200": done | _json(schemas[kind.result_type(), "serialization"]), **errors},
    }


@cache
def describe(slug: str) -> dict[str, Any]:
    from importlib.metadata import version

    game = games.load(slug)
    kinds = list(commands(game).values())
    results: list[type[Value]] = [Error, *dict.fromkeys(kind.result_type() for kind in kinds)]
    models: list[tuple[type[Value], JsonSchemaMode]] = [(kind, "validation") for kind in kinds]
    models += [(result, "serialization") for result in results]
    schemas, shared = models_json_schema(models, ref_template="#/components/schemas/{model}")
    for kind in kinds:
        name = schemas[kind, "validation"]["$ref"].rpartition("/")[2]
        example = f"Example: {kind.line(kind.example)}"
        shared["$defs"][name]["description"] = "\n\n".join([*kind.paragraphs(), example])
    error = _json(schemas[Error, "serialization"])
    key = {"type": "http", "scheme": "bearer", "description": "The part of a link after its #."}
    return {
        "openapi": "3.1.0",
        "info": {"title": f"Stockpot: {game.title}", "version": version("stockpot")},
        "security": [{"link": []}],
        "paths": {
            f"/api/{kind.path.replace(' ', '/')}": {"post": _operation(kind, schemas)}
            for kind in kinds
        },
        "components": {
            "schemas": shared["$defs"],
            "responses": {str(code): {"description": why} | error for code, why in _ERRORS.items()},
            "securitySchemes": {"link": key},
        },
    }
