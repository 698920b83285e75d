"""A refusal as its asker can read it: JSON for the API, a notice for a form, or a whole page."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from stockpot.campaign.campaign import Campaign
from stockpot.core.errors import FileTrouble, Forbidden, Refusal
from stockpot.web import cookies
from stockpot.web.render import render
from stockpot.web.routes.session import Stranger, is_host
from stockpot.web.served import Missing
from stockpot.web.wording import Reader

HANDLED = (Refusal, HTTPException, ClientDisconnect)
_STATUS = {Stranger: 401, Forbidden: 403, Missing: 404, FileTrouble: 503, Refusal: 409}


def _explain(error: Exception) -> tuple[int, str, dict[str, str]]:
    if isinstance(error, HTTPException):
        return error.status_code, error.detail, dict(error.headers or {})
    if not isinstance(error, Refusal):
        return 422, "That request is not complete.", {}
    status = next(code for kind, code in _STATUS.items() if isinstance(error, kind))
    return status, error.message, {"WWW-Authenticate": "Bearer"} if status == 401 else {}


def _diagnose(campaign: Campaign, crash: Exception) -> None:
    with campaign.diagnosing():
        raise crash


@asynccontextmanager
async def diagnosing(request: Request) -> AsyncIterator[None]:
    """Ask a request's campaign whether damage to its file explains a crash."""
    try:
        yield
    except HANDLED:
        raise
    except Exception as crash:
        if campaign := getattr(request.state, "campaign", None):
            await run_in_threadpool(_diagnose, campaign, crash)
        raise


async def answer(request: Request, error: Exception) -> Response:
    status, message, headers = _explain(error)
    if status == 503 and not (getattr(request.state, "is_gm", False) or is_host(request)):
        message = "The campaign file cannot be used just now. Tell your game master."
    if "/api/" in request.scope["path"]:
        return JSONResponse({"error": message}, status, headers)
    in_a_page = request.method == "POST" or "stockpot-page" in request.headers
    template = "results/refused.html" if in_a_page else "refused.html"
    reader, base = getattr(request.state, "reader", Reader()), cookies.seat_path(request)
    told = {"message": message, "status": status, "error": error}
    page = render(reader, template, **told, base=base, is_host=is_host(request))
    return HTMLResponse(page, status, headers)
