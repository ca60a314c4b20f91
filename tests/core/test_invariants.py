"""What stays true through any game: nothing is lost, and the board's symmetries hold."""

from collections import Counter

import numpy as np
import pytest

from playthroughs import playthrough
from symmetries import SYMMETRIES
from variants import BALLS_GAMES, SOME_GAMES, is_tonga, label, some_games, with_head_start


def grid(state):
    return np.array([list(row) for row in state.board.split("/")])


def text(cells):
    return "/".join(map("".join, cells))


@pytest.mark.parametrize("game", BALLS_GAMES, ids=label)
def test_balls_are_conserved_and_never_left_touching(game):
    each = (game.size**2 - 1) // game.colors
    for seed in range(3):
        for state in playthrough(game, seed)[0]:
            on_board = [state.board.count(colour) for colour in game.palette]
            assert np.sum([on_board, *state.trays], axis=0).tolist() == [each] * game.colors
            for cells in (grid(state), grid(state).T):
                assert not ((cells[1:] == cells[:-1]) & (cells[1:] != ".")).any()


@pytest.mark.parametrize("game", [game for game in SOME_GAMES if is_tonga(game)], ids=label)
def test_islands_share_out_the_stones(game):
    for moves, state in enumerate(playthrough(game)[0]):
        for seat, colour in enumerate(game.palette):
            stones = [cell for cell in game.cells if state[cell] == colour]
            assert len(stones) == moves
            assert Counter(cell for isle in state.islands(seat) for cell in isle) == Counter(stones)


@some_games
def test_a_preview_leads_from_one_board_to_the_next(game):
    states, actions = playthrough(game)
    for before, action, after in zip(states, actions, states[1:], strict=False):
        preview = before.preview(action)
        board = {
            preview.slides.get(cell, cell): before[cell] for cell in game.cells if before[cell]
        }
        for cell, colour in preview.collected.items():
            assert board.pop(cell) == colour
        assert board | preview.placed == {cell: after[cell] for cell in game.cells if after[cell]}


@some_games
@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_a_turned_board_plays_the_same_game(game, symmetry):
    turn = SYMMETRIES[symmetry]
    states, _ = playthrough(game)
    names = np.reshape(game.cells, (game.size, game.size))
    image = dict(zip(turn(names).flat, game.cells, strict=True))
    twin = game.position(text(turn(grid(states[0]))))
    for state, action, after in zip(states, playthrough(game)[1], states[1:], strict=False):
        assert len(twin.legal_moves()) == len(state.legal_moves())
        twin = twin.play(turned_move(state.move(action), image, game))
        assert twin.board == text(turn(grid(after)))
        assert (twin.scores, twin.to_move) == (after.scores, after.to_move)
    assert twin.outcome == states[-1].outcome


def turned_move(move, image, game):
    if is_tonga(game):
        return f"{image[move.white]},{image[move.black]}"
    if move.line is None:
        return move
    # Follow the line's two ends. Cells are listed from the top left, where L and U point.
    line = [cell for cell in game.cells if move.line in (cell[0], cell[1:])]
    head, tail = (image[line[end]] for end in ((0, -1) if move.way in "LU" else (-1, 0)))
    if head[0] == tail[0]:
        return head[0] + ("D" if head[1:] == "1" else "U")
    return head[1:] + ("L" if head[0] == "a" else "R")


@some_games
def test_renaming_the_colours_changes_nothing_else(game):
    palette = "".join(game.palette)
    states, actions = playthrough(game)
    renamed = str.maketrans(palette, palette[::-1])
    if is_tonga(game):
        swapped = with_head_start(game, *(game.head_start or (0, 0))[::-1])
        twin = swapped.position(states[-1].board.translate(renamed))
        assert twin.scores == states[-1].scores[::-1]
        if game.ties != "second_player":
            assert twin.outcome.returns == states[-1].outcome.returns[::-1]
    else:
        twin = game.position(states[0].board.translate(renamed))
        for action in actions:
            twin = twin.play(action)
        assert twin.trays == tuple(tray[::-1] for tray in states[-1].trays)
        assert twin.outcome == states[-1].outcome
