"""Many episodes against a bot, as a Gymnasium vector environment over a `Batch`."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

import tonga_balls as tb
from tonga_balls._core.arguments import checked_actions
from tonga_balls._core.errors import shown
from tonga_balls._native import dumps, integer, observe
from tonga_balls._search.bots import engine_of
from tonga_balls._search.policy import batch_size_of, choose_all
from tonga_balls.adapters import _episodes, _views

_Array: TypeAlias = NDArray[Any]
_KEYS = ("action_mask", "seat", "illegal_action")
_WAIT = -1


class BatchEnv(_episodes.Episodes, VectorEnv[_Array, _Array, _Array]):
    """Takes the keywords of the single environment, and these of `make_vec`'s "sync" mode.

    Args:
        max_episode_steps: An episode is truncated after this many actions by the agent.
        autoreset_mode: One of Gymnasium's three. By default, the step after an episode's last
            ignores its action, and shows the next episode's start.
        disable_env_checker: Ignored, since there are no single environments to check.
    """

    metadata = _views.METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        game: tb.Game | None = None,
        *,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = "NextStep",
        disable_env_checker: bool | None = None,
        **keywords: Any,
    ) -> None:
        super().__init__(game, **keywords)
        self.batch = tb.Batch(self.game, num_envs, autoreset=False)
        self.num_envs = len(self.batch)
        self.single_observation_space = _views.planes_space(self.game)
        self.single_action_space = gymnasium.spaces.Discrete(self.game.num_actions)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._streams = np.zeros(self.num_envs, np.uint64)
        self._attributes: dict[str, tuple[Any, ...]] = {}
        self._seats = np.zeros(self.num_envs, np.int64)
        self._ended = np.ones(self.num_envs, np.bool_)
        self._masks = np.zeros((self.num_envs, self.game.num_actions), np.bool_)
        self._ready = False
        self.metadata = self.metadata | {"autoreset_mode": AutoresetMode(autoreset_mode)}
        # To Gymnasium, -1 means no limit too.
        self._max_steps, self._steps = None, np.zeros(self.num_envs, np.int64)
        if max_episode_steps not in (None, -1):
            self._max_steps = integer("max_episode_steps", max_episode_steps, 1, 2**62)
        self._seed_all(_episodes.fresh_seed(self.np_random), self._ended)

    def reset(
        self, *, seed: Any = None, options: dict[str, Any] | None = None
    ) -> tuple[_Array, dict[str, Any]]:
        """`seed` may be a list with one for each episode, and `options` may hold a `reset_mask`."""
        fresh = np.array((options or {}).get("reset_mask", np.ones(self.num_envs, np.bool_)))
        if fresh.shape != (self.num_envs,) or fresh.dtype != np.bool_:
            raise ValueError(f"reset_mask must be {self.num_envs} bools, not {shown(fresh)}")
        if not (self._ready or fresh.all()):
            raise gymnasium.error.ResetNeeded("the first reset must be of all episodes")
        if isinstance(seed, Sequence | np.ndarray):
            if len(seed) != self.num_envs:
                raise ValueError(f"seed must be one or {self.num_envs} seeds, not {len(seed)}")
            for index in np.flatnonzero(fresh).tolist():
                if seed[index] is not None:
                    self._streams[index] = integer("a seed", seed[index], 0, 2**64 - 1)
        elif seed is not None:
            super().reset(seed=seed)
            self._seed_all(seed % 2**64, fresh)
        observations, _ = self._play(np.full(self.num_envs, _WAIT), fresh)
        return observations, self._info(np.zeros_like(fresh), fresh)

    def _seed_all(self, seed: int, fresh: _Array) -> None:
        """Game `i` gets the stream of `seed + i`."""
        self._streams[fresh] = np.flatnonzero(fresh).astype(np.uint64) + np.uint64(seed)

    def step(self, actions: _Array) -> tuple[_Array, _Array, _Array, _Array, dict[str, Any]]:
        mode = self.metadata["autoreset_mode"]
        if not self._ready:
            raise gymnasium.error.ResetNeeded("no episodes are under way: call reset() first")
        if mode is AutoresetMode.DISABLED and self._ended.any():
            raise gymnasium.error.ResetNeeded("an episode has ended: reset it with a reset_mask")
        given, numbers = checked_actions(actions, self.num_envs)
        known = numbers.clip(0, self.game.num_actions - 1)
        legal = (known == numbers) & self._masks[np.arange(self.num_envs), known]
        illegal = ~legal & ~self._ended
        if self._on_illegal == "raise" and illegal.any():
            index = int(illegal.argmax())
            try:
                self.batch[index].play(given.item(index))
            except tb.IllegalMoveError as error:
                error.args = (f"at index {index}, {error}",)
                raise
        fresh = self._ended.copy()
        observations, rewards = self._play(np.where(legal & ~fresh, numbers, _WAIT), fresh)
        rewards[illegal], self._masks[illegal] = _episodes.ILLEGAL_REWARD, False
        terminated, truncated = self._ended | illegal, np.zeros_like(fresh)
        if self._max_steps is not None:
            self._steps += ~fresh
            truncated = self._steps >= self._max_steps
        self._ended = terminated | truncated
        info = self._info(illegal, np.ones_like(fresh))
        if mode is AutoresetMode.SAME_STEP and self._ended.any():
            fresh, last = self._ended.copy(), np.full(self.num_envs, None)
            for index in np.flatnonzero(fresh).tolist():
                last[index] = observations[index]
            finals = {
                "final_obs": last,
                "final_info": info | {f"_{key}": fresh.copy() for key in _KEYS},
            }
            observations, _ = self._play(np.full(self.num_envs, _WAIT), fresh)
            info = self._info(np.zeros_like(fresh), np.ones_like(fresh))
            info |= finals | {f"_{key}": fresh.copy() for key in finals}
        return observations, rewards, terminated, truncated, info

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """What a single environment's method or attribute of that name gives, for each episode."""
        if name == "game_state":
            return tuple(self.batch)
        if name in self._attributes:
            return self._attributes[name]
        found = getattr(
            self,
            {
                "action_space": "single_action_space",
                "observation_space": "single_observation_space",
            }.get(name, name),
        )
        value = found(*args, **kwargs) if callable(found) else found
        return tuple(value) if name in ("action_masks", "render") else (value,) * self.num_envs

    def get_attr(self, name: str) -> tuple[Any, ...]:
        """That attribute of each game's environment."""
        return self.call(name)

    def set_attr(self, name: str, values: Any) -> None:
        """Sets that attribute for each game, to one value or from a list with one for each."""
        each = tuple(values) if isinstance(values, list | tuple) else (values,) * self.num_envs
        if len(each) != self.num_envs:
            raise ValueError(f"values must be one or {self.num_envs} values, not {len(each)}")
        if name == "game_state":
            for index, state in enumerate(tb.Positions(each)):
                self.batch[index] = state
            self._masks[~self._ended] = self.batch.positions().action_masks()[~self._ended]
        elif not hasattr(self, name):
            self._attributes[name] = each
        elif name != "render_mode":
            raise ValueError(
                f"{shown(name)} is fixed in this vector environment: make a new one, or use "
                'vectorization_mode="sync"'
            )
        elif all(value == each[0] for value in each):
            self.render_mode = _views.checked_render_mode(each[0])
        else:
            raise ValueError(f"the games share {shown(name)}, so it takes one value for all")

    def action_masks(self) -> NDArray[np.bool_]:
        """A row of legal actions for each agent, which are none where an episode has just ended."""
        return self._masks.copy()

    def render(self) -> Any:
        return tuple(_views.render(state, self.render_mode) for state in self.batch)

    def __setstate__(self, stored: dict[str, Any]) -> None:
        if "_streams" not in stored:  # It is from before version 0.3.
            games = stored["num_envs"]
            random = np.frombuffer(stored.pop("_rng", Random()).randbytes(8 * games), np.uint64)
            newer = {"_streams": random.copy(), "_attributes": {}, "_rngs": {}}
            stored = {"_max_steps": None, "_steps": np.zeros(games, np.int64)} | stored | newer
            del stored["_dealer"], stored["_deals"]
        vars(self).update(stored)

    def _play(self, actions: _Array, fresh: _Array) -> tuple[_Array, _Array]:
        """Play until each agent is to move or has finished. Returns observations and rewards."""
        # An opponent that raises leaves games between two of the agent's turns.
        self._ready, restarts, rewards = False, True, np.zeros(self.num_envs)
        self._rngs = {index: rng for index, rng in self._rngs.items() if not fresh[index]}
        is_instant = type(self._opponent) in (tb.bots.Random, tb.bots.Greedy)
        setup = self._wanted_seat, engine_of(self._opponent) if is_instant else None
        while True:
            arrays = self._seats, self._streams, rewards
            self.batch._engine.play_episodes(actions, fresh, arrays, (*setup, restarts))
            if is_instant or (actions := self._replies()).max() == _WAIT:
                break
            restarts = False
        step = self.batch.step(np.full(self.num_envs, _WAIT))
        left = self._ended & ~fresh
        self._ended = step.done | left
        self._steps[fresh] = 0
        others = np.flatnonzero(step.to_move != self._seats)
        step.observations[others] = observe(self.batch.positions(), others, self._seats[others])
        step.action_masks[left] = self._masks[left]
        self._masks = step.action_masks
        self._ready = True
        if self.render_mode == "human":
            self.render()
        return step.observations, rewards

    def _replies(self) -> _Array:
        """The opponent's action wherever it is to move."""
        everywhere, actions = self.batch.positions(), np.full(self.num_envs, _WAIT)
        places = np.flatnonzero(~everywhere.is_over & (everywhere.to_move != self._seats))
        seeds = self._streams[places]
        engine, size = engine_of(self._opponent), batch_size_of(self._opponent, self.game)
        if not engine and not size:
            for index, seed in zip(places.tolist(), seeds.tolist(), strict=True):
                actions[index] = self._reply(everywhere[index], seed, index)
            return actions
        for first in range(0, len(places), size or self.num_envs):
            part = slice(first, first + (size or self.num_envs))
            positions = everywhere[places[part]]
            if engine:
                actions[places[part]] = engine.choose_all(positions, seeds[part])
            else:
                where = partial(self._where, places[part])
                actions[places[part]] = choose_all(self._opponent, positions, seeds[part], where)
        return actions

    def _where(self, places: _Array, row: int) -> str:
        state = dumps(self.batch[places[row]])
        return f"from the opponent, at index {places[row]}, at tonga_balls.loads({state!r})"

    def _info(self, illegal: _Array, given: _Array) -> dict[str, Any]:
        masks = self._masks.view(np.int8).copy()
        info = dict(zip(_KEYS, (masks, self._seats.copy(), illegal), strict=True))
        # Gymnasium's way of saying which episodes have each key.
        return info | {f"_{key}": given.copy() for key in info}
