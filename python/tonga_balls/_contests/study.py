"""How fair, decisive and lively rules are, under weak and strong play."""

from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Executor
from functools import reduce
from itertools import islice
from operator import add
from typing import Any

import numpy as np

from tonga_balls._contests.pairing import Pairing
from tonga_balls._contests.starts import opening_for
from tonga_balls._contests.study_results import StudyResults
from tonga_balls._core.arguments import checked_game, named_bots
from tonga_balls._core.errors import shown
from tonga_balls._core.limits import MAX_STUDY_RULES, MAX_TOURNAMENT_GAMES
from tonga_balls._core.public import public
from tonga_balls._core.values import Bot
from tonga_balls._native import Game, Tonga, integer, wilson
from tonga_balls._search.bots import Expert, Greedy, Random
from tonga_balls._search.names import identities_of
from tonga_balls._simulation.parts import Totals
from tonga_balls._simulation.run import Run


def _default_bots(game: Game) -> dict[str, Bot]:
    expert = Expert(simulations=128 if isinstance(game, Tonga) else 200)
    return {"random": Random(), "greedy": Greedy(), "expert": expert}


@public
def study(
    rules: Game | Iterable[Game],
    games: int = 1000,
    *,
    bots: Mapping[str, Bot] | None = None,
    opening: int | None = 0,
    seed: int | None = None,
    threads: int | None = None,
    progress: bool = False,
    executor: Executor | None = None,
    resume: StudyResults | None = None,
) -> StudyResults:
    """Compare sets of rules: each bot plays all seats, and then a match with the bot before it.

    Args:
        rules: One game or several.
        games: How many each bot plays against itself under each set of rules, and in each match.
        bots: By name, the weakest first. By default, random, greedy and a quick `Expert`.
        opening: How many random actions begin each game. With 0, the matches still use the
            default opening of `match`, so that their games vary.
        seed: From 0 to 2**64 - 1. A seed repeats its games, unless a bot has a time budget.
        threads: By default, one for each usable core. Bots written in Python stay on the
            calling thread, unless you set this on a free-threaded Python.
        progress: Whether to draw a progress bar on standard error.
        executor: Plays the games on its workers, each task with `threads` threads (default: 1).
        resume: The `partial` result of the same call, which this call then continues.

    An exception that ends the run early has the results of the finished games as `partial`.
    """
    games = integer("games", games, 1, MAX_TOURNAMENT_GAMES)
    run = Run(StudyResults, resume, seed, threads, executor, progress)
    openings = {game: opening_for(game, opening) for game in _games(rules)}
    given = None if bots is None else named_bots(bots, "a study", fewest=1)
    seated = {game: list((given or _default_bots(game)).items()) for game in openings}
    total = games * sum(2 * len(named) - 1 for named in seated.values())

    def pairings() -> Iterator[Pairing]:
        for game, actions in openings.items():
            for weaker, entry in zip([None, *seated[game]], seated[game], strict=False):
                yield (row := _SelfPlay(game, *entry, games, run.seed, actions))
                if weaker:
                    pair, varied = dict([entry, weaker]), actions or opening_for(game)
                    row.match = Pairing(game, pair, games, run.seed, varied)
                    yield row.match

    def results(played: list[Pairing]) -> StudyResults:
        rows = [row.columns() for row in played if isinstance(row, _SelfPlay)]
        return StudyResults(run.seed, rows)

    arguments = {"rules": list(openings), "games": games, "bots": given and identities_of(given)}
    return run.play(arguments | {"opening": list(openings.values())}, total, pairings(), results)


def _games(rules: Game | Iterable[Game]) -> list[Game]:
    if isinstance(rules, Game):
        return [rules]
    if isinstance(rules, str) or not isinstance(rules, Iterable):
        raise TypeError(f"rules must be a game, such as Tonga(), or several, not {shown(rules)}")
    games = list(map(checked_game, islice(rules, MAX_STUDY_RULES + 1)))
    if not 1 <= len(games) <= MAX_STUDY_RULES:
        raise ValueError(f"a study needs 1 to {MAX_STUDY_RULES:,} sets of rules")
    return list(dict.fromkeys(games))


class _SelfPlay(Pairing):
    """One bot in all seats."""

    def __init__(
        self, game: Game, name: str, bot: Bot, games: int, seed: int, opening: int
    ) -> None:
        super().__init__(game, {name: bot}, games, seed, opening)
        self.match: Pairing | None = None
        """This bot's match against the next weaker bot."""
        self._labels = {"rules": game, "bot": name}

    def columns(self) -> dict[str, Any]:
        sums = filter(None, (chunk["sums"] for chunk in self.saved()))
        all_totals, measures = zip(*sums, strict=True)
        totals: Totals = reduce(add, (Totals(**each) for each in all_totals))
        choices, lead_changes, comebacks = np.sum(measures, axis=0).tolist()
        games, distinct = totals.games, self.tally.distinct_rotations
        row = self._labels | {"games": games, "distinct_games": distinct}
        for seat, wins in enumerate(totals.wins):
            names = (f"win_rate_{seat}{end}" for end in ("", "_low", "_high"))
            row |= zip(names, wilson(wins / games, distinct), strict=True)
        return row | {
            "draw_rate": totals.decided_by["draw"] / games,
            "tie_break_rate": totals.decided_by["tie_break"] / games,
            "mean_length": totals.actions / games,
            "mean_choices": choices / totals.actions,
            "lead_changes": lead_changes / games,
            "comeback_rate": comebacks / sum(totals.wins) if any(totals.wins) else None,
            "skill": self.match.score().value if self.match and self.match.games else None,
            "opening": self.job.opening,
        }
