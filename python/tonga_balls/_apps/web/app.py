"""The routes. The server keeps no game: each request brings its own."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from tonga_balls._apps.web import guard, thinking, views
from tonga_balls._apps.web.guard import AsciiJSONResponse

_STATIC = Path(__file__).with_name("static")


class _Files(StaticFiles):
    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        # Windows's registry may call .js plain text, and browsers then refuse the modules.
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

    def quick(path: str, answer: Callable[[bytes], dict[str, Any]]) -> Route:
        async def endpoint(request: Request) -> Response:
            work = asyncio.to_thread(answer, await guard.body(request))
            return AsciiJSONResponse(await thinking.while_wanted(request, work))

        return Route(path, endpoint, methods=["POST"])

    def slow(path: str, shape: type, plan: Callable[[Any], thinking.Work]) -> Route:
        async def endpoint(request: Request) -> Response:
            work = queue.answer(plan(guard.fields(await guard.body(request), shape)))
            return AsciiJSONResponse(await thinking.while_wanted(request, work))

        return Route(path, endpoint, methods=["POST"])

    api = [
        Route("/setup", lambda _: AsciiJSONResponse(views.setup())),
        quick("/new", lambda data: views.new(guard.fields(data, views.New))),
        quick("/view", lambda data: views.view(guard.fields(data, views.View))),
        quick("/export", lambda data: views.export(guard.fields(data, views.Export))),
        quick("/import", views.upload),
        slow("/bot", thinking.BotMove, thinking.bot_move),
        slow("/hint", thinking.Hint, thinking.hint),
        slow("/review", views.View, thinking.review),
        slow("/puzzle", thinking.Puzzle, thinking.puzzle),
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
        return AsciiJSONResponse({"error": error.detail}, error.status_code, error.headers)
    return AsciiJSONResponse({"error": str(error)}, 400)
