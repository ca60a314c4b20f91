"""HTTP around the routes, which Rust answers. The server keeps no game."""

import os
from functools import partial
from pathlib import Path
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from tonga_balls import _native
from tonga_balls._apps.web import guard, thinking
from tonga_balls._core.limits import MAX_THINKING_SECONDS

_STATIC = Path(__file__).with_name("static")


class _Files(StaticFiles):
    def lookup_path(self, path: str) -> tuple[str, os.stat_result | None]:
        try:
            return super().lookup_path(path)
        except (OSError, ValueError):  # No file can have this name, such as `a?b` on Windows.
            return "", None

    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        # The Windows registry may map .js to text/plain, and browsers then refuse the modules.
        if str(args[0]).endswith(".js"):
            response.headers["Content-Type"] = "text/javascript; charset=utf-8"
        return response


class Server(uvicorn.Server):
    async def shutdown(self, *args: Any, **kwargs: Any) -> None:
        """Hangs up on every client, which ends its upload or its search."""
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(*args, **kwargs)


def create_app(host: str, allowed_origin: str | None = None) -> Starlette:
    """The application for a server that listens on `host`, and that one other site may call."""
    queue = thinking.SearchQueue()

    async def answer(route: str, request: Request) -> Response:
        work = _native.Request(route, await guard.body(request), MAX_THINKING_SECONDS)
        text = await thinking.while_connected(request, queue.answer(work))
        return Response(text, media_type=JSONResponse.media_type)

    api = [
        Route(f"/{name}", partial(answer, name), methods=["POST", *["GET"] * (name == "setup")])
        for name in _native.route_names()
    ]
    middleware = [Middleware(guard.Guard, host=host, allowed_origin=allowed_origin)]
    if allowed_origin:
        allowed: dict[str, Any] = {
            "allow_origins": [allowed_origin],
            "allow_methods": ["GET", "POST"],
        }
        middleware.append(Middleware(CORSMiddleware, **allowed))
    return Starlette(
        routes=[Mount("/api", routes=api), Mount("/", _Files(directory=_STATIC, html=True))],
        middleware=middleware,
        exception_handlers=dict.fromkeys([ValueError, HTTPException, ClientDisconnect], _refusal),
    )


def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)
    return JSONResponse({"error": str(error)}, 400)
