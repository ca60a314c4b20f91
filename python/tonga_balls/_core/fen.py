"""A whole state as readable words, for UGI's `position fen`. docs/engines.md gives the form."""

from typing import Any

from tonga_balls._core.errors import ParseError, shown
from tonga_balls._core.games import build_game, game_name
from tonga_balls._native import BallsState, Game, State, in_phase


def write(state: State) -> str:
    fields = {"game": game_name(state.game), **state.game.options}
    if isinstance(state, BallsState):
        trays = "/".join(",".join(map(str, tray)) for tray in state.trays)
        fields |= {"turn": seat_name(state.turn), "phase": state.phase, "trays": trays}
    words = (f"{key}={value}".lower() for key, value in fields.items())
    return " ".join([state.board, seat_name(state.to_move), *words])


def seat_name(seat: int) -> str:
    return f"p{seat + 1}"


def read(words: list[str], usual: Game) -> State:
    """Only the board is needed. The rules that the words leave out are those of `usual`."""
    fields = dict(word.lower().split("=", 1) for word in words if "=" in word)
    rows = [word for word in words if "=" not in word]
    has_mover = len(rows) > 1 and rows[-1].lower() in map(seat_name, range(10))
    to_move = _seat(rows.pop()) if has_mover else None
    turn = _seat(fields.pop("turn")) if "turn" in fields else to_move
    phase, trays = fields.pop("phase", "turn"), fields.pop("trays", None)
    name = fields.pop("game", game_name(usual))
    options = {key: option_value(text) for key, text in fields.items()}
    if name == game_name(usual):
        kept = {k: v for k, v in usual.options.items() if k != "colors" or "size" not in options}
        options = kept | options
    counts = trays and [list(map(option_value, tray.split(","))) for tray in trays.split("/")]
    try:
        state = build_game(name, options).position(
            "/".join(rows), to_move=turn, trays=counts or None
        )
    except TypeError:
        raise ParseError(
            f"cannot read the trays {shown(trays)}: give counts, as in 0,2/1,0"
        ) from None
    if phase == "turn" and to_move in (None, turn):
        return state
    return in_phase(state, phase, state.to_move if to_move is None else to_move)


def option_value(text: str) -> Any:
    """A flag, a number or a word."""
    if text.isdecimal() and len(text) < 30:
        return int(text)
    return {"true": True, "false": False}.get(text.lower(), text.lower())


def _seat(word: str) -> int:
    if word.lower() not in (names := list(map(seat_name, range(4)))):
        raise ParseError(f"cannot read the player {shown(word)}: the players are p1 to p4")
    return names.index(word.lower())
