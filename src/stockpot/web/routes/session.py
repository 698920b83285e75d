"""Who is asking, at which table. Every route but the doors depends on one of these."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, HTTPException, Request, Response
from starlette.datastructures import FormData

from stockpot.core import limits
from stockpot.core.actor import Actor
from stockpot.core.errors import Forbidden, Refusal
from stockpot.web.context import Look
from stockpot.web.library import Library
from stockpot.web.links import holder, same_key
from stockpot.web.served import Snapshot, Table
from stockpot.web.site import House

SMALL_BODY = 256_000
LARGE_BODY = limits.FILE_BYTES * 4 // 3 + SMALL_BODY
"""Room for the largest file as base64."""
_YEAR = 365 * 24 * 60 * 60


class Stranger(Refusal):
    """No working link came with the request."""

    def __init__(self) -> None:
        super().__init__("This needs a working link. Ask your game master for yours.")


@dataclass(frozen=True)
class Visit:
    house: House
    table: Table
    moment: Snapshot
    key: str
    actor: Actor

    def look(self) -> Look:
        return Look(self.table, self.moment, self.actor, self.house.reach)

    def changed(self) -> None:
        self.house.audience(self.table).poke()


def house_of(request: Request) -> House:
    house: House = request.app.state.house
    return house


def cookie_name(house: House, table: Table | None) -> str:
    """Browsers share cookies between a computer's ports, so each server names its own."""
    return f"stockpot-{table.id}" if table else f"stockpot-start-{house.reach.port}"


def seat(request: Request, response: Response, table: Table | None, key: str) -> Response:
    """Let this browser in from now on: to a table, or else to the start page."""
    response.set_cookie(
        cookie_name(house_of(request), table),
        key,
        max_age=_YEAR,
        path=(table and table.base) or "/",
        secure=request.headers.get("origin", "").startswith("https:"),
        httponly=True,
        samesite="lax",
    )
    return response


def admit(request: Request, key: str | None = None) -> Visit:
    """With no key given, the browser's own. A missing table looks just like a wrong key."""
    house = house_of(request)
    if (table := house.table(request.path_params.get("table", ""))) is None:
        raise Stranger
    key = request.cookies.get(cookie_name(house, table), "") if key is None else key
    # Trouble with the file is told with its path, which only the game master needs.
    request.state.hosts = (known := holder(table.latest.seats, key)) and known.is_gm
    moment = table.now()
    if (actor := holder(moment.seats, key)) is None:
        raise Stranger
    request.state.visit = visit = Visit(house, table, moment, key, actor)
    return visit


def _by_cookie(request: Request) -> Visit:
    return admit(request)


def _by_header(request: Request) -> Visit:
    scheme, _, key = request.headers.get("authorization", "").partition(" ")
    return admit(request, key.strip() if scheme.lower() == "bearer" else "")


def _game_master(request: Request) -> Visit:
    if not (visit := admit(request)).actor.is_gm:
        raise Forbidden("Only the game master may do that.")
    return visit


def _owner(request: Request) -> Library:
    house = house_of(request)
    given = request.cookies.get(cookie_name(house, None), "")
    if house.library is None or not same_key(given, house.key):
        raise Stranger
    request.state.hosts = True
    return house.library


Seated = Annotated[Visit, Depends(_by_cookie)]
Calling = Annotated[Visit, Depends(_by_header)]
GameMaster = Annotated[Visit, Depends(_game_master)]
Owned = Annotated[Library, Depends(_owner)]


async def capped(request: Request, *, files: bool = False) -> bytes:
    """The body, given up on as soon as it is too long."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > (LARGE_BODY if files else SMALL_BODY):
            most = f"{limits.FILE_BYTES // 10**6} MB" if files else f"{SMALL_BODY // 1000} KB"
            raise HTTPException(413, f"That is over the limit of {most}.")
    return bytes(body)


async def posted(request: Request, *, files: bool = False) -> FormData:
    body = await capped(request, files=files)

    async def replay() -> dict[str, object]:
        return {"type": "http.request", "body": body}

    return await Request(request.scope, replay).form(max_files=4, max_part_size=LARGE_BODY)


def request_id(request: Request) -> str | None:
    given = request.headers.get("idempotency-key")
    if given and len(given) > limits.NAME:
        raise HTTPException(422, f"An Idempotency-Key has at most {limits.NAME} characters.")
    return given


def revision(given: str | None) -> int | None:
    if given and not (given.isascii() and given.isdigit() and len(given) < 19):
        raise HTTPException(422, "The revision to expect must be a whole number.")
    return int(given) if given else None
