"""Each level against the one below, its variety, and its passes.

No clock is involved, so the figures repeat.
"""

import random
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

import tonga_balls as tb
from duels import SEED, duel
from harness import Figure
from tonga_balls.bots import Level, Random

CLAIMS = tb.Balls(claims=True)
LADDERS = {
    "Tonga": (tb.Tonga(), [2000] * 6 + [1000, 1000, 300, 40]),
    "Balls": (tb.Balls(), [10_000] * 9 + [400]),
    "Balls with claims": (CLAIMS, [10_000] * 9 + [400]),
}
OTHER_RULES = [tb.Tonga(5), tb.Tonga(11), tb.Balls(size=5), tb.Balls(3), tb.Balls(4, size=9)]
OTHER_RULES += [tb.Balls(3, claims=True)]

# Each start, with the fewest different ends that 40 games from it should have.
STARTS = {
    "Tonga": (tb.Tonga().start(), 34),
    "Tonga(7)": (tb.Tonga(7).start(), None),
    "Tonga(5)": (tb.Tonga(5).start(), None),
    "One deal of Balls": (tb.Balls().start(SEED), None),
}


def ladders() -> Iterator[Figure]:
    bots = [Random(), *map(Level, range(1, 11))]
    for rules, (game, counts) in LADDERS.items():
        for n, games in enumerate(counts, 1):
            results = tb.match(game, bots[n], bots[n - 1], games, seed=SEED)
            elo = f"{results.elo.value:+.0f} ({results.elo.low:.0f} to {results.elo.high:.0f})"
            name = f"{rules}: level {n} v the one below, Elo"
            yield Figure(name, elo, f"{games} games", f"{results.score.value:.1%}")
    for game in OTHER_RULES:
        for n in range(2, 10):
            games = 100 if isinstance(game, tb.Tonga) else 1500
            yield duel(f"{game!r}: level {n}", game, bots[n], bots[n - 1], games, 0.5)


def self_play(start: tb.Game | tb.State, bot: Level, games: int) -> list[tb.Record]:
    results = tb.simulate(start, games, bot, seed=SEED)
    return [results.replay(index) for index in range(games)]


def loses_again(bot: Level, record: tb.Record, rng: random.Random) -> bool:
    """Whether the bot repeats all of the loser's moves, up to symmetry."""
    return all(
        state.play(bot(state, rng)).canonical() == after.canonical()
        for state, after in pairwise(record.states())
        if state.to_move not in record.outcome.winners
    )


def variety() -> Iterator[Figure]:
    for rules, (start, target) in STARTS.items():
        for n in (*range(1, 7), 6.5, 7, 7.5, 8, 9, 10):
            bot, rng = Level(n), random.Random(SEED)
            records = self_play(start, bot, 40)
            ends = Counter(record.final.canonical() for record in records)
            goal = (str(target), len(ends) >= target) if target else ()
            name = f"{rules}: level {n}"
            yield Figure(f"{name}, different ends", str(len(ends)), "40 games", "", *goal)
            if won := [record for record in records if len(record.outcome.winners) == 1]:
                line = max(won, key=lambda record: ends[record.final.canonical()])
                losses = sum(loses_again(bot, line, rng) for _ in range(100))
                yield Figure(f"{name}, loses to one line again", str(losses), "100 games")


def passes() -> Iterator[Figure]:
    for n in range(1, 11):
        records = self_play(CLAIMS, Level(n), 2000 if n < 10 else 100)
        passers = [
            (game, state.to_move)
            for game, record in enumerate(records)
            for state, move in zip(record.states()[:-1], record.moves, strict=True)
            if str(move) == "pass"
        ]
        of_games = len(set(passers)) / (CLAIMS.players * len(records))
        of_moves = len(passers) / sum(len(record.moves) for record in records)
        measured = f"{of_games:.1%}; {of_moves:.1%} of moves"
        yield Figure(f"Level {n}: its games with a pass", measured, f"{len(records)} games")


def figures() -> Iterator[Figure]:
    yield from ladders()
    yield from variety()
    yield from passes()
