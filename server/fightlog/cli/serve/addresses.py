"""Where other people's devices reach this server."""

from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network
from urllib.parse import quote, urlsplit

import ifaddr

from fightlog_schemas.refusals import Refusal

# Likeliest first: a home router's range, then those that containers and VPNs favour.
_HOME_NETWORKS = tuple(
    map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "100.64.0.0/10"))
)
_DEFAULT_PORTS = {"http": 80, "https": 443}


def lan_hosts(host: str | None) -> tuple[str, ...]:
    """The addresses to give to phones. `host` is the one to listen on, if only one."""
    if host and host != "0.0.0.0":
        return (host,)
    every = (address for adapter in ifaddr.get_adapters() for address in adapter.ips)
    ours = [address.ip for address in every if isinstance(address.ip, str)]
    found = tuple(ip for network in _HOME_NETWORKS for ip in ours if IPv4Address(ip) in network)
    if not found:
        raise Refusal("unavailable", "--lan found no home network. Is this machine connected?")
    return found


def checked_public_url(typed: str) -> str:
    """Spelt as a browser spells its origin, since the two are compared."""
    with suppress(ValueError):
        url = urlsplit(typed.strip())
        is_plain = not (url.query or url.fragment or url.username) and url.port != 0
        if url.scheme in _DEFAULT_PORTS and url.hostname and is_plain:
            place = url.netloc.lower().removesuffix(f":{_DEFAULT_PORTS[url.scheme]}")
            path = quote(url.path.rstrip("/"), safe="/%")
            return f"{url.scheme}://{place.encode('idna').decode()}{path}"
    raise Refusal("malformed", "--public-url is like https://fights.example.org, or has a path.")
