"""The start page. Whoever holds its key may open any campaign as its game master."""

from collections.abc import Callable
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse

from stockpot import games
from stockpot.campaign.registry import commands
from stockpot.core.commands.settings import rules_of
from stockpot.core.errors import Refusal
from stockpot.web import forms, posts
from stockpot.web.render import render
from stockpot.web.routes.join import welcome
from stockpot.web.routes.session import Owned, site_of, posted
from stockpot.web.served import Missing

router = APIRouter()


async def _enter(request: Request, campaign: Callable[[], Path | None]) -> Response:
    def work() -> Response:
        path = campaign()
        if not path or not (served := site_of(request).served_at(path)):
            raise Missing("That campaign is no longer there.")
        return welcome(request, served, served.links.gm_key())

    return await run_in_threadpool(work)


@router.get("/")
def start(library: Owned) -> Response:
    return HTMLResponse(render(None, "start.html", library=library))


@router.get("/start/new/{rules}")
def new_form(_: Owned, rules: str) -> Response:
    game = games.load(rules)
    switches = [rule for rule in rules_of(game.new()) if rule.value is False]
    return HTMLResponse(render(game, "dialogs/new.html", game=game, switches=switches))


@router.post("/start/new/{rules}")
async def new(library: Owned, rules: str, request: Request) -> Response:
    form = await posted(request)
    name, house_rules = posts.text(form, "name"), posts.texts(form, "house_rules")
    return await _enter(request, lambda: library.create(name, rules, house_rules))


@router.post("/start/demo/{rules}")
async def demo(library: Owned, rules: str, request: Request) -> Response:
    return await _enter(request, lambda: library.demo(rules))


@router.post("/start/open/{id}")
async def reopen(library: Owned, id: str, request: Request) -> Response:
    return await _enter(request, lambda: library.paths().get(id))


@router.post("/start/upload")
async def upload(library: Owned, request: Request) -> Response:
    if (file := posts.upload(await posted(request, files=True), "file")) is None:
        raise Refusal("Choose a campaign file, or a campaign's JSON.")
    return await _enter(request, lambda: library.adopt(file))


@router.get("/start/calc/{rules}")
def calc_form(_: Owned, rules: str) -> Response:
    game = games.load(rules)
    kind = commands(game)["calc"]
    fields, action = forms.fields(kind, game.new(), {}, {}), f"/start/calc/{game.slug}"
    page = render(game, "dialogs/form.html", kind=kind, fields=fields, was={}, action=action)
    return HTMLResponse(page)


@router.post("/start/calc/{rules}")
async def calc(_: Owned, rules: str, request: Request) -> Response:
    game = games.load(rules)
    command = posts.read(commands(game)["calc"], await posted(request))
    result = await run_in_threadpool(game.answer, command)
    page = render(game, "results/any.html", result=result, done=False, brief=False)
    return HTMLResponse(page)
