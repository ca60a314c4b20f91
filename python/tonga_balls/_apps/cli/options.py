"""Flags that several commands share: the game and its rules, the position and the language."""

import argparse
import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import partial
from itertools import product
from typing import Any, NoReturn, TypeAlias

import tonga_balls as tb
from tonga_balls._core.errors import shown
from tonga_balls._native import language_code, read_head_start

_GAMES: dict[str, type[tb.Tonga | tb.Balls]] = {"tonga": tb.Tonga, "balls": tb.Balls}


class Parser(argparse.ArgumentParser):
    """Reports a mistake in one line."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        # Parse -5,5 as a value and not as a flag, as Python 3.14 does.
        self._negative_number_matcher = re.compile(r"-\.?\d")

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
    *,
    lists: bool = False,
) -> None:
    """Add `NAME tonga` and `NAME balls`, each with its game's options and the command's flags.

    With `lists`, each option takes several values.
    """
    command = commands.add_parser(name, help=summary, description=summary)
    games = command.add_subparsers(title="games", dest="game", required=True)
    for game, rules in _RULES.items():
        parser = games.add_parser(game, help=_GAMES[game].__doc__, description=summary)
        add_flags(parser)
        group = parser.add_argument_group("rules", argument_default=argparse.SUPPRESS)
        for rule, (read, words) in rules.items():
            flag, read_list = f"--{rule}", partial(_list_of, read)
            if read is not _yes_or_no:
                group.add_argument(flag, type=read_list if lists else read, help=words)
            elif not lists:
                group.add_argument(flag, action=argparse.BooleanOptionalAction, help=words)
            else:
                group.add_argument(
                    flag, type=read_list, nargs="?", const=[True], metavar="yes,no", help=words
                )
                group.add_argument(f"--no-{rule}", dest=rule, action="store_const", const=[False])
        several = ", or several such lists" if lists else ""
        group.add_argument(
            "--head-start",
            type=partial(_read_with, read_head_start),
            nargs="+" if lists else None,
            metavar="N,N",
            help=f"the points that each seat starts with, such as 0,3{several}",
        )
        parser.set_defaults(run=run)


def add_language_flag(parser: argparse.ArgumentParser) -> None:
    read = partial(_read_with, language_code)
    parser.add_argument("--lang", type=read, default="en", help="en (default), es or bg")


def _read_with(read: Callable[[str], object], text: str) -> object:
    """Keeps the cause of a refusal, which argparse drops from a `ValueError`."""
    try:
        return read(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _list_of(read: Callable[[str], object], text: str) -> list[object]:
    words = text.replace(",", " ").split()
    if not words:
        raise argparse.ArgumentTypeError("the list is empty")
    return list(dict.fromkeys(map(read, words)))


def _yes_or_no(text: str) -> bool:
    if word(text) not in ("yes", "true", "no", "false"):
        raise argparse.ArgumentTypeError(f"{shown(text)} is neither yes nor no")
    return word(text) in ("yes", "true")


def word(text: str) -> str:
    return text.strip().lower().replace("-", "_")


_RULES: dict[str, dict[str, tuple[Callable[[str], object], str]]] = {
    "tonga": {
        "size": (count, "side of the board, 3 to 11 (default: 9)"),
        "diagonal": (
            _yes_or_no,
            "whether a move's stones may touch by a corner only (default: yes)",
        ),
        "islands": (count, "how many islands score, 1 to 3 (default: 3)"),
        "scoring": (word, "sum (default), squares or product"),
        "ties": (word, "next_island (default), draw or second_player"),
    },
    "balls": {
        "players": (count, "2 to 4 (default: 2)"),
        "size": (count, "side of the board: 5, 7 or 9 (default: 7)"),
        "colors": (count, "how many colours (default: 6; 8 on 9x9)"),
        "claims": (_yes_or_no, "whether a player may pass, and the others claim (default: no)"),
    },
}


def _given_rules(args: argparse.Namespace) -> dict[str, Any]:
    names = [*_RULES[args.game], "head_start"]
    return {name: getattr(args, name) for name in names if name in args}


def games_from(args: argparse.Namespace) -> Iterator[tb.Game]:
    """Every combination of the options' lists."""
    lists = _given_rules(args)
    for values in product(*lists.values()):
        yield _GAMES[args.game](**dict(zip(lists, values, strict=True)))


def game_from(args: argparse.Namespace) -> tb.Game:
    return _GAMES[args.game](**_given_rules(args))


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
