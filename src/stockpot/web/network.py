"""Where the server listens, and by which names it may be reached."""

import socket
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

import ifaddr

from stockpot.core.errors import Refusal

LOOPBACK = "127.0.0.1"


def origin_of(url: str) -> str:
    """An address as a browser writes it in an Origin header."""
    refusal = Refusal(
        f"'{url}' is not a site's address. Write it like https://pot.example.org, with no path."
    )
    try:
        parts = urlsplit(url.lower())
        usual_port = parts.port == {"http": 80, "https": 443}[parts.scheme]
    except (KeyError, ValueError):
        raise refusal from None
    if not parts.hostname or parts.path.strip("/") or parts.query or "@" in parts.netloc:
        raise refusal
    return f"{parts.scheme}://{parts.netloc.rpartition(':')[0] if usual_port else parts.netloc}"


def own_addresses() -> list[str]:
    ips = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    return [ip for ip in ips if isinstance(ip, str)]


def likeliest_first(addresses: Iterable[str]) -> list[str]:
    """Home routers hand out 192.168; the other private ranges are often a VPN or a container."""
    usable = (a for a in map(IPv4Address, addresses) if not (a.is_loopback or a.is_link_local))
    order = {192: 0, 10: 1}
    return [str(a) for a in sorted(usable, key=lambda a: order.get(a.packed[0], 2))]


def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True


@dataclass(frozen=True)
class Network:
    port: int
    lan: bool = False
    public: str | None = None
    """The origin that a proxy serves it at."""
    callers: tuple[str, ...] = ()
    """Other origins whose pages may call the API."""

    @property
    def interface(self) -> str:
        return "0.0.0.0" if self.lan else LOOPBACK

    @property
    def local(self) -> str:
        return f"http://{LOOPBACK}:{self.port}"

    @cached_property
    def origins(self) -> list[str]:
        """Where others can reach it, best first."""
        addresses = likeliest_first(own_addresses()) if self.lan else []
        on_lan = [f"http://{address}:{self.port}" for address in addresses]
        return [self.public, *on_lan] if self.public else on_lan

    @property
    def shared(self) -> str:
        """What links for others start with."""
        return next(iter(self.origins), self.local)

    def answers_to(self, host: str) -> bool:
        """Whether a Host header is ours. A stranger's name could be pointed at this computer."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        if name in (LOOPBACK, "localhost", "::1", urlsplit(self.public or "").hostname):
            return True
        own = socket.gethostname().lower()
        return self.lan and (_is_address(name) or name in (own, f"{own}.local"))
