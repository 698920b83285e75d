"""The Discord bot's page, for whoever holds the start page's key."""

from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import Response

from stockpot.web import posts
from stockpot.web.bot import Bot
from stockpot.web.routes.router import Router, go, html
from stockpot.web.routes.session import host
from stockpot.web.served import Missing, campaign_id, campaign_in
from stockpot.web.site import Site

router = Router()


class Offered(NamedTuple):
    title: str
    path: Path


def _bot(site: Site) -> Bot:
    if site.bot is None:
        raise Missing("This table has no Discord bot.")
    return site.bot


def _offered(site: Site) -> dict[str, Offered]:
    """The page's own campaigns, by id."""
    if served := site.served():
        return {served.id: Offered(served.campaign.title, served.campaign.path)}
    listed = site.library.listing() if site.library else []
    return {each.id: Offered(each.title, each.path) for each in listed if not each.trouble}


def _drawn(template: str, site: Site) -> Response:
    bot = _bot(site)

    def played() -> dict[int, tuple[str, str]]:
        return {server: (campaign_id(file), file.name) for server, file in bot.campaigns().items()}

    # The stamp is taken first, so that a change meanwhile has the page drawn again.
    context = {"stamp": _stamp(bot), "bot": bot, "state": bot.state, "played": played}
    return html(template, offered=lambda: _offered(site), **context)


def _stamp(bot: Bot) -> str:
    """Differs whenever the page would."""
    played = bot.campaigns() if bot.state.identity else None
    return sha256(repr((bot.state, bot.token_is_in, played)).encode()).hexdigest()[:12]


@router.get("/discord", host)
def page(site: Site) -> Response:
    return _drawn("discord.html", site)


@router.get("/discord/state", host)
def state(site: Site, request: Request) -> Response:
    if request.query_params.get("seen") == _stamp(_bot(site)):
        return Response(status_code=204)
    return _drawn("discord-state.html", site)


@router.post("/discord/token", host)
def set_token(site: Site, form: FormData) -> Response:
    _bot(site).set_token(posts.text(form, "token"))
    return go("discord")


@router.post("/discord/start", host)
def start(site: Site) -> Response:
    _bot(site).start()
    return go("discord")


@router.post("/discord/stop", host)
def stop(site: Site) -> Response:
    _bot(site).stop()
    return go("discord")


@router.post("/discord/play/{server:int}", host)
def play(site: Site, server: int, form: FormData) -> Response:
    chosen = posts.text(form, "campaign")
    _bot(site).play(server, campaign_in(_offered(site), chosen).path if chosen else None)
    return go("discord")
