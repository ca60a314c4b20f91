"""Importing this registers `python_tonga` and `python_balls` with OpenSpiel.

A game's parameters are its options, as in `pyspiel.load_game("python_balls(players=3)")`. A head
start is text, such as `head_start=0:3`.
"""

from tonga_balls._core.extras import require as _require

_require("pyspiel", "open-spiel")

from typing import Any, ClassVar

import numpy as np
import pyspiel
from open_spiel.python.observation import IIGObserverForPublicInfoGame

import tonga_balls as tb
from tonga_balls._native import read_head_start as _read_head_start

__all__ = ["BallsGame", "GameState", "TongaGame"]

_SEED_BYTES = 4
_BYTE_OUTCOMES = [(byte, 1 / 256) for byte in range(256)]


class GameState(pyspiel.State):  # type: ignore[misc]
    """`game_state` is the `State`. In Balls it is `None` until four chance nodes make a seed."""

    def __init__(self, game: "_Game") -> None:
        super().__init__(game)
        self._seed = b""
        self.game_state = None if isinstance(game.rules, tb.Balls) else game.rules.start()

    def current_player(self) -> int:
        if self.game_state is None:
            return int(pyspiel.PlayerId.CHANCE)
        return int(pyspiel.PlayerId.TERMINAL) if self.is_terminal() else self.game_state.to_move

    def is_terminal(self) -> bool:
        return self.game_state is not None and self.game_state.is_over

    def returns(self) -> list[float]:
        outcome = self.game_state and self.game_state.outcome
        return list(outcome.returns) if outcome else [0.0] * self.num_players()

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return list(_BYTE_OUTCOMES) if self.game_state is None else []

    def _legal_actions(self, player: int) -> list[int]:
        return [] if self.game_state is None else self.game_state.legal_actions()

    def _apply_action(self, action: int) -> None:
        if self.game_state is not None:
            self.game_state = self.game_state.play(action)
            return
        if not 0 <= action < len(_BYTE_OUTCOMES):
            cause = f"the deal's chance outcomes go from 0 to 255, not {action}"
            raise tb.IllegalMoveError(cause, "out_of_range")
        self._seed += bytes([action])
        if len(self._seed) == _SEED_BYTES:
            self.game_state = self.get_game().rules.start(int.from_bytes(self._seed))

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return f"seed byte {action}"
        state = self.game_state or self.get_game().rules.start(0)
        try:
            move = state.move(action)
        except tb.IllegalMoveError:
            return f"off the board ({action})"
        # An action of Tonga says where its player's own stone goes.
        if isinstance(move, tb.TongaMove) and player != state.to_move:
            move = tb.TongaMove(move.black, move.white)
        return str(move)

    # On Windows, OpenSpiel's own `__setstate__` gives a state that plays its moves on a copy.
    def __reduce__(self) -> tuple[Any, ...]:
        return self.get_game().deserialize_state, (self.serialize(),)

    def __setstate__(self, text: str) -> None:
        """For the pickles of earlier releases."""
        game, stored = pyspiel.deserialize_game_and_state(text)
        GameState.__init__(self, game)
        for action in stored.history():
            self.apply_action(action)

    def __str__(self) -> str:
        state = self.game_state
        if not isinstance(state, tb.BallsState):
            return f"dealing {list(self._seed)}" if state is None else str(state)
        trays = " / ".join(" ".join(map(str, tray)) for tray in state.trays)
        mover = f"{state.to_move}, in seat {state.turn}'s turn ({state.phase})"
        return f"{state}\nTrays: {trays}\nTo move: {mover}"


class _Observer:
    def __init__(self, rules: tb.Game, with_seat: bool) -> None:
        self._planes, *board = rules.observation_shape
        planes = np.zeros((self._planes + with_seat * rules.players, *board), np.float32)
        self.tensor, self.dict = planes.reshape(-1), {"observation": planes}

    def set_from(self, state: GameState, player: int) -> None:
        planes = self.dict["observation"]
        planes[:] = 0
        if state.game_state:
            planes[: self._planes] = state.game_state.observation(player)
            planes[self._planes :][player : player + 1] = 1

    def string_from(self, state: GameState, player: int) -> str:
        return tb.dumps(state.game_state) if state.game_state else str(state)


def _game_type(name: str, parameters: dict[str, Any], most_players: int, chance: Any) -> Any:
    kinds = pyspiel.GameType
    return kinds(
        short_name=f"python_{name.lower()}",
        long_name=name,
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=chance,
        information=kinds.Information.PERFECT_INFORMATION,
        utility=kinds.Utility.ZERO_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=most_players,
        min_num_players=2,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=parameters | {"head_start": "none"},
    )


def _options(params: dict[str, Any]) -> dict[str, Any]:
    """The game's keywords, without what only OpenSpiel needs."""
    options = {k: v for k, v in params.items() if k != "observe_seat" and (k, v) != ("colors", 0)}
    return options | {"head_start": _read_head_start(str(params.get("head_start")))}


class _Game(pyspiel.Game):  # type: ignore[misc]
    _type: ClassVar[Any]

    def __init__(self, rules: tb.Game, params: dict[str, Any], longest_turn: int) -> None:
        info = pyspiel.GameInfo(
            num_distinct_actions=rules.num_actions,
            max_chance_outcomes=len(_BYTE_OUTCOMES) if isinstance(rules, tb.Balls) else 0,
            num_players=rules.players,
            min_utility=-1 / (rules.players - 1),
            max_utility=1.0,
            utility_sum=0.0,
            # In both games, a turn fills or empties at least two cells.
            max_game_length=len(rules.cells) // 2 * longest_turn,
        )
        super().__init__(self._type, info, params)
        self.rules = rules

    def new_initial_state(self) -> GameState:
        return GameState(self)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Any:
        """What OpenSpiel calls to turn states into tensors and strings."""
        if iig_obs_type is not None and (
            iig_obs_type.perfect_recall or not iig_obs_type.public_info
        ):
            return IIGObserverForPublicInfoGame(iig_obs_type, params)
        if params:
            raise ValueError(f"observations take no parameters, but got {params}")
        return _Observer(self.rules, self.get_parameters().get("observe_seat", False))

    def __reduce__(self) -> tuple[Any, ...]:
        # OpenSpiel's own pickle would rebuild only the C++ half of the game.
        return type(self), (self.get_parameters(),)


class TongaGame(_Game):
    """`python_tonga`. Its `rules` are a `Tonga`."""

    _type = _game_type("Tonga", tb.Tonga().options, 2, pyspiel.GameType.ChanceMode.DETERMINISTIC)

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        super().__init__(tb.Tonga(**_options(params or {})), params or {}, longest_turn=1)


class BallsGame(_Game):
    """`python_balls`. Its `rules` are a `Balls`, and `colors=0` means the size's default.

    With `observe_seat`, an observation ends with a plane for each seat: 1 for the observer's.
    """

    _type = _game_type(
        "Balls",
        tb.Balls().options | {"colors": 0, "observe_seat": False},
        4,
        pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    )

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        params = params or {}
        rules = tb.Balls(**_options(params))
        super().__init__(rules, params, longest_turn=2 + rules.claims * rules.players)


for _game in (TongaGame, BallsGame):
    pyspiel.register_game(_game._type, _game)
