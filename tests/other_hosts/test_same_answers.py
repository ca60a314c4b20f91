"""Python, C and JavaScript give the same answers to the same seeded requests."""

import json
import random
from collections import Counter
from pathlib import Path

import pytest

import tonga_balls as tb
from other_hosts.built import HERE, WEB, in_c, in_node, output_of
from tonga_balls import _native
from variants import BALLS_GAMES, TONGA_GAMES

GAMES = 120
BOTS = ["random", "greedy", "mcts@300", "expert@1", "expert@500", "level@2.5"]
BOTS += [f"level@{level}" for level in range(1, 10)]
NAMES = ["Ана", '<b>"B" #2</b>', "😀\n", "a\udc80", ""]
ENDINGS = [None, None, {"reason": "resignation"}, {"reason": "time", "seat": 1}]
ENDINGS += [{"reason": "agreement"}, {"reason": "forfeit", "seat": [0, 2]}]


def in_python(route, request):
    try:
        return tb.handle(route, request)
    except tb.IllegalMoveError as error:
        return {"error": str(error), "code": error.code, "cell": error.cell}
    except ValueError as error:
        return {"error": str(error)}


def calls_for(game, rng):
    """Every route, at a random point of a random game."""
    seed = rng.choice([rng.randrange(100), rng.randrange(2**53)])
    whole = tb.simulate(game, 1, seed=seed).replay(0)
    view = tb.view(whole)
    new = {"game": view["game"], "rules": view["rules"], "seed": seed}
    start, moves = tb.dumps(whole.start), list(map(str, whole.moves))
    played = moves[: rng.randrange(len(moves))]
    names = [rng.choice(NAMES) for _ in range(game.players)]
    record = {"start": start, "moves": played, "names": names, "tags": {"Клуб": "a=b"}}
    record["ending"] = rng.choice(ENDINGS)
    lang = {"lang": ["en", "es", "bg"][seed % 3]}
    record |= lang
    position = {"state": start, "moves": played, "seed": seed} | lang
    saved = {
        "start": start,
        "moves": moves,
        "names": names,
        "format": rng.choice(["text", "jsonl"]),
    }
    text = tb.handle("export", saved)["text"]
    file = text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))
    cut = rng.randrange(len(file))
    yield from [("new", new), ("view", record), ("view", {"start": start, "moves": moves})]
    yield (
        "view",
        {"start": start, "moves": [*played, rng.choice(moves)], "seats": ["greedy"]} | lang,
    )
    yield from [("export", saved), ("export", record), ("import", file)]
    yield "import", file[:cut] + rng.randbytes(2) + file[cut:]
    yield from (("bot", position | {"bot": bot}) for bot in rng.sample(BOTS, 5))
    yield "hint", position | {"simulations": rng.choice([1, 50, 2000])}
    ending = {"start": tb.dumps(whole.undo(min(6, len(moves))).final), "moves": moves[-6:]}
    yield "review", ending | lang | {"seed": seed, "simulations": rng.choice([1, 300])}
    if game.size <= 6 and rng.random() < 0.3:
        yield "puzzle", new | {"difficulty": rng.choice([1, 2])}


def long_searches():
    """The page's own budgets, and one that fills Expert's memory."""
    for game in (tb.Tonga(), tb.Tonga(11), tb.Balls(), tb.Balls(4, size=9, claims=True)):
        whole = tb.simulate(game, 1, seed=1).replay(0)
        for back in (len(whole.moves), len(whole.moves) // 2, len(whole.moves) // 3):
            position = {"state": tb.dumps(whole.undo(back).final), "seed": 2}
            yield "bot", position | {"bot": "level@10"}
            yield "hint", position | {"simulations": 20_000}
        yield "review", {"start": tb.dumps(whole.start), "moves": [str(whole.moves[0])]}
    yield "hint", {"state": tb.dumps(tb.Tonga().start()), "simulations": 300_000, "seed": 3}
    yield from (("puzzle", {"game": game, "seed": 20300102}) for game in ("tonga", "balls"))


def refused():
    start = tb.dumps(tb.Tonga().start())
    yield from [("view", {}), ("view", {"start": 5}), ("view", {"start": start, "bot": "greedy"})]
    yield from [("new", {"game": "go"}), ("new", {"game": "balls", "rules": {"size": 2**32 + 7}})]
    yield "view", {"start": start, "ending": {"reason": "time", "seat": 2**32}}
    yield "new", {"game": "tonga", "rules": {"head_start": [2**32, 0]}}
    yield "puzzle", {"game": "tonga", "difficulty": 2**32 + 1}
    yield from (("hint", {"state": start, "seed": seed}) for seed in (-1, 0.5, "7"))
    yield from [("import", b""), ("import", b"\0\xff"), ("import", b" " * 1_000_001)]
    yield "import", b"Game: Tonga\n4294967297. e5,e6\nResult: seat 4294967296 wins"
    for fields in ('"result": {"winners": [4294967296]}', '"start": {"to_move": 4294967296}'):
        yield "import", f'{{"version": 1, "game": "tonga", "moves": [], {fields}}}'.encode()


@pytest.fixture(scope="module")
def calls():
    rng = random.Random(1)
    games = rng.sample(TONGA_GAMES, GAMES // 2) + rng.choices(BALLS_GAMES, k=GAMES // 2)
    stored = sorted(Path(HERE.parent, "stored").glob("records-*"))
    files = [("import", path.read_bytes()) for path in stored]
    drawn = [call for game in games for call in calls_for(game, rng)]
    return [("setup", {}), *files, *drawn, *long_searches(), *refused()]


@pytest.fixture(scope="module")
def expected(calls):
    return [in_python(*call) for call in calls]


def test_the_requests_reach_every_route_and_its_refusals(calls, expected):
    answered = Counter(
        route for (route, _), it in zip(calls, expected, strict=True) if "error" not in it
    )
    assert set(answered) == set(_native.route_names())
    assert answered.total() > 0.8 * len(calls)
    assert len({answer["code"] for answer in expected if "code" in answer}) >= 4
    assert all("error" in in_python(*call) for call in refused())


@pytest.mark.parametrize(
    "host", [lambda calls: [in_c(*it) for it in calls], in_node], ids=["C", "JS"]
)
def test_a_host_answers_as_python_does(host, calls, expected):
    for call, answer, wanted in zip(calls, host(calls), expected, strict=True):
        assert answer == wanted, call


def test_the_types_describe_the_real_requests_and_answers(calls, expected, tmp_path):
    """As literals, a key that is missing, unknown or of another type is an error."""
    lines = [f"import {{ load }} from {json.dumps(str(WEB / 'tonga-balls.js'))};"]
    lines.append("const tb = await load();")
    for number, ((route, request), answer) in enumerate(zip(calls, expected, strict=True)):
        if "error" not in answer and (number % 7 == 0 or route == "puzzle"):
            given = {"setup": "", "import": "new Uint8Array()"}.get(route)
            given = json.dumps(request) if given is None else given
            lines.append(f"let a{number} = await tb.{route}({given});")
            lines.append(f"a{number} = {json.dumps(answer)};")
    lines += ["// @ts-expect-error", 'tb.new({ game: "balls", rules: { player: 3 } });']
    (tmp_path / "use.mts").write_text("\n".join(lines))
    output_of("tsc", "--noEmit", "--strict", "--module", "nodenext", "use.mts", cwd=tmp_path)
