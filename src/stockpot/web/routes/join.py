"""Trading a link for a seat.

A link holds its key after the `#`, which a browser never sends, so no proxy can log it. The
page posts the key, and gets it back as a cookie that scripts cannot read. The key alone says
which campaign is meant, so a link outlasts moving the file.
"""

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse

from stockpot.web import cookies, posts
from stockpot.web.links import same_key
from stockpot.web.render import render
from stockpot.web.routes.session import Posted, admit, site_of
from stockpot.web.served import ServedCampaign
from stockpot.web.wording import Reader

router = APIRouter()


def welcome(request: Request, served: ServedCampaign | None, key: str) -> Response:
    seated = Response()
    path = cookies.give(request, seated, key, served.base if served else "")
    return JSONResponse({"go": f"{path}/"}, headers={"Set-Cookie": seated.headers["set-cookie"]})


@router.get("/join")
def join_page() -> Response:
    return HTMLResponse(render(Reader(), "join.html"))


@router.post("/join")
def join(form: Posted, request: Request) -> Response:
    site = site_of(request)
    key = site.redeem(posts.text(form, "key").rpartition("#")[2])
    if site.library and "table" not in request.path_params and same_key(key, site.key):
        return welcome(request, None, key)
    return welcome(request, admit(request, key, anywhere=True).served, key)
