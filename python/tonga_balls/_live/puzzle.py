"""Positions in which exactly one move wins."""

from dataclasses import dataclass
from typing import Generic

from tonga_balls._core.arguments import checked_game
from tonga_balls._core.generics import GameOf, MoveT, StateT
from tonga_balls._core.public import public
from tonga_balls._native import integer, seed_or_fresh
from tonga_balls._native import puzzle as puzzle_in_rust


@public
@dataclass(frozen=True)
class Puzzle(Generic[StateT, MoveT]):
    """What `puzzle` returns. It prints, and draws in a notebook, without its solution."""

    state: StateT
    """The seat to move has exactly one move that wins, as the solver has proven."""
    solution: tuple[MoveT, ...]
    """That move, and then best play to the end."""
    difficulty: int
    seed: int
    """The seed that was used, also when none was given."""

    def __repr__(self) -> str:
        return f"<Puzzle of difficulty {self.difficulty}, seed {self.seed}: {self.state!r}>"

    def __str__(self) -> str:
        return f"{self.state}\n\nSeat {self.state.to_move} has exactly one move that wins."

    def _repr_svg_(self) -> str:
        return self.state._repr_svg_()


@public
def puzzle(
    game: GameOf[StateT, MoveT], *, seed: int | None = None, difficulty: int = 2
) -> Puzzle[StateT, MoveT]:
    """Make a puzzle from the end of a game between bots.

    Args:
        game: Rules for two players.
        seed: The same seed gives the same puzzle, within one version of the package.
        difficulty: At 1, `Greedy` may find the move. At 2 it would miss it, but a quick search
            finds it. At 3 both miss it.
    """
    seed, difficulty = seed_or_fresh(seed), integer("difficulty", difficulty, 1, 3)
    found = puzzle_in_rust(checked_game(game), seed, difficulty)
    return Puzzle(found.start(), found.moves(), difficulty, seed)
