"""The Hosting page, for whoever holds the start page's key."""

from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from stockpot.web import cookies, posts
from stockpot.web.network import origin_of
from stockpot.web.routes.backups import listing
from stockpot.web.routes.router import Router, html
from stockpot.web.routes.session import anyone, host, is_host
from stockpot.web.site import Site

router = Router()


@router.get("/host", host)
def host_page(site: Site) -> Response:
    return html("host.html", site=site, campaigns=listing(site))


@router.get("/campaigns", anyone)
def to_start_page(site: Site, request: Request) -> Response:
    """A host who was led straight to a campaign has no cookie for the start page yet."""
    if not is_host(request):
        return RedirectResponse("/", 303)
    path = cookies.path_for(request, "")
    return cookies.give(request, RedirectResponse(f"{path}/", 303), path, host=site.key)


@router.post("/host/phones", host)
async def phones(site: Site, form: FormData) -> Response:
    await site.lan.switch(on=posts.text(form, "on") == "true")
    return Response(status_code=204)


@router.post("/host/public", host)
def public_address(site: Site, form: FormData) -> Response:
    typed = posts.text(form, "url").strip()
    site.network.public = (
        origin_of(typed if "//" in typed else f"https://{typed}") if typed else None
    )
    site.redraw()
    return Response(status_code=204)


@router.post("/host/quit", host)
def quit_stockpot(site: Site, form: FormData) -> Response:
    if "_anyway" not in form:
        asked = "The table closes for everyone, until Stockpot is started again on its computer."
        given = {"question": "Quit Stockpot?", "asked": asked, "answer": "Quit", "sent": []}
        return html("dialogs/anyway.html", action="host/quit", **given)
    site.is_quitting = True
    return html("host/stopped.html")
