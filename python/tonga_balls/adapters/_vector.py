"""Many episodes against a bot, as a Gymnasium vector environment over a `Batch`."""

import random
from collections.abc import Sequence
from functools import partial
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium.utils.seeding import np_random
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

import tonga_balls as tb
from tonga_balls._core.arguments import checked_actions
from tonga_balls._core.errors import shown
from tonga_balls._native import Positions, dumps, integer, observe, positions_at
from tonga_balls._search.bots import engine_of
from tonga_balls._search.policy import batch_size_of, choose_all
from tonga_balls.adapters import _episodes, _views

_Array: TypeAlias = NDArray[Any]
_KEYS = ("action_mask", "seat", "illegal_action")
_WAIT = -1
_DEALS_AT_ONCE = 512


class BatchEnv(_episodes.Episodes, VectorEnv[_Array, _Array, _Array]):
    """Takes the keywords of the single environment, and these of `make_vec`'s "sync" mode.

    Args:
        max_episode_steps: An episode is truncated after so many of the agent's actions.
        autoreset_mode: One of Gymnasium's three. By default, the step after an episode's last
            ignores its action, and shows the next episode's start.
        disable_env_checker: Ignored, since there are no single environments to check.
    """

    metadata = _views.METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}
    # Release 1's pickles lack this.
    _max_steps: int | None = None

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
        self._dealer = tb.Batch(self.game, _DEALS_AT_ONCE)
        self._deals: Sequence[tb.State] = []
        self._seats = np.zeros(self.num_envs, np.int64)
        self._ended = np.ones(self.num_envs, np.bool_)
        self._masks = np.zeros((self.num_envs, self.game.num_actions), np.bool_)
        self._ready = False
        self.metadata = self.metadata | {"autoreset_mode": AutoresetMode(autoreset_mode)}
        # To Gymnasium, -1 means no limit too.
        if max_episode_steps not in (None, -1):
            self._max_steps = integer("max_episode_steps", max_episode_steps, 1, 2**62)
            self._steps = np.zeros(self.num_envs, np.int64)

    def reset(
        self, *, seed: Any = None, options: dict[str, Any] | None = None
    ) -> tuple[_Array, dict[str, Any]]:
        """`seed` may be a list with one for each episode, and `options` may hold a `reset_mask`."""
        fresh = np.array((options or {}).get("reset_mask", np.ones(self.num_envs, np.bool_)))
        if fresh.shape != (self.num_envs,) or fresh.dtype != np.bool_:
            raise ValueError(f"reset_mask must be {self.num_envs} bools, not {shown(fresh)}")
        if not (self._ready or fresh.all()):
            raise gymnasium.error.ResetNeeded("the first reset must be of all episodes")
        seeds = list(seed) if isinstance(seed, Sequence | np.ndarray) else []
        if seeds:
            if len(seeds) != self.num_envs:
                raise ValueError(f"seed must be one or {self.num_envs} seeds, not {len(seeds)}")
            known = [int(each) for each in seeds if each is not None]
            seed = int(np.random.SeedSequence(known).generate_state(1)[0]) if known else None
        super().reset(seed=seed)
        if fresh.all() or seed is not None:
            self._restart_streams(fresh)
        self._seats[fresh] = self._pick_seats(int(fresh.sum()), self.np_random)
        self._deal(np.flatnonzero(fresh))
        for index, own in enumerate(seeds):
            if own is not None and fresh[index]:
                self._start_as_single(index, np_random(int(own))[0])
        observations, _ = self._play(np.full(self.num_envs, _WAIT), fresh)
        return observations, self._info(np.zeros_like(fresh), fresh)

    def _restart_streams(self, fresh: _Array) -> None:
        kept = np.flatnonzero(~fresh)
        states = [self.batch[index] for index in kept.tolist()]
        for batch in (self.batch, self._dealer):
            batch.reset(_episodes.fresh_seed(self.np_random))
        if states:
            self.batch._engine.set_all(kept, Positions(states))
        self._deals = []
        self._rng = random.Random(_episodes.fresh_seed(self.np_random))

    def _start_as_single(self, index: int, generator: np.random.Generator) -> None:
        """Take the seat and the deal that a single environment takes from this generator."""
        self._seats[index] = self._pick_seats(1, generator)[0]
        _, deal = (_episodes.fresh_seed(generator) for _ in range(2))
        self.batch[index] = self.game.start(deal)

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
                raise tb.IllegalMoveError(f"at index {index}, {error}") from None
        fresh = self._restart_ended()
        observations, rewards = self._play(np.where(legal & ~fresh, numbers, _WAIT), fresh)
        rewards[illegal], self._masks[illegal] = _episodes.ILLEGAL_REWARD, False
        terminated, truncated = self._ended | illegal, np.zeros_like(fresh)
        if self._max_steps is not None:
            self._steps += ~fresh
            truncated = self._steps >= self._max_steps
        self._ended = terminated | truncated
        info = self._info(illegal, np.ones_like(fresh))
        if mode is AutoresetMode.SAME_STEP and self._ended.any():
            fresh, last = self._restart_ended(), np.full(self.num_envs, None)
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

    def action_masks(self) -> NDArray[np.bool_]:
        """A row of legal actions for each agent, which are none where an episode has just ended."""
        return self._masks.copy()

    def render(self) -> Any:
        return tuple(_views.render(state, self.render_mode) for state in self.batch)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_deals": list(self._deals)}

    def _restart_ended(self) -> _Array:
        fresh = self._ended.copy()
        self._seats[fresh] = self._pick_seats(int(fresh.sum()), self.np_random)
        self._deal(np.flatnonzero(fresh))
        return fresh

    def _play(self, actions: _Array, fresh: _Array) -> tuple[_Array, _Array]:
        """Play until each agent is to move or has finished. Returns observations and rewards."""
        # An opponent that raises leaves games between two of the agent's turns.
        self._ready = False
        games, rewards = np.arange(self.num_envs), np.zeros(self.num_envs)
        while True:
            step = self.batch.step(actions)
            rewards += np.where(fresh, 0, step.rewards[games, self._seats])
            # A game of Balls can end before a late seat has moved, and that is no episode.
            restart = fresh & step.done
            theirs = ~step.done & (step.to_move != self._seats)
            if not (restart | theirs).any():
                break
            actions = self._replies(theirs)
            self._deal(np.flatnonzero(restart))
        left = self._ended & ~fresh
        self._ended = step.done | left
        if self._max_steps is not None:
            self._steps[fresh] = 0
        others = np.flatnonzero(step.to_move != self._seats)
        step.observations[others] = observe(self.batch.positions(), others, self._seats[others])
        step.action_masks[left] = self._masks[left]
        self._masks = step.action_masks
        self._ready = True
        if self.render_mode == "human":
            self.render()
        return step.observations, rewards

    def _deal(self, places: _Array) -> None:
        """Start games at these places. The dealer's are used from the last to the first."""
        while len(places):
            if not self._deals:
                self._dealer.reset()
                self._deals = self._dealer.positions()
            count = min(len(places), len(self._deals))
            deals, self._deals = self._deals[: -count - 1 : -1], self._deals[:-count]
            self.batch._engine.set_all(places[:count], Positions(deals))
            places = places[count:]

    def _replies(self, theirs: _Array) -> _Array:
        if type(self._opponent) is tb.bots.Random:
            return np.where(theirs, self.batch.random_actions(), _WAIT)
        actions, places = np.full(self.num_envs, _WAIT), np.flatnonzero(theirs)
        engine, size = engine_of(self._opponent), batch_size_of(self._opponent, self.game)
        if not engine and not size:
            actions[places] = [self._reply(self.batch[index]) for index in places.tolist()]
            return actions
        seeds = np.frombuffer(self._rng.randbytes(8 * len(places)), "<u8").astype(np.uint64)
        for first in range(0, len(places), size or self.num_envs):
            part = slice(first, first + (size or self.num_envs))
            positions = positions_at(self.batch.positions(), places[part])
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
