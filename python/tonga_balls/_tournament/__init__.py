"""Round robins among bots."""

from tonga_balls._tournament.play import tournament
from tonga_balls._tournament.results import Standing, TournamentResults

__all__ = ["Standing", "TournamentResults", "tournament"]
