"""The games as PettingZoo AEC environments."""

from tonga_balls._core.extras import require as _require

_require("pettingzoo", "rl")

import random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

import tonga_balls as tb
from tonga_balls._core import arguments
from tonga_balls.adapters import _views

__all__ = ["GameEnv", "env"]


def env(game: tb.Game, render_mode: str | None = None) -> AECEnv[str, dict[str, Any], Any]:
    """An environment with the agents `player_0`, `player_1` and so on, by seat."""
    return OrderEnforcingWrapper(GameEnv(game, render_mode))


class GameEnv(AECEnv[str, dict[str, Any], Any]):
    """What `env` wraps. An illegal action raises `IllegalMoveError`, and changes nothing."""

    game_state: tb.State

    def __init__(self, game: tb.Game, render_mode: str | None = None) -> None:
        self.game = arguments.checked_game(game)
        self.render_mode = _views.checked_render_mode(render_mode)
        name = f"{type(game).__name__.lower()}_v0"
        self.metadata = {**_views.METADATA, "name": name, "is_parallelizable": False}
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        self.action_spaces = {
            agent: spaces.Discrete(game.num_actions) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=_views.planes_space(game),
                action_mask=spaces.Box(0, 1, (game.num_actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        # Made at the first reset, so that copies of an unused environment get different deals.
        self._deals: random.Random | None = None

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begin with `game.start(seed)`. A seed also decides the deals of later resets."""
        if seed is None and self._deals:
            self.game_state = self.game.start(self._deals.getrandbits(64))
        else:
            self.game_state = self.game.start(seed)
            self._deals = random.Random(None if seed is None else int(seed))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._turn_to_mover()

    def observe(self, agent: str) -> dict[str, Any]:
        """The board from the agent's seat. Only the mover's mask allows anything."""
        state, seat = self.game_state, self.possible_agents.index(agent)
        mask = state.action_mask() & (seat == state.to_move)
        return {"observation": state.observation(seat), "action_mask": mask.astype(np.int8)}

    def step(self, action: Any) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self.game_state = self.game_state.play(action)
        if outcome := self.game_state.outcome:
            self.rewards = dict(zip(self.agents, outcome.returns, strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        self._turn_to_mover()

    def _turn_to_mover(self) -> None:
        self.agent_selection = self.possible_agents[self.game_state.to_move]
        if self.render_mode == "human":
            self.render()

    def render(self) -> Any:
        return _views.render(self.game_state, self.render_mode)

    def close(self) -> None:
        """There is nothing to release, but PettingZoo wants this beside `render`."""
