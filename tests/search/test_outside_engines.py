"""`bots.Engine`, with our own engine, the example in C, and programs that misbehave."""

import gc
import io
import multiprocessing
import os
import pickle
import shutil
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import psutil
import pytest

import tonga_balls as tb
from platforms import WINDOWS, windows_only
from processes import PATIENCE
from tonga_balls._apps.cli import main
from tonga_balls._apps.cli.named_bots import bot_names
from tonga_balls.bots import Engine, Random

START = tb.Tonga(3).start()
FAKE = """
import os, subprocess, sys, time
print(os.getpid(), file=open(sys.argv[1], "a"), flush=True)
for line in sys.stdin:
    print(line.strip(), file=open(sys.argv[1] + ".log", "a"), flush=True)
    word = line.split()[0]
    print({"ugi": "ugiok", "isready": "readyok"}.get(word, ""), flush=True)
    if word == "go":
        exec(sys.argv[2])
        sys.stdout.flush()
time.sleep(1000)
"""


def fake(folder, on_go, **keywords):
    """It notes its process in `pids`, and ignores both `quit` and the end of its input."""
    return Engine([sys.executable, "-c", FAKE, folder / "pids", on_go], **keywords)


def assert_all_end(folder):
    def is_running(pid):
        try:
            return psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    pids, deadline = (folder / "pids").read_text().split(), time.monotonic() + PATIENCE
    assert pids
    while any(map(is_running, pids)):
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    if WINDOWS and not shutil.which("cc"):
        pytest.skip("there is no C compiler that runs on Windows")
    program = tmp_path_factory.mktemp("an example") / "engine"
    source = Path(__file__).parents[2] / "examples" / "engine.c"
    subprocess.run(["cc", "-Wall", "-Werror", "-o", program, source], check=True)
    return program


@pytest.mark.parametrize("game", [tb.Tonga(), tb.Tonga(11, diagonal=False)], ids=repr)
def test_the_example_in_c_beats_random_play(example, game):
    assert tb.match(game, Engine([example]), Random(), 40, seed=1).score.low > 0.7


def test_the_command_line_names_an_engine(example, capsys):
    bots = f"greedy, engine('{example}' --flag a,b)@100"
    assert main(["tournament", "tonga", "--bots", bots, "--games", "2"]) == 0
    assert "a,b)@100" in capsys.readouterr().out
    assert main(["match", "tonga", "engine(./missing)", "random"]) == 1
    assert "no such program" in capsys.readouterr().err


def test_our_own_engine_plays_the_same_match_on_threads_and_workers():
    command = [sys.executable, "-m", "tonga_balls", "engine", "tonga"]
    with Engine(command, simulations=30) as engine:
        arguments = tb.Balls(3, size=5, claims=True), engine, Random(), 24
        alone = tb.match(*arguments, seed=1, threads=1).records()
        assert tb.match(*arguments, seed=1, threads=3).records() == alone
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            assert tb.match(*arguments[:3], 6, seed=1, executor=pool).records() == alone[:6]
        assert pickle.loads(pickle.dumps(engine)) == engine


def test_a_line_may_begin_with_a_byte_order_mark(tmp_path):
    with fake(tmp_path, r"os.write(1, b'\xef\xbb\xbfbestmove a1,a2\n')") as engine:
        assert str(engine(START)) == "a1,a2"


def test_one_process_serves_many_games(tmp_path):
    last_move = tb.Tonga(3).position("wbw/bwb/...")
    with fake(tmp_path, "print('bestmove a1,b1 ponder x')", seconds=0.25, simulations=7) as engine:
        tb.simulate(last_move, 3, engine, threads=1, seed=1)
    assert len((tmp_path / "pids").read_text().split()) == 1
    game = ["uginewgame", "isready", "position", "go movetime 250 nodes 7"]
    log = (tmp_path / "pids.log").read_text().splitlines()
    assert [line.split(" fen ")[0] for line in log] == ["ugi", "isready", *game * 3, "quit"]
    assert_all_end(tmp_path)


def logged(folder, start):
    lines = (folder / "pids.log").read_text().splitlines()
    return [line for line in lines if line.startswith(start)]


ANY_MOVE = """
import tonga_balls._native as native
fen = [each for each in open(sys.argv[1] + '.log') if ' fen ' in each][-1].split(' fen ')[1]
print('bestmove', native.read_fen(fen, native.Tonga().start()).legal_moves()[0])
"""


@pytest.mark.parametrize("game", [tb.Tonga(4), tb.Balls(3, size=5, claims=True)], ids=repr)
def test_it_is_told_of_each_new_game_once(tmp_path, game):
    with fake(tmp_path, ANY_MOVE, timeout=PATIENCE) as engine:
        tb.simulate(game, 3, [engine, Random(), engine][: game.players], seed=1, threads=1)
        tb.simulate(game, 2, engine, seed=1, threads=1)
        state = game.start(1)
        while not state.is_over:
            state = state.play(tb.think(engine, state).result())
    assert len(logged(tmp_path, "uginewgame")) == 6


@pytest.mark.parametrize(
    ("option", "setting"),
    [
        ("seed type spin default 7 min 5 max 5", ["setoption name seed value 5"]),
        ("SEED type spin default -1 min -1 max 1", ["setoption name SEED value 1"]),
        ("Seed Book type string default none", []),
    ],
)
def test_a_seed_is_set_by_its_whole_name_and_within_its_range(tmp_path, option, setting):
    script = FAKE.replace('"ugiok"', f'"option name {option}\\nugiok"')
    with Engine(
        [sys.executable, "-c", script, tmp_path / "pids", "print('bestmove a1,a2')"]
    ) as bot:
        bot(START)
    assert logged(tmp_path, "setoption") == setting


def test_a_stop_is_passed_on(tmp_path):
    on_go = "print('bestmove a1,a2' if sys.stdin.readline() == 'stop\\n' else '')"
    with fake(tmp_path, on_go, seconds=10**6) as engine:
        search = tb.think(engine, START)
        search.stop()
        assert str(search.result(PATIENCE)) == "a1,a2"


@pytest.mark.parametrize("threads", [1, 2])
def test_cancelling_a_match_ends_its_engines(tmp_path, threads):
    engine = fake(tmp_path, "time.sleep(1000)", seconds=10**6)
    search = tb.submit(tb.match, START.game, engine, Random(), seed=1, threads=threads)
    while not (tmp_path / "pids.log").exists() or len(logged(tmp_path, "go")) < threads:
        time.sleep(0.01)
    search.cancel()
    assert_all_end(tmp_path)


def test_an_engine_that_never_reads_times_out():
    script = "while True: print('ugiok\\nreadyok\\nbestmove a1,a2', flush=True)"
    engine = Engine([sys.executable, "-c", script], timeout=1)
    with pytest.raises(TimeoutError, match="read no input"):
        any(engine(START) is None for _ in range(10**6))


def test_a_path_may_hold_brackets():
    names = """greedy engine("./Engine (2) new/eng")@5,engine(./a(b) 'c) d')"""
    assert bot_names(names) == ["greedy", 'engine("./Engine (2) new/eng")@5', names[40:]]


def test_several_think_at_once(tmp_path):
    meet = "\nwhile len(open(sys.argv[1]).read().split()) < 3: time.sleep(0.01)\n"
    engine = fake(tmp_path, meet + "print('bestmove a1,b1')", timeout=PATIENCE)
    assert tb.simulate(tb.Tonga(3).position("wbw/bwb/..."), 9, engine, threads=3, seed=1).games == 9
    del engine
    gc.collect()
    assert len((tmp_path / "pids").read_text().split()) == 3
    assert_all_end(tmp_path)


@pytest.mark.parametrize(
    ("on_go", "error", "words"),
    [
        (
            "sys.exit('out of cheese')",
            RuntimeError,
            "(?s)status 1 before its bestmove.*\n  out of cheese",
        ),
        ("print('info hmm')", TimeoutError, "(?s)no bestmove within 2.1 s.*\n  info hmm"),
        ("while True: print('x' * 9999)", TimeoutError, "\n  xxx"),
        ("print('bestmove a1,c3')", tb.IllegalMoveError, "(?s)bad move.*\n  bestmove a1,c3"),
        ("os.write(1, b'bestmove \\xff\\n')", tb.ParseError, "bad move"),
        ("print('bestmove')", tb.ParseError, "bad move"),
    ],
)
def test_a_fault_quotes_the_last_lines_and_ends_the_process(tmp_path, on_go, error, words):
    engine = fake(tmp_path, on_go, timeout=2)
    with pytest.raises(error, match=words):
        engine(START)
    assert_all_end(tmp_path)


def test_a_crash_forfeits_one_game_and_the_engine_starts_again(tmp_path):
    engine = fake(tmp_path, "sys.exit(3)")
    results = tb.match(
        START.game, engine, Random(), 4, opening=0, on_error="forfeit", threads=1, seed=1
    )
    assert results.forfeits == (4, 0)
    assert len((tmp_path / "pids").read_text().split()) == 4
    assert "status 3" in results.causes[0]


@pytest.mark.parametrize("ending", ["pass", "os._exit(0)", "os.kill(os.getpid(), 9)"])
def test_no_process_outlives_its_owner(tmp_path, ending):
    sleeper = "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(999)'])"
    helper = f"print({sleeper}.pid, file=open(sys.argv[1], 'a'), flush=True)"
    engine = fake(tmp_path, f"{helper}; print('bestmove a1,a2')")
    code = (
        f"import os, tonga_balls as tb; bot = tb.bots.{engine!r}; bot(tb.Tonga().start()); {ending}"
    )
    subprocess.run([sys.executable, "-c", code], check=False, timeout=PATIENCE)
    assert len((tmp_path / "pids").read_text().split()) == 2
    assert_all_end(tmp_path)


def test_a_command_is_a_list_that_starts_only_when_needed():
    with pytest.raises(TypeError, match="must be a list"):
        Engine("engine --fast")
    engine = Engine(["echo hello; no such program"])
    with pytest.raises(FileNotFoundError, match="no such program"):
        engine(START)


@windows_only
@pytest.mark.parametrize("name", ["mine", "'./my engines/mine.bat'", r"'.\my engines\mine.bat'"])
def test_a_batch_file_is_found_as_the_shell_finds_it(name, tmp_path, monkeypatch):
    (folder := tmp_path / "my engines").mkdir()
    (folder / "mine.bat").write_text(f'@"{sys.executable}" -m tonga_balls engine tonga\n')
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)
    assert main(["match", "tonga", f"engine({name})@5", "random", "--games=2", "--threads=1"]) == 0


def test_a_seat_keeps_the_case_of_its_command(tmp_path, monkeypatch):
    (script := tmp_path / "Fake.py").write_text(FAKE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    engine = f"""engine({Path(sys.executable).name} {script.name} pids "print('bestmove a1,a2')")"""
    assert main(["play", "tonga", "--size=3", "--seats", f"{engine},Human", "--save", "game"]) == 0
    assert next(tb.read_records("game")).moves == (START.move("a1,a2"),)
