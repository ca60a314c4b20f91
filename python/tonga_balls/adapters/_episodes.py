"""What the Gymnasium environments, single and vector, have in common."""

import random
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

import tonga_balls as tb
from tonga_balls._core.arguments import checked_bot
from tonga_balls._core.errors import shown
from tonga_balls._native import integer
from tonga_balls._search.names import bot_named
from tonga_balls.adapters import _views

ILLEGAL_REWARD = -1.0
"""No loss is worse, with any number of players."""


class Episodes:
    """The agent has one seat, and `opponent` plays all the others.

    Args:
        game: The rules; by default, the standard ones. Or give its options as keywords, such as
            `size=7`, which an `EnvSpec` can save as JSON.
        opponent: Any bot, or a built-in one's name, such as `"greedy"`; by default, `"random"`.
        on_illegal: With `"lose"`, an illegal action ends the episode with the reward -1 and sets
            `info["illegal_action"]`. With `"raise"`, it raises and changes nothing.
        seat: The agent's, or `None` for a random one in each episode.
        render_mode: `"human"`, `"ansi"` or `"rgb_array"`.
    """

    _kind: ClassVar[type[tb.Tonga | tb.Balls]]
    _rng: random.Random

    def __init__(
        self,
        game: tb.Game | None = None,
        *,
        opponent: tb.Bot | str | None = None,
        on_illegal: str = "lose",
        seat: int | None = 0,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        kind = self._kind
        if options and game is not None:
            raise TypeError(f"give either game or the game's options, not both: {shown(options)}")
        self.game = kind(**options) if game is None else game
        if not isinstance(self.game, kind):
            raise TypeError(f"game must be a game such as {kind.__name__}(), not {shown(game)}")
        if opponent is None or isinstance(opponent, str):
            opponent = bot_named("random" if opponent is None else opponent)
        self._opponent = checked_bot(opponent, "opponent")
        if on_illegal not in ("lose", "raise"):
            raise ValueError(f"on_illegal must be 'lose' or 'raise', not {shown(on_illegal)}")
        self._on_illegal = on_illegal
        last = self.game.players - 1
        self._wanted_seat = None if seat is None else integer("seat", seat, 0, last)
        self.render_mode = _views.checked_render_mode(render_mode)

    def _pick_seats(self, count: int, generator: np.random.Generator) -> NDArray[Any]:
        if self._wanted_seat is None:
            return generator.integers(self.game.players, size=count)
        return np.full(count, self._wanted_seat)

    def _reply(self, state: tb.State) -> int:
        """The opponent's action, which is legal."""
        try:
            move = self._opponent(state, self._rng)
            state.play(move)
        except Exception as error:
            error.add_note(f"from the opponent, at tonga_balls.loads({tb.dumps(state)!r})")
            raise
        return state.action(move)


def fresh_seed(generator: np.random.Generator) -> int:
    return int(generator.integers(2**63))
