"""Trading a link for a seat.

A link holds its key after the `#`, which a browser never sends, so no proxy can log it. The
page posts the key, and gets it back as a cookie that scripts cannot read. The key alone says
which campaign is meant, so a link outlasts moving the file.
"""

import json
from contextlib import suppress
from pathlib import Path

from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from stockpot.core.errors import Refusal
from stockpot.web import cookies, posts
from stockpot.web.links import same_key
from stockpot.web.routes.router import Router, go, html
from stockpot.web.routes.session import NotHost, admit, anyone, site_of
from stockpot.web.running import signed
from stockpot.web.served import ServedCampaign
from stockpot.web.site import Site

router = Router()


def _welcome(request: Request, base: str, **keys: str) -> Response:
    path = cookies.path_for(request, base)
    return cookies.give(request, go(f"{path}/"), path, **keys)


def welcome_host(request: Request, served: ServedCampaign | None) -> Response:
    """To a campaign as its game master, or else to the start page."""
    key = site_of(request).key
    if served is None:
        return _welcome(request, "", host=key)
    return _welcome(request, served.base, seat=served.links.gm_key(), host=key)


@router.get("/join", anyone)
def join_page(_: Site) -> Response:
    return html("join.html")


@router.post("/join", anyone)
def join(site: Site, form: FormData, request: Request) -> Response:
    key = site.redeem(given := posts.text(form, "key").rpartition("#")[2])
    if "table" in request.path_params or not same_key(key, site.key):
        return _welcome(request, admit(request, key, anywhere=True).served.base, seat=key)
    # A ticket is from starting Stockpot, which leads back to the campaign that is being played.
    if key != given and site.playing:
        with suppress(Refusal):
            return welcome_host(request, site.served_at(site.playing))
    return welcome_host(request, site.served())


@router.post("/running", anyone)
def running(site: Site, form: FormData) -> Response:
    """Answer a second start of Stockpot, whose browser then joins with the ticket."""
    words = posts.text(form, "nonce"), posts.text(form, "folder")
    proven = same_key(posts.text(form, "proof"), signed(site.key, "question", *words))
    if not (proven and site.library):
        raise NotHost
    listed = site.library.paths().keys()
    site.library.include(Path(json.loads(words[1])))
    if site.library.paths().keys() - listed:
        # Whoever starts it beside other campaigns has come for those.
        site.playing = None
    site.ticket(site.key, signed(site.key, "ticket", *words))
    return PlainTextResponse(signed(site.key, "answer", *words))
