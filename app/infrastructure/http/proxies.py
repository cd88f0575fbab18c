"""X-Forwarded-For, -Proto and -Host count only when a trusted proxy sent them."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.middleware.proxy_fix import ProxyFix

from app.infrastructure.settings import Proxies

_WITH_PORT = re.compile(r"\[(.+)\](?::\d+)?|([\d.]+):\d+")


def behind_proxies(app: WSGIApplication, proxies: Proxies) -> WSGIApplication:
    with_forwarded_origin = ProxyFix(app, x_for=0, x_proto=1, x_host=1)

    def forwarded(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        senders = environ.get("HTTP_X_FORWARDED_FOR", "").split(",")
        nearest_first = [environ.get("REMOTE_ADDR", ""), *reversed(senders)]
        hops = 0
        while hops < len(senders) and _is_proxy(proxies, nearest_first[hops], hops):
            hops += 1
        if hops == 0:
            return app(environ, start_response)
        if client := parse_address(nearest_first[hops]):
            environ["REMOTE_ADDR"] = str(client)
        return with_forwarded_origin(environ, start_response)

    return forwarded if proxies else app


def parse_address(text: str) -> IPv4Address | IPv6Address | None:
    """Reads an address. Some proxies add its port: `192.0.2.1:4711`, `[2001:db8::1]:4711`."""
    text = text.strip()
    if with_port := _WITH_PORT.fullmatch(text):
        text = with_port[1] or with_port[2]
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _is_proxy(proxies: Proxies, sender: str, hop: int) -> bool:
    if isinstance(proxies, int):
        return hop < proxies
    address = parse_address(sender)
    return address is not None and any(address in network for network in proxies)
