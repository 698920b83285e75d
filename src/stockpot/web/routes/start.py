"""The start page. Whoever holds its key may open any campaign as its game master."""

from collections.abc import Callable
from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import Response

from stockpot import games
from stockpot.campaign.campaign import Campaign
from stockpot.campaign.commands.title import SetTitle
from stockpot.campaign.registry import commands
from stockpot.core.command import Command
from stockpot.core.errors import Refusal
from stockpot.core.manifest import Manifest
from stockpot.web import forms, posts
from stockpot.web.library import Library
from stockpot.web.routes.bodies import posted, request_id
from stockpot.web.routes.join import welcome_host
from stockpot.web.routes.router import Router, go, html
from stockpot.web.routes.session import librarian, site_of
from stockpot.web.served import Missing, campaign_in
from stockpot.web.wording import Reader

router = Router()


def _enter(request: Request, path: Path) -> Response:
    site = site_of(request)
    welcome, site.playing = welcome_host(request, site.served_at(path)), path
    return welcome


def _make(request: Request, make: Callable[[], Path]) -> Response:
    return _enter(request, site_of(request).made_once(request_id(request), make))


@router.get("/", librarian)
def start(library: Library, request: Request) -> Response:
    site_of(request).playing = None
    return html("start.html", library=library, commands=commands)


@router.get("/start/new/{rules}", librarian)
def new_form(_: Library, rules: str) -> Response:
    from stockpot.core.commands.settings import rules_of

    game = games.load(rules)
    switches = [rule for rule in rules_of(game.new()) if rule.value is False]
    return html("dialogs/new.html", Reader(game), game=game, switches=switches)


@router.post("/start/new/{rules}", librarian)
def new(library: Library, rules: str, form: FormData, request: Request) -> Response:
    name, house_rules = posts.text(form, "name"), posts.texts(form, "house_rules")
    return _make(request, lambda: library.create(name, rules, house_rules))


@router.post("/start/demo/{rules}", librarian)
def demo(library: Library, rules: str, request: Request) -> Response:
    return _make(request, lambda: library.demo(rules))


@router.post("/start/open/{id}", librarian)
def reopen(library: Library, id: str, request: Request) -> Response:
    return _enter(request, campaign_in(library.paths(), id))


@router.get("/start/rename/{id}", librarian)
def rename_form(library: Library, id: str) -> Response:
    with Campaign.open(campaign_in(library.paths(), id)) as campaign:
        return html("dialogs/rename.html", id=id, name=campaign.title)


@router.post("/start/rename/{id}", librarian)
def rename(library: Library, id: str, form: FormData) -> Response:
    with Campaign.open(campaign_in(library.paths(), id)) as campaign:
        campaign.run(SetTitle.parse({"name": posts.text(form, "name")}))
    return go("./")


@router.post("/start/put-away/{id}", librarian)
def put_away(library: Library, id: str) -> Response:
    library.put_away(campaign_in(library.paths(), id))
    return go("./")


@router.post("/start/bring-back/{id}", librarian)
def bring_back(library: Library, id: str) -> Response:
    library.bring_back(campaign_in(library.paths(), id))
    return go("./")


@router.post("/start/upload", librarian)
async def upload(library: Library, request: Request) -> Response:
    if (file := posts.upload(await posted(request, files=True), "file")) is None:
        raise Refusal("Choose a campaign file, or a campaign's JSON.")
    return await run_in_threadpool(_make, request, lambda: library.adopt(file))


@router.get("/start/system", librarian)
def system_form(_: Library) -> Response:
    return html("dialogs/system.html")


@router.post("/start/system", librarian)
async def system(library: Library, request: Request) -> Response:
    form = await posted(request, files=True)
    return await run_in_threadpool(_try_or_create, library, request, form)


def _try_or_create(library: Library, request: Request, form: FormData) -> Response:
    game = games.GAMES[games.FROM_FILE]
    request.state.reader = reader = Reader(game)
    if (file := posts.upload(form, "file")) is None:
        raise Refusal("Choose a system file, or paste its contents.")
    result = game.answer(commands(game)["system check"].parse({"file": file}))
    if posts.text(form, "trial"):
        return html("results/any.html", reader, result=result, done=False, brief=False)
    name = posts.text(form, "name")
    return _make(request, lambda: library.create(name, game.slug, [], file))


def _calc(request: Request, game: Manifest) -> tuple[type[Command], Reader]:
    if (kind := commands(game).get("calc")) is None:
        raise Missing(f"{game.title} has no such command.")
    request.state.reader = reader = Reader(game, given=kind)
    return kind, reader


@router.get("/start/calc/{rules}", librarian)
def calc_form(_: Library, rules: str, request: Request) -> Response:
    kind, reader = _calc(request, game := games.load(rules))
    form, action = forms.build(kind, game.new(), {}, {}), f"start/calc/{game.slug}"
    return html("dialogs/form.html", reader, form=form, action=action)


@router.post("/start/calc/{rules}", librarian)
def calc(_: Library, rules: str, form: FormData, request: Request) -> Response:
    kind, reader = _calc(request, game := games.load(rules))
    result = game.answer(posts.read(kind, form))
    return html("results/any.html", reader, result=result, done=False, brief=False)
