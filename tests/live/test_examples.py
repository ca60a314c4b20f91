"""The programs in `examples/` that embed a game."""

import asyncio
import re
import runpy
import sqlite3
import time
from contextlib import closing
from html import escape
from itertools import product
from pathlib import Path

import pytest
from starlette.testclient import TestClient

import tonga_balls as tb
from processes import PATIENCE

EXAMPLES = Path(__file__).parent.parent.parent / "examples"


def test_the_pygame_example_plays_a_whole_game_by_mouse(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr("sys.argv", ["pygame_tonga.py", "2"])
    monkeypatch.chdir(tmp_path)
    import pygame

    def saved():
        return tb.Record.from_text(Path("pygame-tonga.txt").read_text("utf-8"))

    def clicks(move):
        points = map(tb.render.layout(saved().start.game).center, (move.white, move.black))
        return [pygame.event.Event(pygame.MOUSEBUTTONDOWN, button=1, pos=at) for at in points]

    def frames():
        deadline = time.monotonic() + PATIENCE
        yield clicks(tb.TongaMove("d4", "d5"))
        assert str(saved().moves[0]) == "d4,d5"
        yield [pygame.event.Event(pygame.KEYDOWN, unicode=key) for key in "uh "]
        assert saved().moves == ()
        while not (state := saved().final).is_over:
            assert time.monotonic() < deadline
            yield clicks(state.legal_moves()[0]) if state.to_move == 0 else []
        yield [pygame.event.Event(pygame.QUIT)]

    monkeypatch.setattr(pygame.event, "get", frames().__next__)
    runpy.run_path(str(EXAMPLES / "pygame_tonga.py"), run_name="__main__")
    pygame.quit()
    assert saved().final.is_over


@pytest.mark.parametrize("guests", [1, 20])
def test_the_chat_bot_hosts_games(guests):
    serve = runpy.run_path(str(EXAMPLES / "chat_bot.py"))["serve"]

    async def play(port):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)

        async def ask(message, answer):
            writer.write(message.encode())
            while not (found := re.search(answer, line := (await reader.readline()).decode())):
                assert line
            return found[1]

        turn = r"Your move: (\S+)|Game over"
        first = await ask("", turn)
        assert await ask("level 11\n", "Sorry, (a level)")
        await ask(f"{first}\n", turn)
        move = await ask("undo\n", turn)
        assert move == first
        while move:
            move = await ask(f"{move}\n", turn)
        if guests == 1:
            assert await ask("review\n", "(blunders)")
        writer.close()

    async def host():
        async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
            port = server.sockets[0].getsockname()[1]
            await asyncio.gather(*map(play, [port] * guests))

    asyncio.run(asyncio.wait_for(host(), PATIENCE))


class Online:
    """Each request goes to a new site on the same file, as after a restart."""

    def __init__(self, folder, game):
        site = runpy.run_path(str(EXAMPLES / "online.py"))["site"]
        self.client = lambda: TestClient(site(folder / "games.sqlite"))
        form = {"you": "<b>Ana", "friend": "Bo", "minutes": "1", "game": game}
        page = self.client().post("/", data=form)
        self.links = [str(page.url), re.search(r"link: (\S+)", page.text)[1]]
        self.folder = folder

    def post(self, seat, **form):
        return self.client().post(self.links[seat], data=form).text

    def record(self):
        with closing(sqlite3.connect(self.folder / "games.sqlite")) as database:
            return tb.Record.from_text(*database.execute("SELECT record FROM games").fetchone())

    def play(self, seat, move):
        layout, sides = tb.render.layout(self.record().start.game), range(30, 420, 12)
        if isinstance(move, tb.BallsMove):
            x, y = next(at for at in product(sides, sides) if layout.move_at(*at) == move)
            return self.post(seat, x=x, y=y)
        (x, y), (then_x, then_y) = map(layout.center, (move.white, move.black))
        white = re.search(r'name=white value="(\w*)"', self.post(seat, x=x, y=y))[1]
        return self.post(seat, x=then_x, y=then_y, white=white)


@pytest.mark.parametrize("game", ["Tonga", "Balls"])
def test_two_people_play_a_whole_game_online(tmp_path, game, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 0)
    site = Online(tmp_path, game)
    assert "not your turn" in site.post(1, x=99, y=99)
    while not (state := site.record().final).is_over:
        page = site.play(state.to_move, move := state.legal_moves()[0])
        assert site.record().moves[-1] == move
    assert escape(tb.view(site.record())["outcome"]["headline"]) in page
    assert "<b>Ana" not in page


def test_the_clock_runs_out_online(tmp_path, monkeypatch):
    site, began = Online(tmp_path, "Tonga"), time.time()
    site.play(0, tb.TongaMove("d4", "d5"))
    monkeypatch.setattr(time, "time", lambda: began + 3600)
    assert "Bo ran out of time" in site.post(0, resign="yes")
    assert site.record().ending == ("time", 1)
    assert site.client().get("/no-such-game").status_code == 404
