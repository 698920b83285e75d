"""The screens, their live streams, and the sheets that open over them."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from sse_starlette import EventSourceResponse, ServerSentEvent

from stockpot.core import limits
from stockpot.core.actor import Actor
from stockpot.core.errors import Forbidden
from stockpot.core.pot import find
from stockpot.web import forms
from stockpot.web.context import Look
from stockpot.web.live import Regions, Viewer
from stockpot.web.routes.session import Seated
from stockpot.web.served import Missing, Snapshot

router = APIRouter()

SCREENS = ("kitchen", "character", "party", "pantry", "recipes", "history", "rules", "more", "card")
GM_SCREENS = ("invite", "files")
Number = Annotated[int | None, Query(ge=0, le=limits.STEPS)]
"""Which character, or which page of history."""


def _check(screen: str, actor: Actor) -> None:
    if screen not in SCREENS + GM_SCREENS:
        raise Missing("There is no such page.")
    if screen in GM_SCREENS and not actor.is_gm:
        raise Forbidden("That page is the game master's.")


def _draw(look: Look, screen: str, n: int | None) -> str:
    return look.render(f"screens/{screen}.html", screen=screen, n=n)


@router.get("/")
def first_screen(visit: Seated) -> Response:
    screen = "kitchen" if len(visit.look().game.party) else "party"
    return RedirectResponse(f"{visit.table.base}/{screen}", 303)


@router.get("/live/{screen}")
async def live(visit: Seated, screen: str, n: Number = None, seen: str = "") -> Response:
    _check(screen, visit.actor)

    def draw(moment: Snapshot, actor: Actor) -> Regions:
        _draw(look := Look(visit.table, moment, actor, visit.house.reach), screen, n)
        return look.regions

    return EventSourceResponse(
        visit.house.audience(visit.table).follow(Viewer(visit.key, (screen, n), draw), seen),
        # A comment would keep the line open too, but the page could not hear it.
        ping_message_factory=lambda: ServerSentEvent("{}", event="ping"),
        send_timeout=30,
    )


@router.get("/form/{address:path}")
def form(visit: Seated, address: str, request: Request) -> Response:
    look, kind, query = visit.look(), visit.table.command(address), request.query_params
    if not look.may(kind.path):
        raise Forbidden(f"Only the game master may use `{kind.path}`.")
    fixed = {name: query.getlist(name) for name in query if not name.endswith("_")}
    filled = {name[:-1]: query.getlist(name) for name in query if name.endswith("_")}
    subject = kind.field_for("subject")
    name = subject and query.get(subject.name)
    current = kind.current(look.game, name) if name else {}
    was = {field: forms.strings(value) for field, value in current.items() if field not in fixed}
    was |= {
        f.param.name: list(f.values)
        for f in forms.fields(kind, look.game, {}, was)
        if f.param.name in was
    }
    fields = forms.fields(kind, look.game, fixed, was | filled)
    action = look.action(kind.path)
    return HTMLResponse(
        look.render("sheets/form.html", kind=kind, fields=fields, was=was, action=action)
    )


@router.get("/ingredient")
def ingredient(visit: Seated, name: Annotated[str, Query(max_length=limits.NAME)]) -> Response:
    look = visit.look()
    return HTMLResponse(look.render("sheets/ingredient.html", stock=find(look.game, name)))


@router.get("/{screen}")
def page(visit: Seated, screen: str, n: Number = None) -> Response:
    _check(screen, visit.actor)
    return HTMLResponse(_draw(visit.look(), screen, n))
