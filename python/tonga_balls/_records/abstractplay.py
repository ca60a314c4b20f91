"""AbstractPlay's records of Taiji, whose "tonga" variant allows diagonal pairs.

The shape is that of their game-record schema 1-0-0, in AbstractPlay/recranks, of which only the
keys that matter here are checked. The variants
are those of `src/games/taiji.ts` in AbstractPlay/gameslib.
"""

from typing import Any

from msgspec import Struct, field

from tonga_balls._core.errors import shown
from tonga_balls._native import Tonga
from tonga_balls._records import fields
from tonga_balls._records.json_stream import JsonObject
from tonga_balls._records.source import check_decoded, fault
from tonga_balls._records.transcript import Transcript


class _Player(Struct):
    name: str
    result: int
    score: int | float | None = None


class _Title(Struct):
    name: str
    variants: list[str] | None = None


class _Site(Struct):
    name: str
    gameid: str | float | None = None


class _Header(Struct, rename="kebab"):
    game: _Title
    site: _Site
    date_start: str
    date_end: str
    date_generated: str
    players: list[_Player]
    event: str | None = None
    round: str | int | None = None
    starting_position: str | None = field(default=None, name="startingPosition")


class _Move(Struct):
    move: str


class _Game(Struct):
    header: _Header
    moves: list[list[str | _Move | None]]


# Their Taiji counts two islands on every board, and has no tie-break.
_DEFAULTS: dict[str, Any] = {
    "size": 9,
    "diagonal": False,
    "islands": 2,
    "scoring": "sum",
    "ties": "draw",
}
# Records name a variant by its code or by its English label.
_VARIANTS: list[tuple[str, str, dict[str, object]]] = [
    ("7x7", "smaller board: 7x7", {"size": 7}),
    ("#board", "default board: 9x9", {"size": 9}),
    ("11x11", "larger board: 11x11", {"size": 11}),
    ("onegroup", "scoring: single largest group", {"islands": 1}),
    ("#groups", "scoring: largest two groups", {"islands": 2}),
    ("threegroups", "scoring: largest three groups", {"islands": 3}),
    ("#scoring", "simple sum", {"scoring": "sum"}),
    ("squares", "sum of squares", {"scoring": "squares"}),
    ("products", "product", {"scoring": "product"}),
    ("tonga", "tonga (diagonal placement)", {"diagonal": True}),
    ("#opening", "no pie", {}),
]
_OPTIONS = {name: options for code, label, options in _VARIANTS for name in (code, label)}
# What they write for a group of variants whose default has no label.
_OPTIONS |= {f"default {group}": {} for group in ("board", "groups", "scoring", "opening")}
_EARLY_ENDS = {
    "resign": "resignation",
    "timeout": "time",
    "draw": "agreement",
    "abandoned": "forfeit",
}


def read(value: JsonObject) -> Transcript:
    published = value.shaped(_Game)
    header = published.header
    game = _game(header, value)
    if header.starting_position:
        raise fault(value.line_of("startingPosition"), "Taiji has no starting position")
    moves = [
        entry if isinstance(entry, str) else entry.move
        for round_ in published.moves
        for entry in round_
        if entry is not None
    ]
    reason = (
        _EARLY_ENDS[moves.pop().lower()] if moves and moves[-1].lower() in _EARLY_ENDS else None
    )

    def locate(name: str, index: int) -> int:
        if name == "moves":
            return value.line_of("moves", *moves[: index + 1])
        return value.line_of("players")

    players = header.players
    names = [player.name for player in players]
    check_decoded(value.line_of("players"), "".join(names))
    check_decoded(value.line_of("header"), "".join((tags := _tags(header)).values()))
    record = fields.read_record(fields.read_start(game, {}, locate), moves, names, tags, locate)
    best = max(player.result for player in players)
    winners = [seat for seat, player in enumerate(players) if player.result == best]
    if reason and not record.final.is_over:
        # A game that both abandoned has no loser, and stays unfinished.
        if reason == "agreement" or len(winners) == 1:
            leaver = None if reason == "agreement" else 1 - winners[0]
            fields.read_ending(record, reason, leaver, lambda: locate("players", 0))
        return record
    scores = [player.score for player in players if player.score is not None]
    stated = scores if len(scores) == len(players) else None
    fields.check_result(record, stated, winners, lambda: locate("players", 0))
    return record


def _tags(header: _Header) -> dict[str, str]:
    tags = {"Event": header.event, "Site": header.site.name, "GameId": header.site.gameid}
    tags |= {"Date": header.date_start, "EndDate": header.date_end}
    return {k: str(v) for k, v in {**tags, "Round": header.round}.items() if v is not None}


def _game(header: _Header, value: JsonObject) -> Tonga:
    name = header.game.name
    if name.lower() != "taiji":
        raise fault(
            value.line_of("game", "name"),
            f"this is a game of {shown(name)}; of AbstractPlay's games only Taiji can be read",
        )
    options: dict[str, Any] = {}
    for variant in _variants(header):
        known = _OPTIONS.get(variant.strip().lower())
        if known is None or any(options.get(key, part) != part for key, part in known.items()):
            problem = "is not supported" if known is None else "contradicts another"
            raise fault(value.line_of(variant), f"the variant {shown(variant)} {problem}")
        options |= known
    return Tonga(**(_DEFAULTS | options))


def _variants(header: _Header) -> list[str]:
    """Labels get reworded, so the codes in an id like `UUID#taiji:7x7|tonga` come first."""
    _, has_codes, codes = str(header.site.gameid).partition("#taiji:")
    variants = codes.split("|") if has_codes else header.game.variants or []
    return [variant for variant in variants if variant]
