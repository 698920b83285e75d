"""This computer's addresses, in the order that a phone on its Wi-Fi is likely to reach them."""

import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    import ifaddr

Kind = Literal["network", "VPN", "virtual"]

_VPN = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|ham|gpd|cscotun)|vpn|tunnel|wireguard|wintun|tailscale|zerotier"
    r"|hamachi|nordlynx|mullvad|proton|warp|anyconnect|pangp|fortinet|juniper|zscaler",
    re.IGNORECASE | re.MULTILINE,
)
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vboxnet|vmnet|vnic|lx[cd]br|podman|cni)|virtualbox|vmware|hyper-v",
    re.IGNORECASE | re.MULTILINE,
)
_VIRTUALBOX = "192.168.56.1"
_TRANSLATED = IPv4Network("192.0.0.0/29")
"""What a computer calls itself on a network that has only IPv6."""
_NOWHERE = "203.0.113.1"
"""Reserved for examples, so only a default route leads to it."""


class Address(NamedTuple):
    ip: str
    adapter: str
    kind: Kind = "network"

    @property
    def is_offered(self) -> bool:
        """Not one that an adapter gave itself for want of a network."""
        return not ((ip := IPv4Address(self.ip)).is_link_local or ip in _TRANSLATED)


def own_addresses() -> list[Address]:
    """All but loopback, the likeliest first."""
    import ifaddr

    return ranked(ifaddr.get_adapters(), routed())


def routed() -> str | None:
    """The default route's address. Connecting a datagram socket picks it, and sends nothing."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect((_NOWHERE, 9))
            return str(probe.getsockname()[0])
    except OSError:
        return None


def _kind(adapter: "ifaddr.Adapter", ip: "ifaddr.IP", route: str | None) -> Kind:
    # Windows has the maker's description in the one, and the user's name in the other.
    names = f"{adapter.nice_name}\n{ip.nice_name}"
    # A network with room for no more than two has none for a phone.
    if _VPN.search(names) or ip.network_prefix > 30:
        return "VPN"
    # A virtual switch that holds the default route is bridged to the real network.
    is_virtual = (_VIRTUAL.search(names) or ip.ip == _VIRTUALBOX) and ip.ip != route
    return "virtual" if is_virtual else "network"


def ranked(adapters: "Iterable[ifaddr.Adapter]", route: str | None) -> list[Address]:
    found = {
        ip.ip: Address(ip.ip, ip.nice_name, _kind(adapter, ip, route))
        for adapter in adapters
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not IPv4Address(ip.ip).is_loopback
    }

    def unlikeliness(address: Address) -> tuple[object, ...]:
        return (
            ("network", "VPN", "virtual").index(address.kind),
            address.ip != route,
            # A network that the computer runs itself, where one that it has joined is likelier.
            address.ip.endswith(".1"),
            not address.ip.startswith("192.168."),
            address.ip,
        )

    return sorted(found.values(), key=unlikeliness)
