"""The address that the server listens on."""

import os
import socket
import time

from app.infrastructure.problems import CannotStart


def reserve(host: str, port: int) -> socket.socket:
    """Holds the address until the workers take it over, and chooses the port if it is 0.

    The workers share the port, so by themselves they would share it with another server too.
    """
    try:
        return socket.create_server((host, port), family=_family(host), dualstack_ipv6=":" in host)
    except (OSError, TypeError, ValueError) as error:
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number) if number > 0 else "no such host"
        raise CannotStart(f"Can't listen on {host}, port {port}: {cause}.") from None


def wait_for_listener(host: str, port: int) -> None:
    while True:
        with socket.socket(_family(host)) as probe:
            if probe.connect_ex((host, port)) == 0:
                return
        time.sleep(0.01)


def url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _family(host: str) -> socket.AddressFamily:
    return socket.AF_INET6 if ":" in host else socket.AF_INET
