"""Declaring routes. Each must say whom it admits, and nothing of a request is read before that."""

from collections.abc import Callable
from inspect import iscoroutinefunction, signature
from typing import Any, TypeVar

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from stockpot.web.render import render
from stockpot.web.routes.bodies import posted
from stockpot.web.routes.errors import diagnosing
from stockpot.web.routes.session import site_of
from stockpot.web.wording import Reader

Admit = Callable[[Request], object]
"""Refuses a request, or returns what its handler is given first, such as its session."""
Handler = TypeVar("Handler", bound=Callable[..., Any])


class Router:
    """A handler's further parameters go by name: `request`, `form`, or a part of the path.

    One that is not async runs on a thread.
    """

    def __init__(self) -> None:
        self.routes: list[Route] = []

    def get(self, path: str, admit: Admit) -> Callable[[Handler], Handler]:
        return lambda handler: self._add("GET", path, admit, handler)

    def post(self, path: str, admit: Admit) -> Callable[[Handler], Handler]:
        return lambda handler: self._add("POST", path, admit, handler)

    def _add(self, method: str, path: str, admit: Admit, handler: Handler) -> Handler:
        _, *wanted = signature(handler).parameters

        async def handle(admitted: object, request: Request) -> Any:
            form = await posted(request) if "form" in wanted else None
            known = request.path_params | {"request": request, "form": form}
            arguments = admitted, *(known[name] for name in wanted)
            if iscoroutinefunction(handler):
                return await handler(*arguments)
            return await run_in_threadpool(handler, *arguments)

        async def endpoint(request: Request) -> Any:
            site = site_of(request)
            async with diagnosing(request):
                with site.jobs.following(request):
                    response = await handle(await run_in_threadpool(admit, request), request)
            if method == "POST":
                site.wake_broadcasters()
            return response

        self.routes.append(Route(path, endpoint, methods=[method]))
        return handler


def html(template: str, reader: Reader | None = None, /, **context: Any) -> Response:
    """A page or dialog that belongs to no campaign."""
    return HTMLResponse(render(reader or Reader(), template, **context))


def go(address: str) -> Response:
    """Tell the page that sent a form where to go next."""
    return JSONResponse({"go": address})
