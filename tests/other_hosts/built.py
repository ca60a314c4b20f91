"""Ways to reach what `make web` and `make c` have built."""

import ctypes
import json
import subprocess
import threading
from contextlib import contextmanager
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
WEB, C = ROOT / "target" / "web", ROOT / "target" / "c"
FOLDER = "/some%20games/v2/"


def output_of(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=900, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@cache
def library():
    [path] = [path for path in C.iterdir() if path.suffix in (".so", ".dylib", ".dll")]
    loaded = ctypes.CDLL(path)
    loaded.tonga_balls_handle.argtypes = [ctypes.c_char_p, ctypes.c_char_p, ctypes.c_size_t]
    loaded.tonga_balls_handle.restype = ctypes.c_void_p
    loaded.tonga_balls_free.argtypes = [ctypes.c_void_p]
    return loaded


def call_c(route, request, length):
    pointer = library().tonga_balls_handle(route, request, length)
    text = ctypes.string_at(pointer).decode()
    library().tonga_balls_free(pointer)
    return json.loads(text)


def in_c(route, request):
    data = request if isinstance(request, bytes) else json.dumps(request).encode()
    return call_c(route.encode(), data, len(data))


def in_node(calls):
    """The answer to each route and request. A file's bytes travel as a list of numbers."""
    given = json.dumps(calls, default=list)
    return json.loads(output_of("node", HERE / "answer.mjs", input=given))


class _Handler(SimpleHTTPRequestHandler):
    extensions_map = {".wasm": "text/plain"}  # noqa: RUF012

    def translate_path(self, path):
        inside = path.startswith(FOLDER)
        return super().translate_path(path.removeprefix(FOLDER) if inside else "/nothing")

    def log_message(self, *arguments):
        pass


@contextmanager
def static_host(folder):
    """Serves a folder under a deep path, with the wrong MIME type for WebAssembly."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{FOLDER}"
        finally:
            server.shutdown()
