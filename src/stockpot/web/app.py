"""The web application of one site."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles

from stockpot.web.guard import Guard
from stockpot.web.openapi import EXPECT, REVISION
from stockpot.web.routes import actions, api, errors, join, pages, start
from stockpot.web.site import Site

# Windows takes this from its registry, where it is often wrong, and browsers then refuse to run it.
mimetypes.add_type("text/javascript", ".js")


def build(site: Site) -> FastAPI:
    app = FastAPI(
        openapi_url=None,
        redirect_slashes=False,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        exception_handlers=dict.fromkeys(errors.HANDLED, errors.answer),
    )
    app.state.site = site
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    if site.library:
        app.include_router(join.router)
        app.include_router(start.router)
    for part in (join, api, actions, pages):
        app.include_router(part.router, prefix="/t/{table}" if site.library else "")
    app.add_middleware(GZipMiddleware, compresslevel=3)
    app.add_middleware(
        CORSMiddleware,
        allow_origins=site.network.callers,
        allow_methods=["GET", "POST"],
        allow_headers=["Authorization", "Idempotency-Key", EXPECT],
        expose_headers=[REVISION],
    )
    app.add_middleware(Guard, network=site.network)
    return app
