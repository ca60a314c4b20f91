"""One agent against a bot, as a Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

import tonga_balls as tb
from tonga_balls._native import next_random
from tonga_balls.adapters import _episodes, _views


class SingleEnv(_episodes.Episodes, gymnasium.Env[NDArray[np.int8], Any]):
    metadata = _views.METADATA
    game_state: tb.State

    def __init__(self, game: tb.Game | None = None, **keywords: Any) -> None:
        super().__init__(game, **keywords)
        self.observation_space = _views.planes_space(self.game)
        self.action_space = gymnasium.spaces.Discrete(self.game.num_actions)
        self._playing = False
        self._stream: int | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.int8], dict[str, Any]]:
        super().reset(seed=seed)
        self._playing = False
        if seed is not None or self._stream is None:
            self._stream = _episodes.fresh_seed(self.np_random) if seed is None else seed % 2**64
        drawn, self._rngs = self._draw() % self.game.players, {}
        self._seat = drawn if self._wanted_seat is None else self._wanted_seat
        # A game of Balls can end before a late seat has moved, and that is no episode.
        while not self._playing:
            self._move_to(self.game.start(self._draw()))
        return self.game_state.observation(self._seat), self._info(illegal=False)

    def step(self, action: Any) -> tuple[NDArray[np.int8], float, bool, bool, dict[str, Any]]:
        if not self._playing:
            raise gymnasium.error.ResetNeeded("no episode is under way: call reset() first")
        try:
            state = self.game_state.play(action)
        except tb.IllegalMoveError:
            if self._on_illegal == "raise":
                raise
            self._playing, reward, illegal = False, _episodes.ILLEGAL_REWARD, True
        else:
            self._move_to(state)
            outcome = self.game_state.outcome
            reward, illegal = outcome.returns[self._seat] if outcome else 0.0, False
        observation = self.game_state.observation(self._seat)
        return observation, reward, not self._playing, False, self._info(illegal=illegal)

    def action_masks(self) -> NDArray[np.bool_]:
        """The agent's legal actions, which are none outside an episode."""
        if self._playing:
            return self.game_state.action_mask()
        return np.zeros(self.game.num_actions, np.bool_)

    def render(self) -> Any:
        return _views.render(self.game_state, self.render_mode)

    def __setstate__(self, stored: dict[str, Any]) -> None:
        # Before version 0.3 there was one generator, and no stream.
        stream = stored.pop("_rng").getrandbits(64) if "_rng" in stored else None
        vars(self).update({"_rngs": {}, "_stream": stream, **stored})

    def _draw(self) -> int:
        """In the order in which the vector environment draws, so that both play the same games."""
        self._stream = next_random(self._stream or 0)
        return self._stream

    def _move_to(self, state: tb.State) -> None:
        while not state.is_over and state.to_move != self._seat:
            state = state.play(self._reply(state, self._draw()))
        self.game_state, self._playing = state, not state.is_over
        if self.render_mode == "human":
            self.render()

    def _info(self, *, illegal: bool) -> dict[str, Any]:
        mask = self.action_masks().astype(np.int8)
        return {"action_mask": mask, "seat": self._seat, "illegal_action": illegal}
