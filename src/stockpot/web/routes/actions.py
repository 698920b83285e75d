"""What pages post: any command, a tap on the pot, and changes to links."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import PureWindowsPath
from urllib.parse import quote

from pydantic import ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from stockpot.campaign.kinds import HistoryCommand
from stockpot.core.command import Change, Command, Download, Outcome, Result, caution
from stockpot.core.commands.cooking import Cook
from stockpot.core.commands.plan import PlanMeal
from stockpot.core.errors import Stale
from stockpot.core.plans import Suggestion
from stockpot.core.rows import Detail
from stockpot.web import cookies, posts
from stockpot.web.context import PageContext
from stockpot.web.routes.bodies import posted, request_id
from stockpot.web.routes.router import Router
from stockpot.web.routes.session import Session, command_at, game_master, seated
from stockpot.web.served import Missing

router = Router()


def _answer(session: Session, command: Command, result: Result, form: FormData) -> Response:
    if isinstance(result, Download):
        name = quote(PureWindowsPath(result.name).name, safe="")
        disposition = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
        return Response(result.data, headers=disposition, media_type="application/octet-stream")
    own = f"results/{command.path.replace(' ', '-')}.html"
    done = isinstance(command, Change | HistoryCommand) and not command.is_dry_run
    html = session.page(type(command)).render(
        f"game/{own}", own, "results/any.html", result=result, done=done, brief="_brief" in form
    )
    return HTMLResponse(html)


def _said(session: Session, summary: str) -> Response:
    return HTMLResponse(session.page().render("results/said.html", result=Outcome(summary=summary)))


def _ask(
    page: PageContext, form: FormData, action: str, question: str, asked: str, **more: str
) -> Response:
    """A dialog that sends the same form again, with `_anyway`."""
    given = {"action": action, "question": question, "asked": asked, "sent": form.multi_items()}
    return HTMLResponse(page.render("dialogs/anyway.html", **given, **more))


@router.get("/counted/{id}", seated)
def counted(session: Session, id: str) -> Response:
    """What became of a request whose answer was lost. Nothing, if it never counted."""
    result = session.served.campaign.answer(id, session.actor)
    if id in session.served.pot.stored().taps:
        result = Outcome(summary="It changed the pot.")
    if result is None:
        return Response(status_code=204)
    return HTMLResponse(session.page().render("results/counted.html", result=result))


@router.post("/do/{address:path}", seated)
async def do(session: Session, address: str, request: Request) -> Response:
    (kind, files), campaign = command_at(request, session, address), session.served.campaign
    form = await posted(request, files=files)

    def work() -> Response:
        command, expect = posts.read(kind, form), posts.text(form, "_expect") or None
        if isinstance(command, PlanMeal):
            command = command.for_shared_pot()
        if "_anyway" not in form and (asked := caution(command, campaign.view(session.actor))):
            page = session.page(kind)
            return _ask(page, form, page.action(kind.path), f"{kind.title}?", asked)
        try:
            result = campaign.run(
                command, session.actor, request=request_id(request), expect=expect
            )
        except Stale as stale:
            # The page is live, so what has changed is named here and a second tap goes ahead.
            page = replace(session, snapshot=session.served.now()).page()
            html = page.render("results/stale.html", stale=stale)
            return HTMLResponse(html, 409)
        return _answer(session, command, result, form)

    return await run_in_threadpool(work)


@router.post("/pot/cook", seated)
def cook(session: Session, form: FormData, request: Request) -> Response:
    kind, _ = command_at(request, session, "cook")
    command, seal = posts.read(kind, form), posts.text(form, "seal")
    assert isinstance(command, Cook)
    result = session.served.pot.cook(seal, command, session.actor, request_id(request))
    return _answer(session, command, result, form)


def _suggestion(sent: str) -> Suggestion:
    try:
        return Suggestion.model_validate_json(sent)
    except ValidationError:
        raise Missing("That is not a suggestion.") from None


def _detail(form: FormData, value: str) -> Detail:
    who = posts.text(form, "who") or 0
    return Detail.parse({"key": posts.text(form, "key"), "who": who, "value": value})


@router.post("/pot", seated)
def tap(session: Session, form: FormData, request: Request) -> Response:
    """The button that was tapped names what to do, and its value says with what."""
    pot, actor, id = session.served.pot, session.actor, request_id(request)
    cook = posts.text(form, "cook") or None
    taps: dict[str, Callable[[str], None]] = {
        "add": lambda name: pot.add(name, actor, id),
        "remove": lambda name: pot.remove(name, id),
        "first": pot.put_first,
        "hand": pot.hand_to,
        "alongside": lambda wanted: pot.cook_alongside(alongside=wanted == "true"),
        "detail": lambda value: pot.say(_detail(form, value)),
        "empty": lambda _: pot.empty(id),
        "fill": lambda _: pot.fill(posts.texts(form, "fill"), cook, actor, id),
        "suggestion": lambda sent: pot.take_up(_suggestion(sent), actor, id),
        "next": lambda _: pot.take_next(actor, id),
    }
    if (action := next((action for action in taps if action in form), None)) is None:
        raise Missing("That does nothing to the pot.")
    taps[action](posts.text(form, action))
    return Response(status_code=204)


@router.post("/links/renew", game_master)
def renew(session: Session, form: FormData, request: Request) -> Response:
    links, key = session.served.links, posts.text(form, "link")
    if "_anyway" not in form and (seat := session.snapshot.seats.get(key)):
        page, question = session.page(), f"Revoke the link of {seat.name}?"
        asked = "Every phone that uses it is shut out until it has the new one. Undo cannot help."
        return _ask(page, form, f"{page.base}/links/renew", question, asked, answer="Revoke")
    (actor,) = links.renew(key)
    said = _said(session, f"{actor.name} has a new link. The old one no longer works.")
    return cookies.give(request, said, cookies.seat_path(request), seat=links.gm_key())


@router.post("/links/assign", game_master)
def assign(session: Session, form: FormData) -> Response:
    link, plays = posts.text(form, "link"), posts.texts(form, "plays")
    return _said(session, session.served.links.assign(link, plays))
