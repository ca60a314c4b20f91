"""What `import tonga_balls` costs beyond NumPy, against NumPy's own import."""

from collections.abc import Iterator

from harness import Figure, in_new_process, numbers_from, one_core

CODE = """
import time
for name in ("numpy", "tonga_balls"):
    began = time.perf_counter()
    __import__(name)
    print(1000 * (time.perf_counter() - began))
"""


def figures() -> Iterator[Figure]:
    with one_core():
        # The first run compiles the bytecode, as installing does.
        runs = [numbers_from(in_new_process(CODE, PYTHONDONTWRITEBYTECODE="")) for _ in range(15)]
    peer, ours = map(min, zip(*runs, strict=True))
    times = f"{ours:.0f} ms", f"{peer:.0f} ms"
    yield Figure("import, beyond NumPy", *times, f"{ours / peer:.2f}x", cost=ours)
