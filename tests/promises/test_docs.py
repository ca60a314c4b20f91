"""The examples in the README, the docs and `examples/` run, and the docs' links lead somewhere."""

import re
from pathlib import Path

import pytest

import tonga_balls as tb
from processes import run_python

ROOT = Path(__file__).parent.parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def python_in(page):
    blocks = re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)
    return "\n".join(blocks)


@pytest.mark.parametrize("page", [page for page in PAGES if python_in(page)], ids=lambda p: p.name)
def test_a_pages_examples_run_as_one_script(page, tmp_path):
    script = tmp_path / "example.py"
    script.write_text(python_in(page), "utf-8")
    done = run_python(str(script), cwd=tmp_path)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r'(?:\]\(|src=")(?!https?:|#)([^)#"]+)', page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_tonga_example_plays_and_saves_a_game(tmp_path):
    # Typing every pair of cells in turn ends the game, with many refused moves on the way.
    typed = ["undo", "nonsense", "c3 c4", "undo", *map(str, tb.Tonga(5).start().legal_moves())]
    script = str(ROOT / "examples" / "tonga_coach.py")
    done = run_python(script, cwd=tmp_path, typed="\n".join(typed))
    assert done.returncode == 0, done.stderr
    (record,) = tb.read_records(tmp_path / "coach.txt")
    assert record.final.is_over
    assert str(record.moves[0]) == typed[4]


def test_the_balls_example_finds_a_puzzle_that_its_solution_wins(tmp_path):
    done = run_python(str(ROOT / "examples" / "balls_puzzle.py"), cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    state = tb.loads(re.search(r"loads\('(.+)'\)", done.stdout)[1])
    solution = tb.solve(state)
    assert solution.value == 1
    assert f"Solution: {solution.move}," in done.stdout
    assert (tmp_path / "puzzle.png").read_bytes().startswith(b"\x89PNG")
