"""The screens, their live streams, and the dialogs that open over them."""

from contextlib import suppress
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import HTMLResponse, PlainTextResponse, RedirectResponse
from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.datastructures import FormData

from stockpot.core import limits
from stockpot.core.actor import Actor
from stockpot.core.command import Change, Command
from stockpot.core.errors import Forbidden, Refusal
from stockpot.core.fields import params
from stockpot.core.game import AnyGame
from stockpot.core.needed_dice import what_to_roll
from stockpot.core.phrases import Cmd
from stockpot.core.pot import find
from stockpot.web import forms, posts
from stockpot.web.live import Regions, Viewer
from stockpot.web.routes.session import Seated
from stockpot.web.served import Missing, Snapshot

router = APIRouter()

SCREENS = ("kitchen", "character", "party", "pantry", "recipes", "history", "rules", "more", "card")
GM_SCREENS = ("invite", "files")
Number = Annotated[int | None, Query(ge=0, le=limits.STEPS)]
"""Which character, or which page of history."""
Wait = Annotated[int | None, Query(ge=0, le=60)]
"""For a stream that ends at the next change: how many seconds to wait for one."""


def _place(
    n: Number = None,
    who: Annotated[str, Query(max_length=limits.NAME)] = "",
    search: Annotated[str, Query(max_length=limits.NAME)] = "",
    at: Annotated[str, Query(max_length=limits.NAME)] = "",
) -> dict[str, int | str]:
    """What the address says of where a reader is. `who` and `search` filter history.

    `at` is the origin that Invite's links start with.
    """
    given = {"n": n, "who": who, "search": search, "at": at}
    return {name: value for name, value in given.items() if value is not None and value != ""}


Place = Annotated[dict[str, int | str], Depends(_place)]


def _check(screen: str, actor: Actor) -> None:
    if screen not in SCREENS + GM_SCREENS:
        raise Missing("There is no such page.")
    if screen in GM_SCREENS and not actor.is_gm:
        raise Forbidden("That page is the game master's.")


@router.get("/")
def first_screen(session: Seated) -> Response:
    screen = "kitchen" if len(session.page().game.party) else "party"
    return RedirectResponse(screen, 303)


@router.get("/live/{screen}")
async def live(
    session: Seated, screen: str, place: Place, seen: str = "", wait: Wait = None
) -> Response:
    _check(screen, session.actor)

    def draw(snapshot: Snapshot, actor: Actor) -> Regions:
        page = replace(session, snapshot=snapshot, actor=actor).page()
        page.render(f"screens/{screen}.html", screen=screen, n=place.get("n"), place=place)
        return page.regions

    viewer = Viewer(session.key, (screen, session.is_host, *place.items()), draw)
    changes = session.site.broadcaster(session.served)
    return EventSourceResponse(
        changes.follow(viewer, seen) if wait is None else changes.once(viewer, seen, wait),
        # A comment would keep the line open too, but the page could not hear it.
        ping_message_factory=lambda: ServerSentEvent("{}", event="ping"),
        send_timeout=30,
    )


@router.get("/form/{address:path}")
def form(session: Seated, address: str, request: Request) -> Response:
    kind, query = session.served.command(address), request.query_params
    page = session.page(kind)
    if not page.may(kind.path):
        raise Forbidden("Only the game master may use ", Cmd(kind.path), ".")
    fixed = {name: query.getlist(name) for name in query if not name.endswith("_")}
    filled = {name[:-1]: query.getlist(name) for name in query if name.endswith("_")}
    built = forms.build(kind, page.game, fixed, filled)
    template = "dialogs/subject.html" if built.choosing else "dialogs/form.html"
    filled_in = [(f.param.name, value) for f in built.fields for value in f.values]
    dice = _dice(kind, filled_in, page.game)
    return HTMLResponse(page.render(template, form=built, action=page.action(kind.path), dice=dice))


def _dice(kind: type[Command], filled_in: list[tuple[str, str]], view: AnyGame) -> str:
    """Which dice a form needs as it stands, once it says enough to tell."""
    if kind.field_for("dice"):
        rolled = {param.name for param in params(kind) if param.ask.role in ("dice", "total")}
        with suppress(Refusal):
            command = posts.read(kind, FormData([f for f in filled_in if f[0] not in rolled]))
            if isinstance(command, Change) and not command.is_slow:
                return what_to_roll(command, view)
    return ""


@router.get("/dice/{address:path}")
def dice(session: Seated, address: str, request: Request) -> Response:
    kind, filled_in = session.served.command(address), request.query_params.multi_items()
    return PlainTextResponse(_dice(kind, filled_in, session.page().game))


@router.get("/ingredient")
def ingredient(session: Seated, name: Annotated[str, Query(max_length=limits.NAME)]) -> Response:
    page = session.page()
    return HTMLResponse(page.render("dialogs/ingredient.html", stock=find(page.game, name)))


@router.get("/{screen}")
def screen_page(session: Seated, screen: str, place: Place) -> Response:
    _check(screen, session.actor)
    return HTMLResponse(
        session.page().render(
            f"screens/{screen}.html", screen=screen, n=place.get("n"), place=place
        )
    )
