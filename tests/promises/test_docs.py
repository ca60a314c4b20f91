"""The examples in the README and the docs run, and the docs' links lead somewhere."""

import ast
import doctest
import inspect
import re
import tomllib
from pathlib import Path

import pytest

from processes import run_python

ROOT = Path(__file__).parent.parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
INDEX_PAGE = ROOT / tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["readme"]


def python_in(page):
    blocks = re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)
    return "\n".join(blocks)


def relative_links(page):
    return re.findall(r'(?:\]\(|src=")(?!https?:|#)([^)#"]+)', page.read_text("utf-8"))


def docstrings():
    """Each with its place. Those of attributes count too, since the reference shows them."""
    package = ROOT / "python" / "tonga_balls"
    for path in sorted([*package.rglob("*.py"), *package.rglob("*.pyi")]):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            match node:
                case ast.Expr(ast.Constant(str(text))):
                    yield f"{path.relative_to(package)}:{node.lineno}", inspect.cleandoc(text)


def test_the_reference_shows_each_docstrings_examples_as_code():
    # The site reads a docstring as Markdown, in which ">>>" starts three nested quotations.
    code = re.compile(r"^Examples:\n(?: +.*\n?|\n)+|^```(?s:.*?)^```", re.MULTILINE)
    prompt = re.compile(r"^ *>>>", re.MULTILINE)
    assert [place for place, text in docstrings() if prompt.search(code.sub("", text))] == []


def test_the_docstrings_examples_run():
    parser, runner = doctest.DocTestParser(), doctest.DocTestRunner(verbose=False)
    for place, text in docstrings():
        runner.run(parser.get_doctest(text, {}, place, None, None))
    assert runner.tries > 0
    assert runner.failures == 0


@pytest.mark.parametrize(
    "page", list(filter(python_in, [*PAGES, INDEX_PAGE])), ids=lambda p: p.name
)
def test_a_pages_examples_run_as_one_script(page, tmp_path):
    script = tmp_path / "example.py"
    script.write_text(python_in(page), "utf-8")
    done = run_python(str(script), cwd=tmp_path)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    assert [target for target in relative_links(page) if not (page.parent / target).exists()] == []


def test_the_page_on_a_package_index_has_no_link_that_would_break_there():
    assert relative_links(INDEX_PAGE) == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
