"""How far a request has come."""

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from stockpot.web.routes.router import Router
from stockpot.web.routes.session import anyone
from stockpot.web.site import Site

router = Router()


# Checking a seat would wait for the campaign's file, which the job may be holding.
@router.get("/progress", anyone)
async def progress(site: Site, request: Request) -> Response:
    report = site.jobs.report(request, request.query_params.get("of", ""))
    return Response(status_code=204) if report is None else JSONResponse(dict(report))
