"""Which addresses may be fetched, and how a link may be shown. Nothing here touches the network."""

import re
import socket
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
# Some Python releases call these global: protocol and tunnel ranges, documentation, Azure's host agent.
_NOT_PUBLIC = tuple(
    ip_network(network)
    for network in ("192.0.0.0/24", "192.88.99.0/24", "168.63.129.16", "2001::/23", "2002::/16", "3fff::/20")
)

# The second form is a password with an unescaped / ? or #: what follows its colon is no port.
_USER_INFO = re.compile(
    r"^((?:[a-z][a-z0-9+.-]*:/+)?+)(?:[^/?#:\[]*:(?!\d*(?:[/?#]|$)).*@|[^/?#]*@)", re.I | re.S
)
_SECRET_PARAMETER = re.compile(
    r"([?&#;](?:[^=&#?]*(?:token|key(?!word)|secret|pass|pwd|sig|auth(?!ors?=)|credential|session|jwt)[^=&#?]*|code|t)=)[^&#]+",
    re.I,
)
_MAX_SHOWN = 500


def is_public(address: str) -> bool:
    """Whether an IP address, however spelled, is on the public internet. Anything else is not."""
    ip = _parse(address)
    if isinstance(ip, IPv6Address):
        if ip.ipv4_mapped or ip in _NAT64:
            ip = IPv4Address(ip.packed[-4:])
        elif ip not in _GLOBAL_UNICAST or ip.scope_id:
            return False
    if ip is None or ip.is_multicast:
        return False
    return ip.is_global and not any(ip in network for network in _NOT_PUBLIC)


def is_allowed(host: str, port: int, allowed_hosts: Iterable[str]) -> bool:
    """Whether an entry (`host`, `host:port` or `*.domain`) names this host as the link spells it."""
    host = host.lower().removesuffix(".")
    names = {host, f"[{host}]"} | {f"*{host[dot:]}" for dot, char in enumerate(host) if char == "."}
    names |= {f"{name}:{port}" for name in names if ":" not in name or name.startswith("[")}
    return any(entry.lower() in names for entry in allowed_hosts)


def public_form(url: str) -> str:
    """The link without its user, password and secret-looking parameters, even if it is malformed."""
    shown = _USER_INFO.sub(r"\1", url.strip())[:_MAX_SHOWN]
    return "".join(filter(str.isprintable, _SECRET_PARAMETER.sub(r"\1hidden", shown)))


def _parse(address: str) -> IPv4Address | IPv6Address | None:
    with suppress(ValueError):
        return ip_address(address)
    with suppress(OSError, ValueError):
        return IPv4Address(socket.inet_aton(address))  # 127.1, 0x7f000001, 0177.0.0.1
    return None
