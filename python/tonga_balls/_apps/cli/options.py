"""What several commands take: a game with its options, a position and counts."""

import argparse
import re
import sys
from collections.abc import Callable
from decimal import Decimal
from typing import NoReturn, TypeAlias

import tonga_balls as tb
from tonga_balls._core.errors import shown

_GAMES: dict[str, type[tb.Tonga | tb.Balls]] = {"tonga": tb.Tonga, "balls": tb.Balls}


class Parser(argparse.ArgumentParser):
    """Reports a mistake in one line."""

    def error(self, message: str) -> NoReturn:
        short = message if len(message) <= 300 else f"{message[:150]}...{message[-150:]}"
        self.exit(2, f"{self.prog}: error: {short} (see {self.prog} --help)\n")


Commands: TypeAlias = "argparse._SubParsersAction[Parser]"


def count(text: str) -> int:
    """A whole number as people write one: 1000000, 1_000_000, 1,000,000 or 1e6."""
    digits = text.strip()
    if re.fullmatch(r"\d{1,3}([,_ ]\d{3})+", digits):
        digits = re.sub(r"\D", "", digits)
    if re.fullmatch(r"-?\d{1,25}|\d{1,9}(\.\d{1,9})?[eE]\d{1,2}", digits):
        number = Decimal(digits)
        if number == int(number):
            return int(number)
    raise argparse.ArgumentTypeError(f"{shown(text)} is not a whole number")


def add_game_command(
    commands: Commands,
    name: str,
    summary: str,
    add_flags: Callable[[argparse.ArgumentParser], None],
    run: Callable[[argparse.Namespace], None],
) -> None:
    """Add `NAME tonga` and `NAME balls`, each with its game's options and the command's flags."""
    command = commands.add_parser(name, help=summary, description=summary)
    games = command.add_subparsers(title="games", dest="game", required=True)
    for game, add_options in (("tonga", _add_tonga_options), ("balls", _add_balls_options)):
        parser = games.add_parser(game, help=_GAMES[game].__doc__, description=summary)
        add_flags(parser)
        add_options(parser.add_argument_group("rules", argument_default=argparse.SUPPRESS))
        parser.set_defaults(run=run)


def _add_tonga_options(rules: argparse._ArgumentGroup) -> None:
    rules.add_argument("--size", type=count, help="side of the board, 3 to 11 (default: 9)")
    rules.add_argument(
        "--diagonal",
        action=argparse.BooleanOptionalAction,
        help="whether a move's stones may touch by a corner only (default: yes)",
    )
    rules.add_argument("--islands", type=count, help="how many islands score, 1 to 3 (default: 3)")
    rules.add_argument("--scoring", type=_word, help="sum (default), squares or product")
    rules.add_argument("--ties", type=_word, help="next_island (default), draw or second_player")


def _add_balls_options(rules: argparse._ArgumentGroup) -> None:
    rules.add_argument("--players", type=count, help="2 to 4 (default: 2)")
    rules.add_argument("--size", type=count, help="side of the board: 5, 7 or 9 (default: 7)")
    rules.add_argument("--colors", type=count, help="how many colours (default: 6; 8 on 9x9)")
    rules.add_argument(
        "--claims",
        action=argparse.BooleanOptionalAction,
        help="whether a player may pass, and the others claim (default: no)",
    )


def _word(text: str) -> str:
    return text.strip().lower().replace("-", "_")


def game_from(args: argparse.Namespace) -> tb.Game:
    kind = _GAMES[args.game]
    return kind(**{name: value for name, value in vars(args).items() if name in kind().options})


def add_position_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--board", help="start from this board text")
    parser.add_argument("--to-move", type=count, metavar="SEAT", help="who moves on --board")


def position_from(args: argparse.Namespace) -> tb.State | None:
    """The state that `--board` gives, if it does."""
    if args.board is not None:
        return game_from(args).position(args.board, to_move=args.to_move)
    if args.to_move is not None:
        raise ValueError("--to-move needs --board")
    return None


def add_run_flags(parser: argparse.ArgumentParser) -> None:
    """The flags of a command that plays many games."""
    parser.add_argument("--seed", type=count, help="repeats a run (default: a fresh one)")
    parser.add_argument("--threads", type=count, help="default: all usable cores")
    parser.add_argument(
        "--progress",
        action=argparse.BooleanOptionalAction,
        default=sys.stderr is not None and sys.stderr.isatty(),
        help="draw a progress bar on standard error (default: if that is a terminal)",
    )
    parser.add_argument("--json", action="store_true", help="print JSON instead of a table")
