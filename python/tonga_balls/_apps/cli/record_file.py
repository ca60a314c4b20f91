"""The record file that `replay`, `resume` and `review` take."""

import argparse
import sys
from collections.abc import Iterator
from typing import IO

import tonga_balls as tb
from tonga_balls._apps.cli import options
from tonga_balls._core.text import counted


def add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="text, JSON Lines or AbstractPlay's JSON")
    parser.add_argument("--game", type=options.count, metavar="N", help="its Nth game, from 1")
    parser.add_argument("--encoding", help="such as cp1250 (default: UTF-8)")


def games(args: argparse.Namespace) -> Iterator[tuple[int, tb.Record | ValueError]]:
    """Each requested game's number, with its record or its error. Raises if there is no game."""
    if args.file == "-" and sys.__stdin__ is None:
        raise OSError("standard input is closed, so there is nothing to read")
    number, file = 0, sys.stdin.buffer if args.file == "-" else args.file
    for number, game in enumerate(_games_and_faults(file, args.encoding), 1):
        if args.game in (None, number):
            yield number, game
        if args.game == number:
            return
    if args.game is not None:
        raise ValueError(f"there is no game {args.game}: {args.file} has {counted(number, 'game')}")
    if number == 0:
        raise ValueError(f"{args.file} holds no game")


def _games_and_faults(
    file: str | IO[bytes], encoding: str | None
) -> Iterator[tb.Record | ValueError]:
    faults: list[ValueError] = []
    for record in tb.read_records(file, encoding=encoding, on_error=faults.append):
        yield from faults
        faults.clear()
        yield record
    yield from faults


def one_game(args: argparse.Namespace) -> tb.Record:
    found = games(args)
    _, record = next(found)
    if isinstance(record, ValueError):
        raise record
    if next(found, None):
        raise ValueError(
            f"{args.file} holds several games: pick one with --game N ('replay --list' lists them)"
        )
    return record
