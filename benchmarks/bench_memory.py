"""How peak memory grows with the number of games."""

from collections.abc import Iterator

from harness import Figure, peak_bytes

FEW, MANY = 1_000_000, 10_000_000
NOISE = 1_000_000
"""Peaks differ by up to this many bytes from run to run."""
ON_WORKERS = """
from concurrent.futures import ProcessPoolExecutor
with ProcessPoolExecutor(2) as pool:
    tb.simulate(tb.Tonga(), {games}, keep=False, executor=pool)
"""
BOTS = {
    "Greedy": ("tb.bots.Greedy()", 100_000),
    "Policy": ("tb.bots.Policy(tb.Positions.action_masks)", 100_000),
    "PUCT": ("tb.bots.PUCT(lambda _, masks: (masks, masks[:, :2]), simulations=1)", 5_000),
    "Expert": ("tb.bots.Expert(simulations=1)", 50_000),
    "A function": ("lambda state, rng: state.legal_actions()[0]", 5_000),
}


def growth(game: str, keep: bool) -> float:
    few, many = (peak_bytes(f"tb.simulate(tb.{game}, {n}, keep={keep})") for n in (FEW, MANY))
    return many - few


def constant(name: str, more: float) -> Figure:
    measured = f"{more / 1e6:+.1f} MB at 10x the games"
    return Figure(name, measured, target="constant", met=more <= NOISE)


def figures() -> Iterator[Figure]:
    for game in ("Tonga()", "Balls(4)"):
        each = growth(game, keep=True) / (MANY - FEW)
        yield Figure(
            f"{game}, keep=True", f"{each:.1f} bytes a game", target="32", met=each <= 32, cost=each
        )
        yield constant(f"{game}, keep=False", growth(game, keep=False))
    for name, (bot, games) in BOTS.items():
        runs = (f"tb.simulate(tb.Balls(size=5), {n * games}, {bot}, keep=False)" for n in (1, 10))
        few, many = map(peak_bytes, runs)
        yield constant(f"{name} in all seats, keep=False", many - few)
    few, many = (peak_bytes(ON_WORKERS.format(games=10 * games)) for games in (FEW, MANY))
    yield constant("The client of two workers, keep=False", many - few)
