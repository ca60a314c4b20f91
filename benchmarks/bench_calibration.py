"""The values and margins of `label` and `analyze`, against what `Expert` then gets."""

import random
import zlib
from collections.abc import Iterator
from functools import partial
from itertools import cycle, islice

import numpy as np

import tonga_balls as tb
from duels import SEED, pool
from harness import Figure

PLAYER = tb.bots.Expert(simulations=500)
TARGET = 0.15
POINTS, SHARE_OF_A_SCORE = 0.5, 0.05
"""A mean margin may be off by the larger of these."""

RULES, GAMES = 40, 500
SIMULATIONS = [300, 1000, 3000]
"""Those of `analyze` under random rules. `label` has its default."""
BOARDS = [(5, 4), (5, 6), (7, 4), (7, 6), (7, 8), (9, 4), (9, 5), (9, 8)]

POSITIONS = 240
BUDGETS = [100, 2000, None]
# Each band begins at one of these ranks.
TONGA_RANKS, BALLS_RANKS = [1, 2, 4, 11, 31, 101], [1, 2, 3, 5, 9]


def random_rules(rng: random.Random) -> Iterator[tb.Game]:
    """Tonga and Balls in turn, of the rules that `train/calibration.py` holds out."""

    def head_start(players: int) -> list[int]:
        most = rng.choice([0, 2, 12])
        return [rng.randint(0, most) for _ in range(players)]

    def tonga() -> tb.Game:
        return tb.Tonga(
            rng.randint(3, 11),
            diagonal=rng.random() < 0.5,
            islands=rng.randint(1, 3),
            scoring=rng.choice(["sum", "squares", "product"]),
            ties=rng.choice(["next_island", "draw", "second_player"]),
            head_start=head_start(2),
        )

    def balls() -> tb.Game:
        players, (size, colors), claims = rng.randint(2, 4), rng.choice(BOARDS), rng.random() < 0.5
        return tb.Balls(
            players, size=size, colors=colors, claims=claims, head_start=head_start(players)
        )

    seen = set()
    for draw in cycle([tonga, balls]):
        held_out = (game for game in iter(draw, None) if zlib.crc32(repr(game).encode()) % 8 == 1)
        seen.add(game := next(game for game in held_out if game not in seen))
        yield game


def lead_and_return(end: tb.State, seat: int) -> tuple[float, float]:
    scores = list(end.scores)
    return scores.pop(seat) - max(scores), end.outcome.returns[seat]


def errors_of(states: list[tb.State], ends: list[tb.State], seed: int) -> np.ndarray:
    """The mean errors of `label` and of `analyze`, each of its margins and of its values."""
    truth = np.mean([lead_and_return(e, s.to_move) for s, e in zip(states, ends, strict=True)], 0)
    labels = tb.label(tb.Positions(states), seed=seed, threads=1)
    best = [
        tb.analyze(state, simulations=SIMULATIONS[at % len(SIMULATIONS)], seed=seed + at).moves[0]
        for at, state in enumerate(states)
    ]
    analysed = np.mean([(rated.margin, rated.value) for rated in best], axis=0)
    return np.array([(labels.margins.mean(), labels.values.mean()), analysed]) - truth


def under_rules(game: tb.Game, seed: int) -> tuple[float, list[np.ndarray]]:
    """The points that a margin may be off by, and the errors near the start and in the middle.

    All positions have one seat to move, since the errors of opposite seats would cancel.
    """
    rng = random.Random(seed)
    seat, opening = rng.randrange(game.players), 2 if isinstance(game, tb.Tonga) else 0
    results = tb.simulate(game, GAMES, PLAYER, opening=opening, seed=seed, threads=1)
    games, errors = [results.replay(index).states() for index in range(GAMES)], []
    for ply in (opening, max(opening, int(results.mean_length / 2))):
        turns = ([s for s in states[ply:-1] if s.to_move == seat] for states in games)
        found = [(own[0], states[-1]) for own, states in zip(turns, games, strict=True) if own]
        errors.append(errors_of(*map(list, zip(*found, strict=True)), seed))
    usual = np.mean(results.mean_scores) - np.mean(game.head_start or 0)
    return max(POINTS, SHARE_OF_A_SCORE * usual), errors


def by_rules(seed: int = SEED) -> Iterator[Figure]:
    games, worst = list(islice(random_rules(random.Random(seed)), RULES)), []
    found = pool().map(under_rules, games, range(seed, seed + RULES))
    for game, (points, errors) in zip(games, found, strict=True):
        yield Figure(repr(game), "")
        for phase, both in zip(("near the start", "in the middle"), errors, strict=True):
            worst.append(abs(both) / [points, TARGET])
            margins, values = ("{:+.2f}, {:+.2f}".format(*column) for column in both.T)
            name, target = f"  label, analyze {phase}", f"{TARGET}; {points:.1f}"
            yield Figure(name, values, f"{margins} pts", "", target, bool(worst[-1].max() <= 1))
    for name, shares in zip(("label", "analyze"), np.swapaxes(worst, 0, 1), strict=True):
        margins, values = shares.T
        for kind, of in (("mean", np.mean), ("worst", np.max)):
            yield Figure(
                f"{name}: {kind} error",
                f"{of(values) * TARGET:.3f}",
                f"{of(margins):.0%} of its bound",
            )


def samples(game: tb.Game, ranks: list[int], number: int) -> list[tuple[float, ...]]:
    """For an unproven move in each band: the band, its value and return, and the margin's error."""
    seed = SEED + number
    rng, record = random.Random(seed), tb.simulate(game, 1, PLAYER, opening=2, seed=seed).replay(0)
    state = rng.choice(record.states()[: len(record.moves) * 2 // 3 + 1])
    moves = tb.analyze(state, simulations=BUDGETS[number % len(BUDGETS)], seed=seed).moves
    found = []
    for band, (first, end) in enumerate(zip(ranks, [*ranks[1:], len(moves) + 1], strict=True)):
        if (within := moves[first - 1 : end - 1]) and not (rated := rng.choice(within)).exact:
            played = tb.simulate(state.play(rated.move), 1, PLAYER, seed=seed, threads=1)
            lead, returned = lead_and_return(played.replay(0).final, state.to_move)
            found.append((band, rated.value, returned, rated.margin - lead))
    return found


def bias(name: str, rows: np.ndarray) -> Figure:
    errors = rows[:, 1] - rows[:, 2]
    measured = f"{errors.mean():+.3f} ± {1.96 * errors.std() / len(rows) ** 0.5:.3f}"
    met = bool(abs(errors.mean()) <= TARGET)
    return Figure(
        name, measured, f"{len(rows)} moves", f"{rows[:, 3].mean():+.2f} pts", f"{TARGET}", met
    )


def by_rank() -> Iterator[Figure]:
    games = {"Tonga": tb.Tonga(), "Balls": tb.Balls(size=9)}
    games |= {f"Balls for {players}": tb.Balls(players) for players in (3, 4)}
    for name, game in games.items():
        ranks = TONGA_RANKS if name == "Tonga" else BALLS_RANKS
        found = pool().map(partial(samples, game, ranks), range(POSITIONS), chunksize=10)
        rows = np.array([row for some in found for row in some])
        for band, rank in enumerate(ranks):
            yield bias(f"{name}: bias from rank {rank}", rows[rows[:, 0] == band])
        for fifth, some in enumerate(np.array_split(rows[rows[:, 1].argsort()], 5), 1):
            yield bias(f"{name}: bias in fifth {fifth} by value", some)


def figures() -> Iterator[Figure]:
    yield from by_rules()
    yield from by_rank()
