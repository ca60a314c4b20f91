"""What every format says about a game, and the way between that and a transcript."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from tonga_balls._core.errors import shown
from tonga_balls._core.games import build_game
from tonga_balls._native import BallsState, Game, State, Tonga, dumps, loads
from tonga_balls._records.source import fault, placed
from tonga_balls._records.transcript import Transcript

NEWEST_VERSION = 2

# Finds the line of a field, or with an index the line of that move. Only errors need it.
Locate = Callable[[str, int], int]


def version_of(record: Transcript) -> int:
    """The lowest that can hold it, so that earlier releases read all that they can."""
    return 2 if record.tags or record.ending or record.start.game.head_start else 1


def check_version(version: int, line: int) -> None:
    if not 1 <= version <= NEWEST_VERSION:
        raise fault(
            line,
            f"this release reads the format up to version {NEWEST_VERSION}, not {shown(version)}; "
            "a newer tonga-balls may read it",
        )


def read_game(name: str, options: Mapping[str, object], line: Callable[[], int]) -> Game:
    try:
        return build_game(name, options)
    except ValueError as error:
        raise placed(error, f"line {line()}: ") from None


def start_fields(start: State) -> dict[str, Any]:
    """The fewest fields that give this state back."""
    if isinstance(start, BallsState):
        if start.phase != "turn" or start.turn != start.to_move:
            return {"state": dumps(start)}
        fields: dict[str, Any] = {"board": start.board}
        if start.to_move:
            fields["to_move"] = start.to_move
        if any(map(any, start.trays)):
            fields["trays"] = start.trays
        return fields
    return {} if start == _empty_board(start.game) else {"board": start.board}


def read_start(game: Game, fields: Mapping[str, Any], locate: Locate) -> State:
    if not fields and isinstance(game, Tonga):
        return _empty_board(game)
    source = next((name for name in ("state", "seed", "board") if name in fields), None)
    if source is None:
        field = next(iter(fields), "game")
        raise fault(locate(field, 0), "the start of this game is missing: give its board")
    if source != "board" and len(fields) > 1:
        other = next(name for name in fields if name != source)
        raise fault(locate(other, 0), f"{other} and {source} both describe the start; keep one")
    try:
        if source == "seed":
            return game.start(fields["seed"])
        if source == "board":
            to_move, trays = fields.get("to_move"), fields.get("trays")
            return game.position(fields["board"], to_move=to_move, trays=trays)
        state = loads(fields["state"])
    except (ValueError, TypeError, OverflowError) as error:
        raise placed(error, f"line {locate(source, 0)}: ") from None
    if state.game != game:
        raise fault(locate(source, 0), f"the state is one of {state.game!r}, not of {game!r}")
    return state


def read_record(
    start: State,
    moves: Sequence[str],
    names: Sequence[str] | None,
    tags: Mapping[str, str] | None,
    locate: Locate,
) -> Transcript:
    try:
        return Transcript(start, moves, names=names, tags=tags)
    except ValueError as refusal:
        # Which move it was is worked out only now, to keep good files fast.
        state = start
        for index, move in enumerate(moves):
            try:
                state = state.play(move)
            except ValueError as error:
                raise placed(error, f"line {locate('moves', index)}: move {index + 1}: ") from None
        raise placed(refusal, f"line {locate('names', 0)}: ") from None


def read_ending(record: Transcript, reason: Any, seat: int | None, line: Callable[[], int]) -> None:
    try:
        record._end(reason, seat)
    except ValueError as error:
        raise fault(line(), str(error)) from None


def check_result(
    record: Transcript,
    scores: Sequence[float] | None,
    winners: Sequence[int] | None,
    line: Callable[[], int],
) -> None:
    """Hold a stated result to the moves. With neither part, it states an unfinished game."""
    outcome = record.outcome
    if scores is None and winners is None:
        if outcome is None:
            return
        stated = "unfinished"
    elif (
        outcome is not None
        and (scores is None or tuple(scores) == outcome.scores)
        and (winners is None or tuple(sorted(winners)) == outcome.winners)
    ):
        return
    else:
        stated = _describe(scores, winners)
    advice = "" if outcome else "; if a player gave up, end the moves with 'resign'"
    raise fault(
        line(),
        f"the stated result is {shown(stated)}, "
        f"but the moves{' and the ending' * bool(record.ending)} give "
        f"{describe_result(record)!r}{advice}",
    )


def describe_result(record: Transcript) -> str:
    outcome = record.outcome
    return "unfinished" if outcome is None else _describe(outcome.scores, outcome.winners)


def _describe(scores: Sequence[float] | None, winners: Sequence[int] | None) -> str:
    parts = [] if scores is None else ["-".join(map(str, scores))]
    if winners is not None:
        seats = " and ".join(map(str, winners))
        verdict = f"seats {seats} draw" if len(winners) > 1 else f"seat {seats} wins"
        parts.append(verdict if winners else "nobody wins")
    return ", ".join(parts)


@lru_cache(maxsize=64)
def _empty_board(game: Game) -> State:
    return game.start(0)
