"""Many episodes against a bot, as a Gymnasium vector environment over a `Batch`."""

import random
from collections.abc import Sequence
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

import tonga_balls as tb
from tonga_balls._core.arguments import checked_actions
from tonga_balls._native import Positions, observe
from tonga_balls._search.bots import engine_of
from tonga_balls.adapters import _episodes, _views

_Array: TypeAlias = NDArray[Any]
_WAIT = -1
_DEALS_AT_ONCE = 512


class BatchEnv(_episodes.Episodes, VectorEnv[_Array, _Array, _Array]):
    """The step after an episode's last ignores its action, and shows the next episode's start."""

    metadata = _views.METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(self, num_envs: int = 1, game: tb.Game | None = None, **keywords: Any) -> None:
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

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Array, dict[str, Any]]:
        if options and "reset_mask" in options:
            raise ValueError("reset_mask is not supported: episodes restart on their next step")
        super().reset(seed=seed)
        for batch in (self.batch, self._dealer):
            batch.reset(_episodes.fresh_seed(self.np_random))
        self._deals = []
        self._rng = random.Random(_episodes.fresh_seed(self.np_random))
        self._ended[:] = True
        observations, _, info = self._play(np.full(self.num_envs, _WAIT), ~self._ended)
        return observations, info

    def step(self, actions: _Array) -> tuple[_Array, _Array, _Array, _Array, dict[str, Any]]:
        if not self._ready:
            raise gymnasium.error.ResetNeeded("no episodes are under way: call reset() first")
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
        observations, rewards, info = self._play(np.where(legal, numbers, _WAIT), illegal)
        return observations, rewards, self._ended.copy(), np.zeros_like(self._ended), info

    def action_masks(self) -> NDArray[np.bool_]:
        """A row of legal actions for each agent, which are none where an episode has just ended."""
        return self._masks.copy()

    def render(self) -> Any:
        return tuple(_views.render(state, self.render_mode) for state in self.batch)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_deals": list(self._deals)}

    def _play(self, actions: _Array, illegal: _Array) -> tuple[_Array, _Array, dict[str, Any]]:
        """Restart the episodes that ended, and play until each agent is to move or has finished."""
        # An opponent that raises leaves games between two of the agent's turns.
        self._ready = False
        games = np.arange(self.num_envs)
        rewards = np.where(illegal, _episodes.ILLEGAL_REWARD, 0.0)
        fresh = restart = self._ended
        self._seats[fresh] = self._pick_seats(int(fresh.sum()), self.np_random)
        while True:
            self._deal(np.flatnonzero(restart))
            step = self.batch.step(actions)
            rewards += np.where(fresh, 0, step.rewards[games, self._seats])
            # A game of Balls can end before a late seat has moved, and that is no episode.
            restart = fresh & step.done
            theirs = ~step.done & (step.to_move != self._seats)
            if not (restart | theirs).any():
                break
            actions = self._replies(theirs)
        self._ended = step.done | illegal
        others = np.flatnonzero(step.to_move != self._seats)
        step.observations[others] = observe(_positions(self.batch), others, self._seats[others])
        self._masks = step.action_masks
        self._masks[illegal] = False
        self._ready = True
        if self.render_mode == "human":
            self.render()
        return step.observations, rewards, self._info(illegal)

    def _deal(self, places: _Array) -> None:
        """Start games at these places. The dealer's are used from the last to the first."""
        while len(places):
            if not self._deals:
                self._dealer.reset()
                self._deals = _positions(self._dealer)
            count = min(len(places), len(self._deals))
            deals, self._deals = self._deals[: -count - 1 : -1], self._deals[:-count]
            self.batch._engine.set_all(places[:count], Positions(deals))
            places = places[count:]

    def _replies(self, theirs: _Array) -> _Array:
        if type(self._opponent) is tb.bots.Random:
            return np.where(theirs, self.batch.random_actions(), _WAIT)
        actions, places = np.full(self.num_envs, _WAIT), np.flatnonzero(theirs)
        if engine := engine_of(self._opponent):
            seeds = np.frombuffer(self._rng.randbytes(8 * len(places)), "<u8").astype(np.uint64)
            actions[places] = engine.choose_all(_positions(self.batch), places, seeds)
        else:
            actions[places] = [self._reply(self.batch[index]) for index in places.tolist()]
        return actions

    def _info(self, illegal: _Array) -> dict[str, Any]:
        masks = self._masks.view(np.int8).copy()
        info = {"action_mask": masks, "seat": self._seats.copy(), "illegal_action": illegal}
        # Gymnasium's way of saying that every game has each key.
        return info | {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}


def _positions(batch: tb.Batch) -> Positions:
    return batch._engine.snapshot()[0]
