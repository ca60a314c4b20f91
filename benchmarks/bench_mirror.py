"""`Expert` as White against a Black that copies its moves through the centre.

Run as a script, it prints what copying does on each board, for balance.md.
"""

from collections.abc import Iterator

import tonga_balls as tb
from duels import SEED, pool
from harness import Figure
from opponents import Mirror

EXPERT = tb.bots.Expert(simulations=1000)
PLAIN_GAMES, THINKING_GAMES, BOARD_GAMES = 500, 100, 100


def play(game: tb.Tonga, black: tb.Bot, games: int) -> tb.Results:
    return tb.simulate(game, games, [EXPERT, black], seed=SEED, executor=pool())


def wins(name: str, results: tb.Results, target: float) -> Figure:
    (white, black), games = results.wins, results.games
    measured, met = f"{white} of {games}", white >= target * games
    return Figure(name, measured, f"{black} lost", target=f"{target:.0%}", met=met)


def figures() -> Iterator[Figure]:
    for size in (7, 9):
        game, name = tb.Tonga(size), f"{size}x{size}: wins v"
        yield wins(f"{name} a plain mirror", play(game, Mirror(), PLAIN_GAMES), 0.99)
        for copies in (0, 1, 2, 3, 5, 8, 12, 99):
            results = play(game, Mirror(EXPERT, copies), THINKING_GAMES)
            yield wins(f"{name} {copies} copies, then Expert", results, 0.7)


def main() -> None:
    print(
        "The percent that White wins and loses: against Expert, and against a mirror that thinks."
    )
    boards = [
        tb.Tonga(size, ties=t) for size in range(5, 12) for t in ("next_island", "second_player")
    ]
    others = [tb.Tonga(7, scoring="squares", ties="second_player"), tb.Tonga(8, diagonal=False)]
    for game in [*boards, *others]:
        both = (play(game, black, BOARD_GAMES).wins for black in (EXPERT, Mirror(EXPERT)))
        shares = ("/".join(f"{100 * n / BOARD_GAMES:.0f}" for n in counts) for counts in both)
        print(f"{game!r}:", *shares, flush=True)


if __name__ == "__main__":
    main()
