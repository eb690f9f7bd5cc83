"""What every request goes through before any route sees it."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bkb.server import limits
from bkb.server.refusals import refusal
from bkb.server.settings import Settings

_HEADERS = {
    # The page loads only its own files, cannot be framed, and cannot turn a string into markup even by mistake.
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",  # The page's address holds the key until its script has run.
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


@dataclass(frozen=True, slots=True)
class Guard:
    """Keeps out other sites' pages and bodies over the limit."""

    app: ASGIApp
    settings: Settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        objection = self._objection(headers)
        app = refusal(403, objection) if objection else self.app
        await app(scope, _limited(receive, headers.get("content-length", "")), _hardened(send))

    def _objection(self, headers: Headers) -> str | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not self.settings.answers_to(name := _name_in(f"//{host}")):
            return f'this server does not answer to the host "{name:.100}". If it should, start it with --allow-host.'
        own = origin is None or origin.lower() in (f"http://{host}", f"https://{host}")
        if not own and _name_in(origin or "") not in self.settings.allowed_hosts:
            return "the request comes from another site's page. Use the workbench at this server's own address."
        return None


def _name_in(address: str) -> str:
    try:
        return urlsplit(address).hostname or ""
    except ValueError:
        return ""


def _limited(receive: Receive, declared: str) -> Receive:
    """A body that declares too great a length is refused unread, and any other as soon as it passes the limit."""
    received = 0

    def check(size: float) -> None:
        if size > limits.BODY_BYTES:
            raise HTTPException(413, f"the body is over the limit of {limits.BODY_BYTES // 10**6} MB. Send less.")

    async def receive_within_limit() -> Message:
        nonlocal received
        check(float(declared) if declared.isdecimal() else 0)
        message = await receive()
        received += len(message.get("body", b""))
        check(received)
        return message

    return receive_within_limit


def _hardened(send: Send) -> Send:
    async def send_with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message).update(_HEADERS)
        await send(message)

    return send_with_headers
