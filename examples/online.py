"""A site where two people play each other with a clock: `python examples/online.py [PORT [FILE]]`.

It needs the `web` extra. Games are kept in SQLite. The first to join at a game's address takes the
free seat, and later visitors watch. A cookie tells the players apart, so to try both seats, use a
private window. The clocks start with the first move, and run on while the site is down.

It listens on 127.0.0.1. To go public, put it behind a proxy with TLS and a rate limit.
"""

import hashlib
import secrets
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from html import escape
from urllib.parse import parse_qsl

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

import tonga_balls as tb

GAMES: dict[str, tb.Game] = {"Tonga": tb.Tonga(7), "Balls": tb.Balls()}
MAX_FORM_BYTES, MAX_NAME, MAX_MINUTES = 1000, 20, 600
ARROWS = {"L": "←", "R": "→", "U": "↑", "D": "↓"}

HEAD = """<!doctype html><html lang=en><meta charset=utf-8><title>Play online</title>
<meta name=viewport content="width=device-width, initial-scale=1"><style>
body { font: 1rem sans-serif; max-width: 27rem; margin: auto; padding: 0 8px }
input, button { font: inherit; padding: 8px } p { overflow-wrap: anywhere; min-height: 2lh }
#clocks { display: flex; justify-content: space-between; gap: 1em; font-weight: bold }
.board { position: relative } .board > svg { display: block; width: 100%; height: auto }
.board button { position: absolute; translate: -50% -50%; width: 9%; aspect-ratio: 1; padding: 0;
  border: 0; border-radius: 50%; background: none; color: #1d232b; cursor: pointer }
.board .push { width: 8% } .board :is(.push, .placed) { background: #fffdf7 }
</style>"""
NAME = f"<p><label>Your name <input name=name maxlength={MAX_NAME}></label>"
LOBBY = f"""<h1>A new game</h1><form method=post>{NAME}
<p><label><input name=minutes type=number value=10 min=1 max={MAX_MINUTES} required> minutes each
</label><p>{" ".join(f"<button name=game value={name}>{name}</button>" for name in GAMES)}</form>"""
# Only what has changed is replaced, so that a tap, the focus or a typed name is not lost.
POLL = """<script type=module>
while (!document.getElementById("over")) {
  await new Promise((resolve) => setTimeout(resolve, 1000));
  const text = await fetch(location).then((answer) => answer.text()).catch(() => "");
  for (const part of new DOMParser().parseFromString(text, "text/html").querySelectorAll(".live")) {
    const old = document.getElementById(part.id);
    if (!old.isEqualNode(part)) old.replaceWith(part);
  }
}
</script>"""


@dataclass
class Table:
    record: tb.Record
    players: list[str]
    """The players seated so far, as the hashes that `player` returns."""
    seconds: list[float]
    """The time left on each seat's clock."""

    def save(self, database: sqlite3.Connection, key: str) -> None:
        row = [key, self.record.to_text(), " ".join(self.players), *self.seconds, time.time()]
        database.execute("REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?)", row)

    def is_turn_of(self, player: str) -> bool:
        is_on = len(self.players) == 2 and not self.record.outcome
        return is_on and self.players[self.record.final.to_move] == player

    def act(self, player: str, form: dict[str, str]) -> None:
        """A form from an outdated page, such as a double click's second, does nothing."""
        record = self.record
        if "name" in form and len(self.players) == 1 and player not in self.players:
            names = [(record.names or [""])[0], checked_name(form)]
            self.record = tb.Record(record.start, [], names=names)
            self.players.append(player)
        elif "resign" in form and player in self.players and not record.outcome:
            self.record = record.end("resignation", self.players.index(player))
        elif self.is_turn_of(player) and form.get("ply") == str(len(record.moves)):
            self.record = record.play(form.get("move", ""))


@contextmanager
def transaction(file: str) -> Iterator[sqlite3.Connection]:
    """Locks before reading, so that two requests cannot race, even in separate processes."""
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("BEGIN IMMEDIATE")
        yield database


@contextmanager
def opened(request: Request) -> Iterator[Table]:
    """The game with its clocks as they are now. It is saved if its record changes."""
    key = request.path_params["key"]
    with transaction(request.app.state.file) as database:
        if not (row := database.execute("SELECT * FROM games WHERE key = ?", [key]).fetchone()):
            raise HTTPException(404, "There is no such game.")
        _, text, players, *seconds, saved_at = row
        table = Table(record := tb.Record.from_text(text), players.split(), seconds)
        if record.moves and not record.outcome:
            mover = record.final.to_move
            seconds[mover] = max(seconds[mover] - (time.time() - saved_at), 0)
            if not seconds[mover]:
                table.record = record.end("time")
        yield table
        if table.record is not record:
            table.save(database, key)


def player(request: Request) -> str:
    """A hash of the browser's secret, so that the database stores no secrets."""
    return hashlib.sha256(request.cookies.get("player", "").encode()).hexdigest()


async def fields(request: Request) -> dict[str, str]:
    # The cookie is SameSite, so this also refuses a form on another site.
    if not request.cookies.get("player"):
        raise HTTPException(403, "Playing needs cookies.")
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > MAX_FORM_BYTES:
            raise HTTPException(413, "The form is too large.")
    return dict(parse_qsl(body.decode(errors="replace"), keep_blank_values=True))


def checked_name(form: dict[str, str]) -> str:
    if len(name := form.get("name", "").strip()) > MAX_NAME:
        raise HTTPException(400, f"A name has at most {MAX_NAME} characters.")
    return name


def page(request: Request, body: str) -> Response:
    response = HTMLResponse(HEAD + body, headers={"Cache-Control": "no-store"})
    secret = request.cookies.get("player") or secrets.token_urlsafe()
    is_tls, year = request.url.scheme == "https", 365 * 86_400
    response.set_cookie("player", secret, year, secure=is_tls, httponly=True, samesite="lax")
    return response


async def lobby(request: Request) -> Response:
    if request.method != "POST":
        return page(request, LOBBY)
    form = await fields(request)
    game, minutes = GAMES.get(form.get("game", "")), form.get("minutes", "")
    if not (game and minutes.isdecimal() and 1 <= int(minutes) <= MAX_MINUTES):
        raise HTTPException(400, f"Choose a game, and 1 to {MAX_MINUTES} minutes.")
    record, key = tb.Record(game.start(), [], names=[checked_name(form), ""]), secrets.token_hex(12)
    with transaction(request.app.state.file) as database:
        Table(record, [player(request)], [60.0 * int(minutes)] * 2).save(database, key)
    return RedirectResponse(f"/{key}", 303)


async def act(request: Request) -> Response:
    form = await fields(request)
    try:
        with opened(request) as table:
            table.act(player(request), form)
    except (tb.ParseError, tb.IllegalMoveError) as error:
        raise HTTPException(400, str(error)) from None
    return RedirectResponse(request.url.path, 303)


def buttons(state: tb.State, white: str | None) -> Iterator[str]:
    """A button over the picture for each legal click. Tonga's first click only sets `white`."""
    layout, moves = tb.render.layout(state.game), state.legal_moves()

    def button(at: tuple[float, float], label: str, attributes: str, sign: str = "") -> str:
        place = f"left:{at[0] / layout.size[0]:.1%};top:{at[1] / layout.size[1]:.1%}"
        return f"<button style='{place}' aria-label='{label}' {attributes}>{sign}</button>"

    pairs = [move for move in moves if isinstance(move, tb.TongaMove)]
    for cell in dict.fromkeys(move.white for move in pairs):
        if cell == white:
            yield button(layout.center(cell), f"Take back {cell}", "class=placed formmethod=get")
        elif (move := f"{white},{cell}") in map(str, pairs):
            yield button(layout.center(cell), move, f"name=move value={move}", "●")
        else:
            yield button(layout.center(cell), cell, f"name=white value={cell} formmethod=get")
    for move in map(str, moves):
        if point := layout.arrow(move):
            yield button(point, move, f"class=push name=move value={move}", ARROWS[move[-1]])


async def show(request: Request) -> Response:
    with opened(request) as table:
        view, me = tb.view(table.record), player(request)
    names, board, form = list(map(escape, view["names"])), view["picture"], ""
    if outcome := view["outcome"]:
        status = escape(f"{outcome['headline']}. {outcome['reason']}")
        form = "<p id=over><a href=/>A new game</a>"
    elif table.players == [me]:
        status = f"Send your friend this page's address: {escape(str(request.url))}"
    elif len(table.players) == 1:
        status = f"{names[0]} invites you.{NAME} <button>Join</button>"
    elif table.is_turn_of(me):
        side = f", as {view['colors'][view['to_move']]}" if view["game"] == "tonga" else ""
        status = f"Your move{side}. {escape(view['task'])}"
        board += "".join(buttons(table.record.final, request.query_params.get("white")))
        board += f"<input type=hidden name=ply value={len(table.record.moves)}>"
    else:
        status = f"{names[view['to_move']]} is thinking."
    if len(table.players) == 2 and me in table.players and not outcome:
        form = """<p><button name=resign onclick="return confirm('Resign?')">Resign</button>"""
    clocks = "".join(
        f"<span><bdi>{name}</bdi> {int(seconds // 60)}:{int(seconds % 60):02}</span>"
        for name, seconds in zip(names, table.seconds, strict=True)
    )
    return page(
        request,
        f"""<p class=live id=clocks>{clocks}</p><form class=live id=game method=post><p>{status}
<div class=board>{board}</div>{form}</form>{POLL}""",
    )


def site(file: str) -> Starlette:
    with transaction(file) as database:
        columns = "key PRIMARY KEY, record, players, seconds0, seconds1, saved_at"
        database.execute(f"CREATE TABLE IF NOT EXISTS games ({columns})")
    routes = [Route("/", lobby, methods=["GET", "POST"]), Route("/{key}", show)]
    app = Starlette(routes=[*routes, Route("/{key}", act, methods=["POST"])])
    app.state.file = file
    return app


if __name__ == "__main__":
    port = int(sys.argv[1]) if sys.argv[1:] else 8000
    uvicorn.run(site(sys.argv[2] if sys.argv[2:] else "online.sqlite"), port=port, access_log=False)
