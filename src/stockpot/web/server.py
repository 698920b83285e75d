"""The web server of one site."""

import asyncio
import gc
import mimetypes
import os
import socket
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Event, Thread
from types import FrameType

import uvicorn
from starlette.applications import Starlette
from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import BaseRoute, Mount, Router
from starlette.staticfiles import StaticFiles
from uvicorn.protocols.http.h11_impl import H11Protocol

from stockpot.core.errors import Refusal
from stockpot.web.guard import Guard
from stockpot.web.network import LOOPBACK, Network, listening
from stockpot.web.openapi import EXPECT, REVISION
from stockpot.web.routes import (
    actions,
    api,
    backups,
    bot,
    errors,
    host,
    join,
    pages,
    progress,
    start,
)
from stockpot.web.site import Site

STATIC = Path(__file__).parent / "static"
TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
"""Windows takes these from its registry, where they are often wrong, and browsers then refuse."""
BACKUP_POLL_SECONDS = 1
FAREWELL_SECONDS = 5
"""The longest that quitting waits for open pages to be drawn."""
LAST_WORD_SECONDS = 0.3
"""For an answer that is on its way when its connection is to be closed."""


CONNECTIONS, BACKLOG = 350, 100
"""Open at once, and accepted at a time. Past 512 sockets, the loop that Windows runs would stop."""


class _Connection(H11Protocol):
    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if len(self.connections) > CONNECTIONS:
            transport.abort()


def _under(path: str, routes: Sequence[BaseRoute]) -> Mount:
    return Mount(path, Router(routes, redirect_slashes=False))


def _routes(first: Sequence[BaseRoute] = ()) -> list[BaseRoute]:
    """A table's addresses, both plain and under a seat's path."""
    parts = (progress, host, backups, bot, api, actions, pages)
    routes = [*first, *(route for part in parts for route in part.router.routes)]
    return [*join.router.routes, _under("/s/{seat}", routes), *routes]


def _app(site: Site) -> Starlette:
    for suffix, kind in TYPES.items():
        mimetypes.add_type(kind, suffix)
    app = Starlette(
        routes=[
            Mount("/static", StaticFiles(directory=STATIC)),
            _under("/t/{table}", _routes()),
            *_routes(start.router.routes if site.library else ()),
        ],
        exception_handlers=dict.fromkeys(errors.HANDLED, errors.answer),
    )
    app.state.site, app.router.redirect_slashes = site, False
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


def _check_unshared(port: int) -> None:
    """Windows and macOS give out a port on loopback that another program has on every address."""
    with socket.socket() as probe:
        # As `create_server` does: elsewhere it only overlooks connections that have ended.
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
        # It never listens, so nothing can connect, and no firewall asks.
        probe.bind(("", port))


def listen(network: Network, *, or_any: bool = False) -> tuple[socket.socket, Network]:
    """Take the port before any link is shown, so that each works as soon as it is seen."""
    try:
        if network.port:
            _check_unshared(network.port)
        listener = listening(LOOPBACK, network.port)
    except OSError:
        if or_any:
            return listen(replace(network, port=0))
        raise Refusal(
            f"Port {network.port} is in use, or not yours to use. Choose another with --port."
        ) from None
    return listener, replace(network, port=listener.getsockname()[1])


class _Server(uvicorn.Server):
    """Also accepts on the listeners for phones, which come and go, and says when it closes."""

    def __init__(self, config: uvicorn.Config, site: Site) -> None:
        super().__init__(config)
        self._site = site

    async def main_loop(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            watching = tasks.create_task(self._site.lan.watch(self))
            await super().main_loop()
            watching.cancel()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """The first Ctrl+C quits as the page does."""
        if self._site.is_quitting:
            super().handle_exit(sig, frame)
        self._site.is_quitting = True

    async def on_tick(self, counter: int) -> bool:
        if self._site.is_quitting and not self.should_exit:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._site.tell_pages(), FAREWELL_SECONDS)
            await asyncio.sleep(LAST_WORD_SECONDS)
            self.should_exit = True
        return await super().on_tick(counter)

    async def accept_on(self, listener: socket.socket) -> asyncio.Server:
        protocol = partial(_Connection, self.config, self.server_state, self.lifespan.state)
        return await asyncio.get_running_loop().create_server(
            protocol, sock=listener, backlog=BACKLOG
        )

    def hang_up_on(self, address: str) -> None:
        for connection in list(self.server_state.connections):
            assert isinstance(connection, H11Protocol)
            if connection.server and connection.server[0] == address:
                connection.shutdown()
                connection.loop.call_later(LAST_WORD_SECONDS, connection.transport.abort)


def server(site: Site) -> uvicorn.Server:
    config = uvicorn.Config(
        _app(site),
        # The default on Windows closes the listener once a single accept has failed.
        loop="asyncio:SelectorEventLoop",
        http=_Connection,
        backlog=BACKLOG,
        access_log=False,
        log_level="warning",
        proxy_headers=False,
        server_header=False,
        ws="none",
        timeout_graceful_shutdown=2,
    )
    return _Server(config, site)


@contextmanager
def backing_up(site: Site) -> Iterator[None]:
    """Refresh the daily backups in the background, and once more at the end."""
    stopped = Event()

    def keep() -> None:
        while not stopped.wait(BACKUP_POLL_SECONDS):
            site.back_up()

    Thread(target=keep, daemon=True).start()
    try:
        yield
    finally:
        stopped.set()
        site.back_up(at_once=True)


def run(site: Site, listener: socket.socket) -> None:
    ready = server(site)
    # Templates leave cycles behind, so a server must collect far more often than one command does.
    # What is loaded by now stays, and walking it would only stall each collection.
    gc.set_threshold(5_000)
    gc.freeze()
    with backing_up(site), suppress(KeyboardInterrupt):
        ready.run([listener])
