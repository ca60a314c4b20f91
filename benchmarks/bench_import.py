"""What `import tonga_balls` costs beyond NumPy."""

from collections.abc import Iterator

from harness import Figure, in_new_process, numbers_from, one_core

TARGET_MS = 50
CODE = """
import time, numpy
began = time.perf_counter()
import tonga_balls
print(1000 * (time.perf_counter() - began))
"""


def figures() -> Iterator[Figure]:
    with one_core():
        # The first run compiles the bytecode, as installing does.
        runs = (in_new_process(CODE, PYTHONDONTWRITEBYTECODE="") for _ in range(15))
        best = min(numbers_from(run)[0] for run in runs)
    target = f"{TARGET_MS} ms"
    yield Figure("import, beyond NumPy", f"{best:.0f} ms", target=target, met=best < TARGET_MS)
