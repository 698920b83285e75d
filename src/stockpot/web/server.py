"""Listening, and running until stopped."""

import gc
import socket
from contextlib import suppress
from dataclasses import replace

import uvicorn

from stockpot.core.errors import Refusal
from stockpot.web.app import build
from stockpot.web.network import Reach
from stockpot.web.site import House


def listen(reach: Reach, *, or_any: bool = False) -> tuple[socket.socket, Reach]:
    """Take the port before any link is shown, so that each works as soon as it is seen."""
    try:
        listener = socket.create_server((reach.interface, reach.port))
    except OSError:
        if or_any:
            return listen(replace(reach, port=0))
        raise Refusal(
            f"Port {reach.port} is in use, or not yours to use. Choose another with --port."
        ) from None
    # Connections inherit this. Without it a small answer can wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener, replace(reach, port=listener.getsockname()[1])


def server(house: House) -> uvicorn.Server:
    config = uvicorn.Config(
        build(house),
        access_log=False,
        log_level="warning",
        proxy_headers=False,
        server_header=False,
        ws="none",
        timeout_graceful_shutdown=2,
    )
    return uvicorn.Server(config)


def run(house: House, listener: socket.socket) -> None:
    ready = server(house)
    # Templates leave cycles behind, so a server must collect far more often than one command does.
    # What is loaded by now stays, and walking it would only stall each collection.
    gc.set_threshold(5_000)
    gc.freeze()
    with suppress(KeyboardInterrupt):
        ready.run([listener])
