"""Embedding Balls: find a puzzle, in which just one push wins and it is not the greediest.

Prints the puzzle and its solution, and draws it in puzzle.png.
"""

from pathlib import Path

import tonga_balls as tb

GAME = tb.Balls()


def haul(state: tb.State, move: tb.Move) -> int:
    return len(state.preview(move).collected)


def only_winning_move(state: tb.State) -> tb.Move | None:
    def wins(move: tb.Move) -> bool:
        # A value is for the seat to move, and in a double push that stays the same seat.
        after = state.play(move)
        return tb.solve(after).value == (1 if after.to_move == state.to_move else -1)

    winning = list(filter(wins, state.legal_moves()))
    return winning[0] if len(winning) == 1 else None


def find_puzzle() -> tuple[tb.State, tb.Move]:
    results = tb.simulate(GAME, 200, tb.bots.Greedy(), seed=1)
    for index in range(results.games):
        for state in results.replay(index).states()[8:]:
            move = only_winning_move(state)
            if move and haul(state, move) < max(haul(state, m) for m in state.legal_moves()):
                return state, move
    raise LookupError("these games hold no puzzle")


def main() -> None:
    state, move = find_puzzle()
    print(state, f"Seat {state.to_move} to push and win. The score is {state.scores}.", sep="\n")
    print(f"To load it: tb.loads({tb.dumps(state)!r})")
    Path("puzzle.png").write_bytes(tb.render.png(state))

    preview = state.preview(move)
    print(f"\nSolution: {move}, which collects {', '.join(preview.collected) or 'nothing yet'}.")
    print("Best play goes on:", *tb.solve(state.play(move)).line)


if __name__ == "__main__":
    main()
