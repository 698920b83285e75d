"""Listening, and running until stopped."""

import gc
import socket
from contextlib import suppress
from dataclasses import replace

import uvicorn

from stockpot.core.errors import Refusal
from stockpot.web.app import build
from stockpot.web.network import Network
from stockpot.web.site import Site


def listen(network: Network, *, or_any: bool = False) -> tuple[socket.socket, Network]:
    """Take the port before any link is shown, so that each works as soon as it is seen."""
    try:
        listener = socket.create_server((network.interface, network.port))
    except OSError:
        if or_any:
            return listen(replace(network, port=0))
        raise Refusal(
            f"Port {network.port} is in use, or not yours to use. Choose another with --port."
        ) from None
    # Connections inherit this. Without it a small answer can wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener, replace(network, port=listener.getsockname()[1])


def server(site: Site) -> uvicorn.Server:
    config = uvicorn.Config(
        build(site),
        access_log=False,
        log_level="warning",
        proxy_headers=False,
        server_header=False,
        ws="none",
        timeout_graceful_shutdown=2,
    )
    return uvicorn.Server(config)


def run(site: Site, listener: socket.socket) -> None:
    ready = server(site)
    # Templates leave cycles behind, so a server must collect far more often than one command does.
    # What is loaded by now stays, and walking it would only stall each collection.
    gc.set_threshold(5_000)
    gc.freeze()
    with suppress(KeyboardInterrupt):
        ready.run([listener])
