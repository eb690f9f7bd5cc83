"""Listening on a port."""

import socket
from ipaddress import ip_address
from urllib.parse import urlencode

import uvicorn

from bkb.server.app import create_app
from bkb.server.settings import Settings
from sstc import InputError, Translator


def listen(host: str, port: int) -> socket.socket:
    """Port 0 is any free one. Clients that connect before the server runs are kept waiting."""
    if not host:  # A socket would take that for every address.
        raise InputError("Cannot listen on an empty address. Give --host one, or leave it out for this machine alone.")
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:  # The second is for a name that cannot be encoded.
        reason = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise InputError(f"Cannot listen on {host}, port {port}: {reason}. Choose another --port or --host.") from None
    # asyncio does this only for sockets of its own making. Without it each answer can wait 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket, key: str | None = None) -> str:
    """Where a browser on this machine finds the workbench. With the key in its address, the page asks for none."""
    host, port = listener.getsockname()[:2]
    is_v6 = listener.family == socket.AF_INET6
    if ip_address(host).is_unspecified:
        host = "::1" if is_v6 else "127.0.0.1"
    root = f"http://[{host}]:{port}/" if is_v6 else f"http://{host}:{port}/"
    return f"{root}?{urlencode({'api_key': key})}" if key else root


def server_of(translator: Translator, settings: Settings) -> uvicorn.Server:
    """A server with its engine loaded. It logs no requests, since their addresses may hold texts and keys."""
    _ = translator.translate("Load the engine, please.", alternatives=1).evidence
    app = create_app(translator, settings)
    return uvicorn.Server(uvicorn.Config(app, log_level="warning", access_log=False, server_header=False, ws="none"))
