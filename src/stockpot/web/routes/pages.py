"""The screens, their live streams, and the dialogs that open over them."""

from contextlib import suppress
from dataclasses import replace

from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response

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
from stockpot.web.routes.bodies import short_text, whole_number
from stockpot.web.routes.router import Router
from stockpot.web.routes.session import Session, seated
from stockpot.web.served import Missing, Snapshot

router = Router()

SCREENS = ("kitchen", "character", "party", "pantry", "recipes", "history", "rules", "more", "card")
GM_SCREENS = ("invite", "files")
LONGEST_WAIT_SECONDS = 60
Place = dict[str, int | str]


def _place(request: Request) -> Place:
    """What the address says of where a reader is.

    `n` is which character, or which page of history. `who` and `search` filter a list, and `at` is
    the origin that Invite's links start with.
    """
    query = request.query_params
    texts = {name: short_text(query.get(name, ""), name) for name in ("who", "search", "at")}
    given = {"n": whole_number(query.get("n"), "n", limits.STEPS)} | texts
    return {name: value for name, value in given.items() if value is not None and value != ""}


def _draw(
    session: Session, screen: str, place: Place, *, again: bool = False
) -> tuple[str, Regions]:
    """The whole screen, and its live regions. It is drawn `again` for a page that is open."""
    page = session.page(search=str(place.get("search", "")))
    given = {"screen": screen, "n": place.get("n"), "place": place, "again": again}
    return page.render(f"screens/{screen}.html", **given), page.regions


def _check(screen: str, actor: Actor) -> None:
    if screen not in SCREENS + GM_SCREENS:
        raise Missing("There is no such page.")
    if screen in GM_SCREENS and not actor.is_gm:
        raise Forbidden("That page is the game master's.")


@router.get("/", seated)
def first_screen(session: Session) -> Response:
    screen = "kitchen" if len(session.page().game.party) else "party"
    return RedirectResponse(screen, 303)


@router.get("/live/{screen}", seated)
async def live(session: Session, screen: str, request: Request) -> Response:
    """With `wait`, the stream ends at the next change, or after that many seconds."""
    _check(screen, session.actor)
    place, seen = _place(request), request.query_params.get("seen", "")
    wait = whole_number(request.query_params.get("wait"), "wait", LONGEST_WAIT_SECONDS)

    def draw(snapshot: Snapshot, actor: Actor) -> Regions:
        return _draw(replace(session, snapshot=snapshot, actor=actor), screen, place, again=True)[1]

    viewer = Viewer(session.key, (screen, session.is_host, *place.items()), draw)
    changes = session.site.broadcaster(session.served)
    return EventSourceResponse(
        changes.follow(viewer, seen) if wait is None else changes.once(viewer, seen, wait),
        # A comment would keep the line open too, but the page could not hear it.
        ping_message_factory=lambda: ServerSentEvent("{}", event="ping"),
        send_timeout=30,
    )


@router.get("/form/{address:path}", seated)
def form(session: Session, address: str, request: Request) -> Response:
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


@router.get("/dice/{address:path}", seated)
def dice(session: Session, address: str, request: Request) -> Response:
    kind, filled_in = session.served.command(address), request.query_params.multi_items()
    return PlainTextResponse(_dice(kind, filled_in, session.page().game))


@router.get("/ingredient", seated)
def ingredient(session: Session, request: Request) -> Response:
    page, name = session.page(), short_text(request.query_params.get("name", ""), "A name")
    return HTMLResponse(page.render("dialogs/ingredient.html", stock=find(page.game, name)))


@router.get("/{screen}", seated)
def screen_page(session: Session, screen: str, request: Request) -> Response:
    _check(screen, session.actor)
    return HTMLResponse(_draw(session, screen, _place(request))[0])
