"""What one move changes on the board."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Preview:
    placed: dict = field(default_factory=dict)  # cell -> colour
    slides: dict = field(default_factory=dict)  # from -> to
    collected: dict = field(default_factory=dict)  # cell after sliding -> colour
