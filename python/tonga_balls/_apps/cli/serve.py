"""`tonga-balls serve`."""

import argparse
import socket
from contextlib import suppress
from urllib.parse import urlsplit

from tonga_balls._apps.cli import options
from tonga_balls._core.errors import shown
from tonga_balls._core.extras import require


def add_to(commands: options.Commands) -> None:
    summary = "Start a page to play on in the browser."
    parser = commands.add_parser("serve", help=summary, description=summary)
    parser.add_argument("--host", default="127.0.0.1", help="address to listen on (%(default)s)")
    parser.add_argument(
        "--port", type=options.count, default=8000, help="0 picks a free one (%(default)s)"
    )
    parser.add_argument(
        "--allow-origin",
        type=_origin,
        metavar="URL",
        help="let this one site's pages call the routes",
    )
    parser.set_defaults(run=run)


def _origin(text: str) -> str:
    """A site's address as browsers give it in the Origin header."""
    if not text.strip().isascii():
        # Browsers and Python can encode a non-ASCII name as different hosts.
        raise argparse.ArgumentTypeError(
            f"give {shown(text)} in its ASCII form, as in https://xn--..."
        )
    with suppress(ValueError):
        url = urlsplit(text.strip())
        usual_port = {"http": 80, "https": 443}.get(url.scheme)
        if usual_port and url.hostname and "*" not in url.hostname:
            host = f"[{url.hostname}]" if ":" in url.hostname else url.hostname
            return f"{url.scheme}://{host}" + (
                "" if url.port in (None, usual_port) else f":{url.port}"
            )
    raise argparse.ArgumentTypeError(f"{shown(text)} is not one site, like https://example.org")


def run(args: argparse.Namespace) -> None:
    require("starlette", "web")
    uvicorn = require("uvicorn", "web")
    from tonga_balls._apps.web.app import Server, create_app

    # Listening first gives the true port to print, and a plain error if it is taken.
    with _listen(args.host, args.port) as listener:
        address, port = listener.getsockname()[:2]
        config = uvicorn.Config(
            create_app(args.host or address, args.allow_origin),
            log_level="warning",
            ws="none",
            timeout_graceful_shutdown=1,
        )
        address = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, args.host)
        address = f"[{address}]" if ":" in address else address
        print(f"Play at http://{address}:{port}  (Ctrl-C stops the server)", flush=True)
        with suppress(KeyboardInterrupt):
            Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port < 2**16:
        raise ValueError(f"--port must be from 0 to {2**16 - 1}, not {port}")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        raise ValueError(
            f"cannot listen on {shown(host)}, port {port}: {error}; try another --port or --host"
        ) from None
    # asyncio does this only for sockets that it made. Without it each answer waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
