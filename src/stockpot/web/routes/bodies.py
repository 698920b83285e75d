"""Reading what a request brings, within limits."""

from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.requests import Request

from stockpot.core import limits

SMALL_BODY = 256_000
LARGE_BODY = limits.FILE_BYTES * 4 // 3 + SMALL_BODY
"""Room for the largest file as base64."""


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


def short_text(given: str, what: str) -> str:
    if len(given) > limits.NAME:
        raise HTTPException(422, f"{what} has at most {limits.NAME} characters.")
    return given


def whole_number(given: str | None, what: str, most: int = 10**18) -> int | None:
    if not given:
        return None
    if not (given.isascii() and given.isdigit() and len(given) < 19 and int(given) <= most):
        raise HTTPException(422, f"{what} must be a whole number, and not too large.")
    return int(given)


def request_id(request: Request) -> str | None:
    return short_text(request.headers.get("idempotency-key", ""), "An Idempotency-Key") or None
