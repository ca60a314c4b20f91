"""What a study found."""

from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from tonga_balls._contests.starts import opening_for
from tonga_balls._core.extras import require
from tonga_balls._core.games import short_name
from tonga_balls._core.late_imports import importing
from tonga_balls._core.public import public
from tonga_balls._core.report import Part, Report
from tonga_balls._core.text import escape_controls, opening_text, repeats_warning
from tonga_balls._core.values import Interval
from tonga_balls._native import Game
from tonga_balls._simulation.run import Resumable

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_Row = dict[str, Any]

_MEASURES = {
    "draw_rate": ("draws", ".1%"),
    "tie_break_rate": ("tie-breaks", ".1%"),
    "mean_length": ("length", ".1f"),
    "mean_choices": ("choices", ".1f"),
    "lead_changes": ("lead changes", ".2f"),
    "comeback_rate": ("comebacks", ".1%"),
    "skill": ("skill", ".1%"),
}
_KEY = """\
Seats: the share of games won alone, with its 95% interval. Length: actions in a game.
Choices: legal actions in a position. Comebacks: winners who trailed at half time.
Skill: the score in a match against the bot on the line above."""


@public
class StudyResults(Report, Resumable):
    """What `study` returns. `print` it for a report."""

    def __init__(self, seed: int, rows: list[_Row]) -> None:
        self._seed = seed
        self._rows = rows

    @property
    def seed(self) -> int:
        """The seed that was used, also when none was given."""
        return self._seed

    def to_dict(self) -> dict[str, list[Any]]:
        """Columns with a row for each set of rules and bot, for pandas, polars or pyarrow.

        A missing value is `None`: the first bot's `skill`, or a seat that the rules lack.
        """
        table = {k: [row.get(k) for row in self._rows] for k in max(self._rows, key=len)}
        return table | {"rules": list(map(repr, table["rules"]))}

    def plot(self) -> "Figure":
        """Each seat's wins by rules and bot, as a Matplotlib figure. Needs the `plot` extra."""
        require("matplotlib", "plot")
        with importing():
            from tonga_balls._pictures import plot

        rates: dict[str, dict[str, list[Interval]]] = {}
        for row in self._rows:
            rules = short_name(row["rules"]) + opening_text(row.get("opening"))
            rates.setdefault(row["bot"], {})[rules] = _win_rates(row)
        return plot.win_rates(rates)

    def __setstate__(self, stored: dict[str, Any]) -> None:
        # Version 0.2 wrote NaN for a missing value.
        rows = [{k: v if v == v else None for k, v in row.items()} for row in stored["_rows"]]
        vars(self).update(stored, _rows=rows)

    def __repr__(self) -> str:
        rules, bots = ({row[key] for row in self._rows} for key in ("rules", "bot"))
        return f"<StudyResults: rules={len(rules)}, bots={len(bots)}>"

    def _parts(self) -> list[Part]:
        games, last = self._rows[0]["games"], self._rows[-1]["games"]
        short = f" ({last:,} for the last)" if last < games else ""
        head = f"{games:,} games for each rules and bot{short}, seed {self.seed}"
        groups = groupby(self._rows, itemgetter("rules"))
        sections = (part for game, rows in groups for part in _section(game, list(rows)))
        return [head, *sections, f"\n\n{_KEY}"]


def _win_rates(row: _Row) -> list[Interval]:
    names = (f"win_rate_{seat}" for seat in range(row["rules"].players))
    return [Interval(row[name], row[f"{name}_low"], row[f"{name}_high"]) for name in names]


def _section(game: Game, rows: list[_Row]) -> list[Part]:
    fairness = [["bot", *(f"seat {seat}" for seat in range(game.players))]]
    character = [["bot", *(title for title, _ in _MEASURES.values())]]
    for row in rows:
        rates = (f"{r.value:.1%} ({100 * r.low:.0f}-{100 * r.high:.0f})" for r in _win_rates(row))
        fairness.append([row["bot"], *rates])
        values = ((row[name], form) for name, (_, form) in _MEASURES.items())
        character.append([row["bot"], *("-" if v is None else f"{v:{f}}" for v, f in values)])
    most_repeats = min(rows, key=itemgetter("distinct_games"))
    wide = f"the intervals of {escape_controls(most_repeats['bot'])} are wide"
    title = short_name(game)
    return [
        f"\n\n{title}\n{'-' * len(title)}\n",
        *(fairness, "\n\n", character, "\n\n"),
        _openings(game, rows)
        + _verdict(rows[-1])
        + _disagreement(rows[0], rows[-1])
        + repeats_warning(most_repeats["distinct_games"], most_repeats["games"], wide),
    ]


def _openings(game: Game, rows: list[_Row]) -> str:
    if "opening" not in rows[0]:
        return ""
    if opening := rows[0]["opening"]:
        return f"All games were played{opening_text(opening)}.\n"
    matches = opening_text(opening_for(game)) if len(rows) > 1 else ""
    return f"The games have their real start{matches and f'. Skill was measured{matches}'}.\n"


def _verdict(row: _Row) -> str:
    """Whether the best seat and the worst are further apart than chance explains."""
    rates = _win_rates(row)
    worst, *_, best = sorted(range(len(rates)), key=lambda seat: rates[seat].value)
    if rates[best].low <= rates[worst].high:
        return f"With {escape_controls(row['bot'])}, no seat is clearly ahead."
    lead = 100 * (rates[best].value - rates[worst].value)
    return (
        f"With {escape_controls(row['bot'])}, seat {best} leads seat {worst} "
        f"by {lead:.{0 if lead >= 2 else 1}f} percentage points."
    )


def _disagreement(weak: _Row, strong: _Row) -> str:
    pairs = list(enumerate(zip(_win_rates(weak), _win_rates(strong), strict=True)))
    seat, (one, other) = max(pairs, key=lambda pair: abs(pair[1][0].value - pair[1][1].value))
    if one.low <= other.high and other.low <= one.high:
        return ""
    return "\n" + escape_controls(
        f"Warning: weak and strong play disagree. Seat {seat} wins {one.value:.1%} with "
        f"{weak['bot']}, but {other.value:.1%} with {strong['bot']}."
    )
