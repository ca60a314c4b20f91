"""`examples/online.py`, as its players and its visitors meet it."""

import asyncio
import re
import runpy
import socket
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from html import escape
from pathlib import Path

import httpx
import pytest
import uvicorn

import tonga_balls as tb
from browsers import browser  # noqa: F401

new_site = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "online.py"))["site"]


class Person:
    """A browser. Each request goes to a new site on the same file, as after a restart."""

    def __init__(self, file, address="/"):
        self.file, self.address, self.cookies = file, address, None
        self.send("GET")

    def send(self, method, **options):
        site = {
            "transport": httpx.ASGITransport(new_site(self.file)),
            "base_url": "http://testserver",
        }
        client = httpx.AsyncClient(**site, cookies=self.cookies, follow_redirects=True)
        # On a thread of its own, since Playwright keeps a loop running on this one.
        with ThreadPoolExecutor(1) as thread:
            answer = thread.submit(
                asyncio.run, client.request(method, self.address, **options)
            ).result()
        self.address, self.cookies = answer.url.path, client.cookies
        return answer

    def look(self, **query):
        return self.send("GET", params=query).text

    def post(self, **form):
        return self.send("POST", data=form)

    def play(self, move):
        return self.post(move=str(move), ply=len(stored(self.file).moves))


def stored(file):
    with closing(sqlite3.connect(file)) as database:
        return tb.Record.from_text(*database.execute("SELECT record FROM games").fetchone())


def offered(page, name):
    return set(re.findall(rf"name={name} value=([\w,]+)", page))


@pytest.fixture
def file(tmp_path):
    return tmp_path / "online.sqlite"


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    now = [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[0])
    return now


def hosting(file, game="Tonga"):
    host = Person(file)
    host.post(name="<b>Ana", minutes=1, game=game)
    return host


def seated(file, game="Tonga"):
    host = hosting(file, game)
    guest = Person(file, host.address)
    guest.post(name='"><i>Bo')
    return host, guest


@pytest.mark.parametrize("game", ["Tonga", "Balls"])
def test_two_people_play_a_whole_game_with_the_buttons(file, game):
    people = seated(file, game)
    while not (state := stored(file).final).is_over:
        mover, moves = people[state.to_move], state.legal_moves()
        page = mover.look()
        if game == "Tonga":
            assert offered(page, "white") == {move.white for move in moves}
            moves = [move for move in moves if move.white == moves[0].white]
            page = mover.look(white=moves[0].white)
        assert offered(page, "move") == set(map(str, moves))
        assert not re.search("<b>|<i>", page + people[1 - state.to_move].look())
        (ply,) = offered(page, "ply")
        page = mover.post(move=str(moves[0]), ply=ply).text
        assert stored(file).final == state.play(moves[0])
    assert escape(tb.view(stored(file))["outcome"]["headline"]) in page
    assert not re.search("<b>|<i>", page)


def test_no_clock_runs_before_the_guest_has_come(file, clock):
    host = hosting(file)
    host.play("d4,d5")
    clock[0] += 3600
    guest = Person(file, host.address)
    assert "<b>" not in guest.look()
    assert guest.post(name="Bo").text.count(" 1:00<") == 2
    assert stored(file).moves == ()


def test_the_movers_clock_runs_out(file, clock):
    host, guest = seated(file)
    host.play("d4,d5")
    clock[0] += 20
    assert re.findall(r" (\d:\d\d)<", guest.play("c3,c4").text) == ["1:00", "0:40"]
    clock[0] += 3600
    assert "Ana ran out of time" in guest.post(resign="").text
    assert stored(file).ending == ("time", 0)


def test_only_a_seats_own_browser_acts_for_it(file):
    host = hosting(file)
    host.post(name="Ana again")
    guest, visitor = Person(file, host.address), Person(file, host.address)
    guest.post(name="Bo")
    host.play("d4,d5")
    before = stored(file)
    assert before.names == ("<b>Ana", "Bo")
    host.play("c3,c4"), visitor.play("c3,c4"), visitor.post(name="Cy"), visitor.post(resign="")
    assert stored(file) == before
    secret = guest.cookies["player"]
    assert secret not in host.look() + guest.look() + file.read_text("latin-1")
    guest.post(resign="")
    assert stored(file).ending == ("resignation", 1)


def test_no_other_process_writes_between_reading_a_game_and_saving_it(file, monkeypatch):
    guest, read, attempts = Person(file, hosting(file).address), tb.Record.from_text, []

    def read_beside_a_writer(text):
        is_locked = pytest.raises(sqlite3.OperationalError, match="locked")
        with closing(sqlite3.connect(file, timeout=0)) as other, is_locked:
            other.execute("DELETE FROM games")
        attempts.append(text)
        return read(text)

    monkeypatch.setattr(tb.Record, "from_text", read_beside_a_writer)
    assert "Resign" in guest.post(name="Bo").text
    assert attempts


def test_a_form_from_an_outdated_page_plays_nothing(file):
    host, guest = seated(file)
    host.play("d4,d5"), guest.play("c3,c4")
    host.post(move="a1,a2", ply=0)
    assert len(stored(file).moves) == 2


def test_an_occupied_cell_is_no_first_click(file):
    host, guest = seated(file)
    host.play("d4,d5")
    assert guest.look(white="d4") == guest.look(white="<b>") == guest.look()


def test_bad_input_is_refused(file):
    host, _ = seated(file)
    assert [host.play(move).status_code for move in ("", "a1,g7", "4L")] == [400] * 3
    assert host.post(move="x" * 2000).status_code == 413
    host.cookies = None
    assert host.play("d4,d5").status_code == 403
    good = {"name": "Ana", "minutes": "1", "game": "Tonga"}
    for bad in {"name": "x" * 21}, {"minutes": "0"}, {"minutes": "601"}, {"game": "Go"}:
        assert Person(file).post(**good | bad).status_code == 400
    assert Person(file, "/no-such-game").send("GET").status_code == 404


@pytest.fixture
def address(file):
    server = uvicorn.Server(uvicorn.Config(new_site(file), log_level="error"))
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor(1) as pool:
        pool.submit(server.run, [listener])
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True


@pytest.mark.parametrize("game", ["Tonga", "Balls"])
def test_two_phones_play_by_tapping_the_picture(browser, address, file, game):  # noqa: F811
    phone = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
    with browser.new_context(**phone) as one, browser.new_context(**phone) as other:
        host, guest = pages = one.new_page(), other.new_page()
        host.goto(address)
        with host.expect_navigation():
            host.get_by_role("button", name=game).tap()
        guest.goto(host.url)
        guest.get_by_role("button", name="Join").tap()
        for _ in range(2):
            state = stored(file).final
            page, move = pages[state.to_move], state.legal_moves()[0]
            page.get_by_text("Your move").wait_for()
            assert page.evaluate("document.documentElement.scrollWidth") == 360
            layout = tb.render.layout(state.game)
            cells = str(move).split(",")
            for x, y in map(layout.center, cells) if game == "Tonga" else [layout.arrow(move)]:
                box = page.locator(".board > svg").bounding_box()
                scale = box["width"] / layout.size[0]
                with page.expect_navigation():
                    page.touchscreen.tap(box["x"] + scale * x, box["y"] + scale * y)
            assert stored(file).final == state.play(move)
