"""What the Gymnasium environments, single and vector, have in common."""

import random
from typing import Any, ClassVar

import numpy as np

import tonga_balls as tb
from tonga_balls._core.arguments import checked_bot
from tonga_balls._core.errors import shown
from tonga_balls._native import integer
from tonga_balls._search.bots import engine_of
from tonga_balls._search.policy import batch_size_of, choose_all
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
    _rngs: dict[int, random.Random]
    """By game, for an opponent in Python: the generator of the episode under way."""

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
            opponent = tb.bots.named("random" if opponent is None else opponent)
        self._opponent = checked_bot(opponent, "opponent")
        if on_illegal not in ("lose", "raise"):
            raise ValueError(f"on_illegal must be 'lose' or 'raise', not {shown(on_illegal)}")
        self._on_illegal, self._rngs = on_illegal, {}
        last = self.game.players - 1
        self._wanted_seat = None if seat is None else integer("seat", seat, 0, last)
        self.render_mode = _views.checked_render_mode(render_mode)

    def _reply(self, state: tb.State, seed: int, index: int = 0) -> int:
        """The opponent's action, which is legal."""
        if engine := engine_of(self._opponent):
            return state.action(engine.choose(state, seed))

        def where(_: int) -> str:
            return f"from the opponent, at tonga_balls.loads({tb.dumps(state)!r})"

        if batch_size_of(self._opponent, self.game):
            seeds = np.array([seed], np.uint64)
            return int(choose_all(self._opponent, tb.Positions([state]), seeds, where)[0])
        if index not in self._rngs:
            self._rngs[index] = random.Random(seed)
        try:
            move = self._opponent(state, self._rngs[index])
            state.play(move)
        except Exception as error:
            error.add_note(where(0))
            raise
        return state.action(move)


def fresh_seed(generator: np.random.Generator) -> int:
    return int(generator.integers(2**63))
