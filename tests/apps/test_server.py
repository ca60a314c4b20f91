"""The JSON routes, and what they refuse."""

import asyncio
import json
import re
import signal
import socket
import subprocess
import sys
import threading

import httpx
import pytest

import tonga_balls as tb
from platforms import WINDOWS
from processes import PATIENCE, send_signal
from tonga_balls._apps.cli import build_parser
from tonga_balls._apps.web.app import create_app
from tonga_balls._core import limits

TONGA = tb.dumps(tb.Tonga().start())
BALLS = tb.Balls().position("vbrgvrv/bgboroy/ovorgbg/vyb.ogb/yvryrby/boygorg/yvgryvo")
ENDLESS = {"state": TONGA, "bot": "mcts", "simulations": 10**15, "seed": 1}
FINISHED = tb.dumps(tb.Tonga(3).position("wb./bbb/www"))


@pytest.fixture(scope="module")
def client(server):
    with httpx.Client(base_url=server, timeout=PATIENCE, trust_env=False) as client:
        yield client


@pytest.fixture
def submitted(monkeypatch):
    """The searches of a server in this process, each with an event for its thread's end."""
    searches, submit = {}, tb.submit

    def watched(call):
        def work():
            try:
                return call()
            finally:
                ended.set()

        ended = threading.Event()
        searches[search := submit(work)] = ended
        return search

    monkeypatch.setattr(tb, "submit", watched)
    return searches


def ask(client, route, **fields):
    response = client.post(f"/api/{route}", content=json.dumps(fields))
    assert response.status_code == 200, response.text
    return response.json()


def test_a_new_game_is_the_librarys(client):
    start = ask(client, "new", game="balls", rules={"players": 3}, seed=7)["start"]
    assert tb.loads(start) == tb.Balls(3).start(7)


def test_setup_offers_every_board(client):
    games = client.get("/api/setup").json()["games"]
    assert [board["size"] for board in games["tonga"]["boards"]] == list(range(3, 12))
    assert len(games["balls"]["boards"]) == 8


def test_a_view_tells_all_that_a_front_end_needs(client):
    view = ask(client, "view", start=tb.dumps(BALLS), moves=["4 left"], names=["Ana", ""])
    after = BALLS.play("4L")
    assert tb.loads(view["state"]) == after
    assert view["names"] == ["Ana", "Player 2"]
    assert view["history"] == [{"move": "4L", "seat": 0, "taken": 5, "haul": "3 blue and 2 green"}]
    assert view["last"]["slides"] == BALLS.preview("4L").slides
    assert [legal["move"] for legal in view["legal"]] == list(map(str, after.legal_moves()))
    assert view["picture"] == tb.render.svg(tb.Record(BALLS, ["4L"], names=["Ana", ""]))


@pytest.mark.parametrize("bot", ["random", "greedy", "mcts", "expert", "Expert@50", "level@4"])
def test_bots_play_legal_moves(client, bot):
    answer = ask(client, "bot", state=tb.dumps(BALLS), bot=bot, seconds=0.02)
    assert answer["move"] in BALLS.legal_moves()


def test_a_weak_level_is_told_the_last_move(client):
    request = {"state": tb.dumps(tb.Tonga(11).start()), "moves": ["b2,a1"], "bot": "level@1"}
    cells = [ask(client, "bot", **request)["move"].split(",")[0] for _ in range(200)]
    # About 45% lie in this corner, and without the last move 12%.
    assert sum(cell[0] <= "d" and int(cell[1:]) <= 4 for cell in cells) > 50


@pytest.mark.parametrize(
    ("route", "fields"),
    [
        ("bot", {"state": TONGA, "moves": ["e5,e6"], "bot": "expert"}),
        ("hint", {"state": tb.dumps(BALLS)}),
        ("review", {"start": TONGA, "moves": ["e5,e6", "a1,a2"]}),
    ],
)
def test_a_seeded_search_has_the_same_answer_without_the_server(client, route, fields):
    request = fields | {"seed": 3, "simulations": 500}
    assert ask(client, route, **request) == tb.handle(route, request)


def test_hints_come_best_first(client):
    moves = ask(client, "hint", state=tb.dumps(BALLS), seconds=0.02)["moves"]
    assert {hint["move"] for hint in moves} == {"4L", "4R", "dD"}
    assert moves[0]["value"] >= moves[-1]["value"]


@pytest.mark.parametrize("format", ["text", "jsonl"])
def test_export_and_import_agree(client, format):
    game = {"start": TONGA, "moves": ["e5,e6"], "names": ["<b>Ана</b>", "Expert bot"]}
    text = ask(client, "export", **game, format=format)["text"]
    (found,) = client.post("/api/import", content=text.encode("utf-16")).json()["games"]
    assert found.items() >= (game | {"seats": ["human", "expert"]}).items()


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("view", "{", "JSON"),
        ("view", b"\xff", "JSON"),
        ("view", "[" * 25_000 + "]" * 25_000, "nested"),
        ("view", [], "expected an object"),
        ("view", {}, "lacks the key 'start'"),
        ("view", {"start": "nonsense"}, "nonsense"),
        ("view", {"start": TONGA, "moves": [5]}, "moves[0]"),
        ("view", {"start": TONGA, "moves": ["a1,i9"]}, "a1"),
        ("view", {"start": TONGA, "names": ["one"]}, "names"),
        ("new", {"game": "chess"}, "unknown game"),
        ("new", {"game": "tonga", "rules": {"size": "9"}}, "size"),
        ("new", {"game": "balls", "seed": 2**70}, "seed"),
        ("export", {"start": TONGA, "format": "pgn"}, "format"),
        ("bot", {"state": TONGA, "bot": "random:choice"}, "unknown bot"),
        ("bot", {"state": TONGA, "bot": "expert", "seconds": 3600}, "at most"),
        ("hint", {"state": TONGA, "seconds": float("nan")}, "not valid JSON"),
        ("hint", {"state": TONGA, "seconds": 0}, "above 0"),
        ("bot", {"state": TONGA, "bot": "mcts@6s"}, "at most 5"),
        ("hint", {"state": FINISHED}, "over"),
        ("bot", {"state": TONGA, "bot": "level@11"}, "from 1 to 10"),
        ("puzzle", {"game": "balls", "rules": {"players": 3}}, "two players"),
        ("import", "Game: Tonga\n\ne5,e5", "line 3"),
        ("import", "", "no game"),
        ("import", "Game: Tonga\n" * 1001, "at most"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_request_is_refused_with_its_cause(client, route, body, cause):
    content = body if isinstance(body, str | bytes) else json.dumps(body)
    response = client.post(f"/api/{route}", content=content)
    assert response.status_code == 400
    assert cause in response.json()["error"]


def test_size_is_capped_also_without_a_declared_length(client):
    body = b" " * 1_000_001
    assert client.post("/api/import", content=body).status_code == 413
    assert client.post("/api/view", content=iter([body])).status_code == 413


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1"}, 200),
        ({"Host": "[::1]:1"}, 200),
        ({"Host": "localhost.example"}, 400),
        ({"Host": "192.0.2.1"}, 400),
        ({"Host": "[oops"}, 400),
        ({"Origin": "http://other.example"}, 403),
    ],
)
def test_only_the_servers_own_names_are_answered(client, headers, status):
    assert client.get("/", headers=headers).status_code == status


def test_the_page_is_served_with_a_policy(client):
    response = client.get("/main.js")
    assert response.headers["Content-Type"].startswith("text/javascript")
    assert "default-src 'self'" in response.headers["Content-Security-Policy"]
    assert client.get("/api/nothing").status_code == 404


@pytest.mark.parametrize("path", ["/a%3Fb", "/con", "/a%00b", "/D:/x", "/" + "a" * 300])
def test_a_name_that_no_file_can_have_is_not_found(client, path):
    assert client.get(path).status_code == 404


def test_while_bots_think_others_are_answered_and_a_crowd_is_turned_away(monkeypatch, submitted):
    monkeypatch.setattr(limits, "MAX_ANSWER_SECONDS", PATIENCE)

    async def crowd(client):
        searches = [
            asyncio.create_task(client.post("/api/bot", json=ENDLESS))
            for _ in range(limits.MAX_SEARCHES_ACCEPTED + 1)
        ]
        try:
            (refused,), others = await asyncio.wait(searches, return_when=asyncio.FIRST_COMPLETED)
            assert refused.result().status_code == 503
            assert (await client.post("/api/view", json={"start": TONGA})).status_code == 200
            quick = await client.post("/api/bot", json={"state": TONGA, "bot": "level@9"})
            assert quick.status_code == 200
            assert not any(search.done() for search in others)
        finally:
            while not all(search.done() for search in searches):
                for running in submitted:
                    running.stop()
                await asyncio.sleep(0.001)
        assert all(list(answer.json()) == ["move"] for answer in await asyncio.gather(*others))

    asyncio.run(crowd(in_process("127.0.0.1")))


@pytest.mark.parametrize(("host", "status"), [("192.0.2.1:8000", 200), ("other.example", 400)])
def test_a_server_on_every_address_answers_to_numbers_but_not_to_names(host, status):
    request = in_process("0.0.0.0").get("/", headers={"Host": host})
    assert asyncio.run(request).status_code == status


@pytest.mark.parametrize("method", ["POST", "OPTIONS"])
@pytest.mark.parametrize("origin", ["https://my.example", "http://my.example", "null"])
def test_one_other_site_can_be_let_in(method, origin):
    args = build_parser().parse_args(["serve", "--allow-origin", "HTTPS://My.example:443/game/"])
    headers = {"Origin": origin, "Access-Control-Request-Method": "POST"}
    headers["Access-Control-Request-Headers"] = "content-type"
    client = in_process("127.0.0.1", args.allow_origin)
    answer = asyncio.run(
        client.request(method, "/api/view", headers=headers, json={"start": TONGA})
    )
    expected = (200, origin) if origin == "https://my.example" else (403, None)
    assert (answer.status_code, answer.headers.get("Access-Control-Allow-Origin")) == expected


def in_process(host, allowed_origin=None):
    transport = httpx.ASGITransport(create_app(host, allowed_origin))
    return httpx.AsyncClient(transport=transport, base_url="http://localhost")


def test_an_upload_with_a_fault_gives_its_other_games(client):
    text = "Game: Tonga\ne5,e6\nGame: Tonga\ne5,e5\nGame: Tonga\nd4,d5"
    answer = client.post("/api/import", content=text).json()
    assert [game["moves"] for game in answer["games"]] == [["e5,e6"], ["d4,d5"]]
    assert ["line 4" in fault for fault in answer["faults"]] == [True]


def test_a_search_has_a_deadline(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ANSWER_SECONDS", 0.05)
    answer = asyncio.run(in_process("127.0.0.1").post("/api/bot", json=ENDLESS))
    assert (answer.status_code, "no answer within" in answer.text) == (503, True)


def test_a_site_is_named_in_ascii(capsys):
    with pytest.raises(SystemExit):
        build_parser().parse_args(["serve", "--allow-origin", "https://straße.example"])
    assert "ASCII form" in capsys.readouterr().err


def test_a_view_says_how_far_undo_goes(client):
    game = {"start": TONGA, "moves": ["e5,e6", "d4,d5"]}
    seats = (None, ["human", "greedy"], ["greedy"] * 2)
    assert [ask(client, "view", **game, seats=each)["undo"] for each in seats] == [1, 2, 0]


def test_a_search_is_stopped_when_its_client_leaves(monkeypatch, submitted):
    monkeypatch.setattr(limits, "MAX_ANSWER_SECONDS", 10 * PATIENCE)
    messages = [{"type": "http.request", "body": json.dumps(ENDLESS).encode()}]

    async def receive():
        if messages:
            return messages.pop()
        while not any(search.running() for search in submitted):
            await asyncio.sleep(0.001)
        return {"type": "http.disconnect"}

    scope = {"type": "http", "method": "POST", "path": "/api/bot", "query_string": b""}
    scope["headers"] = [(b"host", b"127.0.0.1")]
    asyncio.run(create_app("127.0.0.1")(scope, receive, lambda _: asyncio.sleep(0)))
    (ended,) = submitted.values()
    assert ended.wait(PATIENCE)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGBREAK if WINDOWS else signal.SIGTERM])
def test_a_signal_ends_the_server_quietly_during_an_upload_and_a_search(number):
    command = [sys.executable, "-m", "tonga_balls", "serve", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as process:
        port = int(re.search(r"1:(\d+)", process.stdout.readline())[1])
        body = json.dumps({"state": TONGA, "bot": "expert", "seconds": 5})
        head = f"POST /api/bot HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {len(body)}\r\n\r\n"
        with (
            socket.create_connection(("127.0.0.1", port)) as stalled,
            socket.create_connection(("127.0.0.1", port)) as waiting,
        ):
            stalled.sendall(head.encode())
            waiting.sendall((head + body).encode())
            httpx.get(f"http://127.0.0.1:{port}/api/setup", trust_env=False, timeout=PATIENCE)
            send_signal(process.pid, number)
            assert process.communicate(timeout=PATIENCE)[1].strip() == ""
            assert waiting.recv(100) == b""
