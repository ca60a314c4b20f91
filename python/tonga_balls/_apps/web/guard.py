"""Checks of a request's host, origin and size, and the security headers of each response."""

import ipaddress
import socket
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tonga_balls._core.errors import shown
from tonga_balls._native import MAX_REQUEST_BYTES

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    # After an upgrade, a cached script might not match the routes.
    "Cache-Control": "no-cache",
}


class Guard:
    """Refuses DNS rebinding by the Host header, and cross-site requests by the Origin header."""

    def __init__(self, app: ASGIApp, host: str, allowed_origin: str | None) -> None:
        self._app, self._allowed_origin = app, allowed_origin
        self._names = {"localhost", "127.0.0.1", "::1", host.lower()}
        address = _address(host)
        self._on_every_address = address is not None and address.is_unspecified
        if self._on_every_address:
            machine = socket.gethostname().lower()
            self._names |= {machine, f"{machine}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._app
        if scope["type"] == "http":
            headers = Headers(scope=scope)
            host, origin = headers.get("host", ""), headers.get("origin")
            if not self._answers_to(host):
                refusal = f"this server does not answer to the host {shown(host)}"
                app = JSONResponse({"error": refusal}, 400)
            elif (
                origin not in (None, self._allowed_origin)
                and str(origin).partition("://")[2] != host
            ):
                app = JSONResponse({"error": "other sites may not use this server"}, 403)
        await app(scope, receive, send_with_headers)

    def _answers_to(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        # DNS rebinding needs a name, so a numeric address is safe.
        return name in self._names or (self._on_every_address and _address(name) is not None)


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


async def body(request: Request) -> bytes:
    data = bytearray()
    async for chunk in request.stream():
        data += chunk
        if len(data) > MAX_REQUEST_BYTES:
            raise HTTPException(413, f"a request is limited to {MAX_REQUEST_BYTES:,} bytes")
    return bytes(data)
