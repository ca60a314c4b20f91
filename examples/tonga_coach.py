"""Embedding Tonga: play White on a small board, with a coach who rates each of your moves.

Run it and type moves such as `c3,c4`, or `undo`. The game is saved to coach.txt when it stops.
"""

import tonga_balls as tb

GAME = tb.Tonga(size=5)
OPPONENT = tb.bots.MCTS(simulations=2_000)


def coach(state: tb.TongaState, move: tb.Move) -> str:
    rated = tb.analyze(state, simulations=5_000).moves
    best, played = rated[0], next(each for each in rated if each.move == move)
    if best.value - played.value < 0.2:
        return f"{move} is a good move ({played.value:+.2f})."
    return f"{move} is worth {played.value:+.2f}, but {best.move} is worth {best.value:+.2f}."


def main() -> None:
    # States never change, so undoing a move is just going back to an earlier one.
    states = [GAME.start()]
    moves: list[tb.Move] = []
    while not (state := states[-1]).is_over:
        if state.to_move == 1:
            move = OPPONENT(state)
            print(f"Black plays {move}.")
        else:
            print(state, f"Islands: {state.island_sizes(0)} to {state.island_sizes(1)}", sep="\n")
            try:
                text = input("Your move: ")
            except EOFError:
                break
            if text.strip() == "undo":
                del states[max(1, len(states) - 2) :], moves[-2:]
                continue
            try:
                state.play(text)
            except (tb.ParseError, tb.IllegalMoveError) as error:
                print(error)
                continue
            move = state.move(text)
            print(coach(state, move))
        states.append(state.play(move))
        moves.append(move)

    if outcome := state.outcome:
        verdict = {(0,): "You win", (1,): "Black wins"}.get(outcome.winners, "A draw")
        print(state, f"{verdict}, with scores of {outcome.scores}.", sep="\n")
    tb.write_records("coach.txt", [tb.Record(states[0], moves, names=["You", "MCTS"])])


if __name__ == "__main__":
    main()
