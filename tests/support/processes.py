"""Runs code in a fresh interpreter, for what a process settles once or cannot recover from."""

import os
import pickle
import subprocess
import sys
from pathlib import Path

# Only a hang takes this long.
PATIENCE = 120


def environment(kernel=None):
    variables = {name: value for name, value in os.environ.items() if name != "TONGA_BALLS_KERNEL"}
    tests = [path for path in sys.path if Path(path).is_relative_to(Path(__file__).parent.parent)]
    paths = [*tests, *filter(None, [os.environ.get("PYTHONPATH")])]
    variables["PYTHONPATH"] = os.pathsep.join(paths)
    variables["OPENBLAS_NUM_THREADS"] = "1"  # NumPy's idle threads would spin at each start.
    if kernel is not None:
        variables["TONGA_BALLS_KERNEL"] = kernel
    return variables


def run_python(*arguments, kernel=None, cwd=None, typed=None):
    return subprocess.run(
        [sys.executable, *arguments],
        env=environment(kernel),
        cwd=cwd,
        input=typed,
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
        check=False,
    )


def call_in_process(function, *arguments, kernel=None, timeout=PATIENCE):
    """The result of a module-level function, called in a new process."""
    done = subprocess.run(
        [sys.executable, __file__],
        env=environment(kernel),
        input=pickle.dumps((function, arguments)),
        stdout=subprocess.PIPE,
        timeout=timeout,
        check=True,
    )
    return pickle.loads(done.stdout)


def _answer_call():
    function, arguments = pickle.load(sys.stdin.buffer)
    pickle.dump(function(*arguments), sys.stdout.buffer)


if __name__ == "__main__":
    _answer_call()
