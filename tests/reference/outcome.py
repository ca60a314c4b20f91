"""How a game ended."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Outcome:
    scores: tuple
    winners: tuple
    tie_break_depth: int = 0

    @property
    def decided_by(self):
        if len(self.winners) > 1:
            return "draw"
        return "tie_break" if self.tie_break_depth else "score"

    @property
    def returns(self):
        n = len(self.scores)
        shares = [1 / len(self.winners) if seat in self.winners else 0 for seat in range(n)]
        return tuple((share - 1 / n) * n / (n - 1) for share in shares)


def leaders(values, seats):
    """Those of the seats that have the highest value."""
    best = max(values[seat] for seat in seats)
    return tuple(seat for seat in seats if values[seat] == best)
