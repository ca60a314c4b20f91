"""Every limit that Python enforces. docs/limits.md explains them, and those of the Rust core."""

MAX_SEED = 2**64 - 1
MAX_GAMES = 10**15
MAX_GAMES_KEPT = 200_000_000
MAX_THREADS = 1024
MAX_TASKS = 4096
MAX_SIMULATIONS = 10**15
MAX_SECONDS = 10**9
MAX_MEMORY_MB = 2**20
DEFAULT_MEMORY_MB = 256
