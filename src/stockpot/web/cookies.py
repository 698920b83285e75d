"""How a browser holds its key.

A browser sends a cookie to every port of a computer, but only under the cookie's path. So each
seat's pages lie under a random path, `/s/…`, which no other server there can ask for. The server
never tells that path to a request that has no key.
"""

import re
from collections.abc import Iterator
from urllib.parse import urlsplit

from starlette.requests import Request
from starlette.responses import Response

from stockpot.web.links import new_key

_YEAR = 365 * 24 * 60 * 60
_LEGACY = re.compile(r"stockpot-(?:start-\d+|(?P<table>[0-9a-f]{8}))")
"""The cookies of Stockpot 0.1.0, whose paths anyone could guess."""


def table_path(request: Request) -> str:
    return f"/t/{table}" if (table := request.path_params.get("table")) else ""


def seat_path(request: Request) -> str:
    """What the address of the request's own pages starts with."""
    seat = request.path_params.get("seat")
    return f"{table_path(request)}/s/{seat}" if seat else table_path(request)


def key_of(request: Request) -> str:
    return request.cookies.get(f"stockpot-seat-{request.path_params.get('seat')}", "")


def host_key_of(request: Request) -> str:
    return request.cookies.get(f"stockpot-host-{request.path_params.get('seat')}", "")


def path_for(request: Request, base: str) -> str:
    """Where this browser's pages of the table at `base` are to be."""
    return f"{base}/s/{request.path_params.get('seat') or new_key()}"


def give(request: Request, response: Response, path: str, **keys: str) -> Response:
    """Let this browser in from now on, with a `seat` key, a `host` key or both.

    Its pages are under `path`, which `path_for` makes.
    """
    seat = path.rpartition("/")[2]
    for kind, key in keys.items():
        response.set_cookie(
            f"stockpot-{kind}-{seat}",
            key,
            max_age=_YEAR,
            path=path,
            secure=(request.headers.get("origin") or _public(request)).startswith("https:"),
            httponly=True,
            samesite="lax",
        )
    return response


def _public(request: Request) -> str:
    """The proxy's origin, if the request came by it. nginx's `$host` leaves the port out."""
    public: str = request.app.state.site.network.public or ""
    return public if urlsplit(public).hostname == request.url.hostname else ""


def legacy_keys(request: Request) -> list[str]:
    return [key for name, key in request.cookies.items() if _LEGACY.fullmatch(name)]


def expiries(request: Request) -> Iterator[str]:
    """A Set-Cookie header to end each cookie of 0.1.0 that came with the request."""
    for found in filter(None, map(_LEGACY.fullmatch, request.cookies)):
        for path in ("/", f"/t/{found['table']}") if found["table"] else ("/",):
            yield f"{found[0]}=; Max-Age=0; Path={path}"
