"""Which kernels this processor runs."""

from functools import cache

from processes import run_python

KERNELS = ("portable", "avx2", "avx512")  # Each needs all the instructions of the one before.


@cache
def ask_for(kernel):
    """A process that forces the kernel, or none, and prints the one in use."""
    return run_python("-c", "import tonga_balls as tb; print(tb.kernel())", kernel=kernel)


def available_kernels():
    return KERNELS[: KERNELS.index(ask_for(None).stdout.strip()) + 1]
