"""A site where two people play each other with a clock: `python examples/online.py [PORT [FILE]]`.

It needs the `web` extra. Games are kept in SQLite, and each player has a secret link. The clocks
start with the first move, and run on while the site is down.
"""

import secrets
import sqlite3
import sys
import time
from dataclasses import dataclass
from datetime import date
from html import escape
from urllib.parse import parse_qsl, quote, urlencode

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

import tonga_balls as tb

GAMES: dict[str, tb.Game] = {"Tonga": tb.Tonga(7), "Balls": tb.Balls()}
HEAD = "<!doctype html><meta charset=utf-8><title>Play online</title><body style=font-family:Arial>"
LOBBY = f"""{HEAD}<h1>A new game</h1><form method=post>
<p><input name=you placeholder=You> against <input name=friend placeholder='Your friend'>
<p><input name=minutes type=number value=10 min=1 max=600> minutes each
<p>{" ".join(f"<button name=game value={name}>{name}</button>" for name in GAMES)}</form>"""


@dataclass
class Table:
    """A game, as one of its players has it."""

    database: sqlite3.Connection
    links: list[str]
    seat: int
    record: tb.Record
    seconds: list[float]
    """What each seat has left."""

    @classmethod
    def load(cls, request: Request) -> "Table":
        database, link = request.app.state.database, request.path_params["link"]
        row = database.execute("SELECT * FROM games WHERE link0 = ? OR link1 = ?", [link] * 2)
        if not (found := row.fetchone()):
            raise HTTPException(404, "There is no such game.")
        *links, text, seconds0, seconds1, saved_at = found
        record = tb.Record.from_text(text)
        table = cls(database, links, links.index(link), record, [seconds0, seconds1])
        if record.moves and not record.outcome:
            mover = record.final.to_move
            table.seconds[mover] = max(table.seconds[mover] - (time.time() - saved_at), 0)
            if not table.seconds[mover]:
                table.save(record.end("time"))
        return table

    def save(self, record: tb.Record) -> None:
        self.record = record
        row = [*self.links, record.to_text(), *self.seconds, time.time()]
        with self.database:
            self.database.execute("REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?)", row)

    def act(self, form: dict[str, str]) -> dict[str, str]:
        """Returns what the next page must remember: in Tonga, the first of two clicks."""
        state = self.record.final
        if "resign" in form:
            self.save(self.record.end("resignation", self.seat))
        elif state.to_move != self.seat:
            raise ValueError("it is not your turn")
        else:
            layout, point = tb.render.layout(state.game), [float(form.get(k, -1)) for k in "xy"]
            cell, white = layout.cell_at(*point), form.get("white")
            if isinstance(state, tb.TongaState) and cell and not white:
                return {"white": cell}
            if move := f"{white},{cell}" if white and cell else layout.move_at(*point):
                self.save(self.record.play(move))
        return {}


async def fields(request: Request) -> dict[str, str]:
    return dict(parse_qsl((await request.body()).decode(errors="replace")))


async def lobby(request: Request) -> Response:
    if request.method != "POST":
        return HTMLResponse(LOBBY)
    form = await fields(request)
    game, minutes = GAMES.get(form.get("game", "")), form.get("minutes", "")
    if not (game and minutes.isdecimal() and len(minutes) <= 3 and int(minutes)):
        raise HTTPException(400, "Choose a game, and a number of minutes.")
    names = [form.get("you", ""), form.get("friend", "")]
    record = tb.Record(game.start(), [], names=names, tags={"Date": str(date.today())})
    links = [secrets.token_urlsafe(), secrets.token_urlsafe()]
    Table(request.app.state.database, links, 0, record, [60.0 * int(minutes)] * 2).save(record)
    return RedirectResponse(f"/{links[0]}", 303)


async def act(request: Request) -> Response:
    # Nothing is awaited between loading and saving, so two requests cannot cross.
    form = await fields(request)
    try:
        query = Table.load(request).act(form)
    except ValueError as error:
        query = {"problem": str(error)}
    return RedirectResponse(f"{request.url.path}?{urlencode(query)}", 303)


async def show(request: Request) -> Response:
    table = Table.load(request)
    view, white = tb.view(table.record), request.query_params.get("white", "")
    clocks = (
        f"{name} {s // 60:.0f}:{s % 60 // 1:02.0f}"
        for name, s in zip(view["names"], table.seconds, strict=True)
    )
    if outcome := view["outcome"]:
        status = f"{outcome['headline']}. {outcome['reason']}"
    elif view["to_move"] != table.seat:
        status = f"{view['names'][view['to_move']]} is thinking."
    else:
        status = f"The white stone goes on {white}. Now the black one." if white else view["task"]
    invitation = f"Send your friend this link: {request.base_url}{table.links[1]}"
    return HTMLResponse(f"""{HEAD}{"" if outcome else "<meta http-equiv=refresh content=2>"}
<h2>{escape(" | ".join(clocks))}</h2>
<p>{escape(status)} <b>{escape(request.query_params.get("problem", ""))}</b>
<form method=post><input type=hidden name=white value="{escape(white)}">
<input type=image alt=Board src="data:image/svg+xml,{quote(view["picture"])}">
<p><button name=resign value=yes>Resign</button></form>
<p>{escape(invitation) if table.seat == 0 and len(view["history"]) < 2 else ""}""")


def site(file: str) -> Starlette:
    routes = [Route("/", lobby, methods=["GET", "POST"]), Route("/{link}", show)]
    app = Starlette(routes=[*routes, Route("/{link}", act, methods=["POST"])])
    app.state.database = sqlite3.connect(file, check_same_thread=False)
    columns = "link0 PRIMARY KEY, link1 UNIQUE, record, seconds0, seconds1, saved_at"
    app.state.database.execute(f"CREATE TABLE IF NOT EXISTS games ({columns})")
    return app


if __name__ == "__main__":
    port = int(sys.argv[1]) if sys.argv[1:] else 8000
    uvicorn.run(site(sys.argv[2] if sys.argv[2:] else "games.sqlite"), port=port, access_log=False)
