"""Who is asking, and about which campaign. Every route is guarded by one of these functions."""

from contextlib import suppress
from dataclasses import dataclass

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from stockpot.core.actor import Actor
from stockpot.core.command import Command
from stockpot.core.errors import Forbidden, Refusal
from stockpot.web import cookies
from stockpot.web.context import PageContext
from stockpot.web.library import Library
from stockpot.web.links import holder, same_key
from stockpot.web.served import ServedCampaign, Snapshot
from stockpot.web.site import Site
from stockpot.web.wording import Reader


class Stranger(Refusal):
    """No working link came with the request."""

    advice = "This needs a working link. Ask your game master for yours."

    def __init__(self) -> None:
        super().__init__(self.advice)


class NotHost(Stranger):
    """The start page's key did not come with the request."""

    advice = (
        "This is for whoever runs Stockpot, and needs a link that is new each time it starts. "
        "It is in the window where Stockpot is running. Players use their own links."
    )


@dataclass(frozen=True)
class Session:
    """One request's actor, and the campaign as it stood when the request came."""

    site: Site
    served: ServedCampaign
    snapshot: Snapshot
    key: str
    actor: Actor
    is_host: bool

    def page(self, given: type[Command] | None = None, search: str = "") -> PageContext:
        reader = Reader(self.served.campaign.game_type, self.actor, given)
        return PageContext(self.served, self.snapshot, reader, self.site, self.is_host, search)


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


def is_host(request: Request) -> bool:
    """Whether the request holds the start page's key. Behind a proxy, no address could tell."""
    return same_key(cookies.host_key_of(request), site_of(request).key)


def admit(request: Request, key: str, *, anywhere: bool = False) -> Session:
    """The session of a key. A missing campaign looks like a wrong key."""
    site, table = site_of(request), request.path_params.get("table", "")
    if (served := site.served_for(key, table, anywhere=anywhere)) is None:
        raise Stranger
    # Trouble with the file is told with its path, which only the game master needs.
    known = served.latest and holder(served.latest.seats, key)
    request.state.is_gm = known and known.is_gm
    request.state.campaign = served.campaign
    snapshot = served.now()
    if (actor := holder(snapshot.seats, key)) is None:
        raise Stranger
    request.state.reader = Reader(served.campaign.game_type, actor)
    if request.client:
        site.lan.note_arrival(key, request.client.host, request.scope["server"][0])
    return Session(site, served, snapshot, key, actor, actor.is_gm and is_host(request))


def command_at(request: Request, session: Session, address: str) -> tuple[type[Command], bool]:
    """The command, and whether it may bring files. A refusal will call its fields by label."""
    kind = session.served.command(address)
    request.state.reader = (page := session.page(kind)).reader
    return kind, kind.takes_files() and page.may(kind.path)


def anyone(request: Request) -> Site:
    return site_of(request)


def seated(request: Request) -> Session:
    """A browser that has joined, by its cookie."""
    if request.method == "GET" and "seat" not in request.path_params:
        _trade_in(request)
    return admit(request, cookies.key_of(request))


def _trade_in(request: Request) -> None:
    """Send a browser with a working cookie of 0.1.0 on to the same page, with a new one."""
    for key in cookies.legacy_keys(request):
        with suppress(Stranger):
            path = cookies.path_for(request, admit(request, key).served.base)
            cookie = cookies.give(request, Response(), path, seat=key).headers["set-cookie"]
            page = request.url.path.removeprefix(cookies.table_path(request))
            location = f"{path}{page}?{request.url.query}".removesuffix("?")
            raise HTTPException(303, headers={"Set-Cookie": cookie, "Location": location})


def bearer(request: Request) -> Session:
    """A program, by the key in its Authorization header."""
    scheme, _, key = request.headers.get("authorization", "").partition(" ")
    return admit(request, key.strip() if scheme.lower() == "bearer" else "")


def game_master(request: Request) -> Session:
    if not (session := seated(request)).actor.is_gm:
        raise Forbidden("Only the game master may do that.")
    return session


def host(request: Request) -> Site:
    """Whoever holds the start page's key. A game master's link is not enough."""
    if not is_host(request):
        raise NotHost
    return site_of(request)


def librarian(request: Request) -> Library:
    """The host, of a server that has a start page."""
    if (library := host(request).library) is None:
        raise NotHost
    return library
