"""How fair, decisive and lively rules are, under weak and strong play."""

import math
from collections.abc import Iterable, Mapping
from itertools import count, islice
from typing import TYPE_CHECKING, Any

import numpy as np

from tonga_balls._contests.match import Match
from tonga_balls._contests.pairing import Terms, opening_for
from tonga_balls._contests.study_results import StudyResults
from tonga_balls._core.arguments import checked_game, named_bots, thread_count
from tonga_balls._core.errors import shown
from tonga_balls._core.limits import MAX_STUDY_RULES, MAX_TOURNAMENT_GAMES
from tonga_balls._core.public import public
from tonga_balls._core.statistics import wilson
from tonga_balls._core.values import Bot
from tonga_balls._native import Game, flag, integer, seed_or_fresh
from tonga_balls._search.bots import Expert, Greedy, Random
from tonga_balls._simulation.dispatch import InParts, Venue
from tonga_balls._simulation.job import Job
from tonga_balls._simulation.progress import Report, counting_from, progress_bar
from tonga_balls._simulation.tally import count_distinct

if TYPE_CHECKING:
    from concurrent.futures import Executor

DEFAULT_BOTS: dict[str, Bot] = {
    "random": Random(),
    "greedy": Greedy(),
    "expert": Expert(simulations=200),
}


@public
def study(
    rules: Game | Iterable[Game],
    games: int = 1000,
    *,
    bots: Mapping[str, Bot] | None = None,
    opening: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: bool = False,
    executor: "Executor | None" = None,
) -> StudyResults:
    """Compare sets of rules: each bot plays all seats, and then a match with the bot before it.

    Args:
        rules: One game or several.
        games: For each rules and bot, and as many again for each match.
        bots: By name, the weakest first. By default, random, greedy and a quick `Expert`.
        opening: How many random actions come first; by default, 2 in Tonga and 0 in Balls.
        seed: From 0 to 2**64 - 1. With the same seed, bots that keep no clock repeat their games.
        threads: By default, the cores that the process may use. Bots in Python use the caller's
            thread, but on a free-threaded Python all of these.
        progress: Whether to draw a progress bar on standard error.
        executor: Plays the games on its workers, each task with `threads` threads (default: 1).
    """
    games, seed = integer("games", games, 1, MAX_TOURNAMENT_GAMES), seed_or_fresh(seed)
    all_terms = [Terms(game, seed, opening_for(game, opening), False) for game in _games(rules)]
    named = list(named_bots(DEFAULT_BOTS if bots is None else bots, "a study", fewest=1).items())
    venue, rows, runs = Venue(thread_count(threads, executor), executor), [], count()
    total = games * len(all_terms) * (2 * len(named) - 1)
    with progress_bar(total, flag("progress", progress)) as bar:
        for terms in all_terms:
            for before, (name, bot) in zip([None, *named], named, strict=False):
                row = _measure(
                    terms, name, bot, games, venue, counting_from(games * next(runs), bar)
                )
                if before:
                    contest = Match(terms, dict([(name, bot), before]))
                    contest.play(games, venue, counting_from(games * next(runs), bar))
                    row["skill"] = contest.score().value
                rows.append(row)
    return StudyResults(seed, rows)


def _games(rules: Game | Iterable[Game]) -> list[Game]:
    if isinstance(rules, Game):
        return [rules]
    if isinstance(rules, str) or not isinstance(rules, Iterable):
        raise TypeError(f"rules must be a game, such as Tonga(), or several, not {shown(rules)}")
    games = list(map(checked_game, islice(rules, MAX_STUDY_RULES + 1)))
    if not 1 <= len(games) <= MAX_STUDY_RULES:
        raise ValueError(f"a study needs 1 to {MAX_STUDY_RULES:,} sets of rules")
    return list(dict.fromkeys(games))


def _measure(
    terms: Terms, name: str, bot: Bot, games: int, venue: Venue, report: Report | None
) -> dict[str, Any]:
    seats = ((0,) * terms.game.players,)
    job = Job(
        terms.game, terms.seed, (bot,), (shown(name),), seats, True, terms.opening, measured=True
    )
    totals, fingerprints, sums = None, [], np.zeros(3, np.int64)
    with InParts(job, range(games), venue, report) as parts:
        for part in parts:
            assert part.rows is not None
            totals = totals + part.totals if totals else part.totals
            fingerprints.append(part.rows.fingerprints)
            sums += part.rows.measures.sum(axis=0, dtype=np.int64)
    assert totals is not None
    choices, lead_changes, comebacks = sums.tolist()
    distinct = count_distinct(np.concatenate(fingerprints))
    row = {"rules": terms.game, "bot": name, "games": games, "distinct_games": distinct}
    for seat, wins in enumerate(totals.wins):
        # A repeated game is no news, so only distinct ones narrow the interval.
        rate, column = wilson(wins * distinct / games, distinct), f"win_rate_{seat}"
        row[column] = wins / games
        row[f"{column}_low"] = min(rate.low, wins / games)
        row[f"{column}_high"] = max(rate.high, wins / games)
    return row | {
        "draw_rate": totals.decided_by["draw"] / games,
        "tie_break_rate": totals.decided_by["tie_break"] / games,
        "mean_length": totals.actions / games,
        "mean_choices": choices / totals.actions,
        "lead_changes": lead_changes / games,
        "comeback_rate": comebacks / max(1, sum(totals.wins)),
        "skill": math.nan,
    }
