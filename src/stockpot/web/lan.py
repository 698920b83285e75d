"""Letting phones join: a listener on each of this computer's addresses, while that is wanted.

They stand beside the one on loopback, which is never closed. One listener on 0.0.0.0 would have to
take its place, and on Windows and macOS would let another server have the port on loopback.
"""

import asyncio
import errno
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Protocol

from stockpot.web import addresses
from stockpot.web.addresses import Address
from stockpot.web.network import Network, listening

WATCH_SECONDS = 2
"""How often it looks whether the network has changed."""


class Accepting(Protocol):
    def accept_on(self, listener: socket.socket) -> Awaitable[asyncio.Server]: ...

    def hang_up_on(self, address: str) -> None: ...


class Lan:
    system = sys.platform
    """Whose firewall to explain."""

    def __init__(self, network: Network, changed: Callable[[], None]) -> None:
        self._network, self._changed = network, changed
        self._listeners: dict[str, socket.socket] = {}
        self._accepting: dict[str, asyncio.Server] = {}
        self._server: Accepting | None = None
        self._turn = asyncio.Lock()
        self.blocked: tuple[Address, ...] = ()
        """The addresses at which the system refuses the port."""
        self.arrived: dict[str, str] = {}
        """By key, the address at which a phone has come with it."""
        if network.lan:
            self._listen(addresses.own_addresses())

    def note_arrival(self, key: str, client: str, address: str) -> None:
        """A working key has come from `client`, to one of this computer's addresses."""
        if client != address and address in self._listeners and self.arrived.get(key) != address:
            self.arrived = self.arrived | {key: address}
            self._changed()

    async def switch(self, *, on: bool) -> None:
        self._network.lan = on
        await self._follow()
        self._changed()

    async def watch(self, server: Accepting) -> None:
        self._server = server
        await self._accept()
        try:
            while True:
                await asyncio.sleep(WATCH_SECONDS)
                await self._follow()
        finally:
            for accepting in self._accepting.values():
                accepting.close()

    async def _follow(self) -> None:
        """Listen on the addresses that there are now, and on no others."""
        async with self._turn:
            before, found = (self._network.addresses, self.blocked), []
            if self._network.lan:
                try:
                    found = await asyncio.to_thread(addresses.own_addresses)
                except OSError:
                    return
            for ip in self._listeners.keys() - {address.ip for address in found}:
                self._drop(ip)
            self._listen(found)
            await self._accept()
            if before != (self._network.addresses, self.blocked):
                self._changed()

    def _listen(self, found: list[Address]) -> None:
        blocked = []
        for address in found:
            try:
                if address.ip not in self._listeners:
                    self._listeners[address.ip] = listening(address.ip, self._network.port)
            except OSError as error:
                # Windows also lists the addresses of adapters that are unplugged.
                if error.errno != errno.EADDRNOTAVAIL and address.is_offered:
                    blocked.append(address)
        self.blocked = tuple(blocked)
        self._network.addresses = tuple(
            address for address in found if address.ip in self._listeners and address.is_offered
        )

    async def _accept(self) -> None:
        assert self._server
        for ip in self._listeners.keys() - self._accepting.keys():
            self._accepting[ip] = await self._server.accept_on(self._listeners[ip])

    def _drop(self, ip: str) -> None:
        assert self._server
        del self._listeners[ip]
        self._accepting.pop(ip).close()
        self._server.hang_up_on(ip)
        self.arrived = {key: at for key, at in self.arrived.items() if at != ip}

    def close(self) -> None:
        for listener in self._listeners.values():
            listener.close()
