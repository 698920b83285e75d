"""Every command as JSON: post its fields to `/api/` and its words."""

import json
from contextlib import suppress

from pydantic import ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from stockpot.campaign.kinds import HistoryCommand
from stockpot.core.command import Change, Command
from stockpot.core.errors import explain
from stockpot.web.openapi import EXPECT, REVISION, describe
from stockpot.web.routes.bodies import capped, request_id, whole_number
from stockpot.web.routes.router import Router
from stockpot.web.routes.session import Session, bearer, command_at

router = Router()
_BEYOND_THE_SCHEMA = {"value_error", "bytes_invalid_encoding"}


def _number(text: str) -> float:
    return int(number) if (number := float(text)).is_integer() else number


def _command(kind: type[Command], body: bytes) -> Command:
    """A body that fits the schema but not the rules, such as a blank name, is a plain refusal."""
    # To JSON Schema, and to languages with one kind of number, 5.0 is an integer.
    with suppress(ValueError, RecursionError):
        body = json.dumps(json.loads(body, parse_float=_number)).encode()
    try:
        return kind.model_validate_json(body or b"{}", strict=True)
    except ValidationError as invalid:
        fits = {error["type"] for error in invalid.errors()} <= _BEYOND_THE_SCHEMA
        raise HTTPException(409 if fits else 422, explain(invalid)) from None


@router.get("/api/openapi.json", bearer)
def description(session: Session) -> Response:
    served = session.served
    return JSONResponse(
        describe(served.campaign.game_type.slug) | {"servers": [{"url": served.base or "/"}]}
    )


@router.post("/api/{address:path}", bearer)
async def call(session: Session, address: str, request: Request) -> Response:
    (kind, files), campaign = command_at(request, session, address), session.served.campaign
    body = await capped(request, files=files)
    id = request_id(request)
    expect = whole_number(request.headers.get(EXPECT), "The revision to expect")

    def work() -> Response:
        command, before = _command(kind, body), campaign.revision
        answer = campaign.run(command, session.actor, request=id, expect=expect).model_dump_json()
        # Never a revision that someone else made meanwhile, which the caller has not seen.
        seen = min(before + isinstance(command, Change | HistoryCommand), campaign.revision)
        return Response(answer, headers={REVISION: str(seen)}, media_type="application/json")

    return await run_in_threadpool(work)
