"""What each ball is called and how it looks, in pictures and in the terminal."""

from typing import NamedTuple


class BallColor(NamedTuple):
    name: str
    fill: str
    is_light: bool
    xterm: int
    mark: str
    """SVG path data around the origin: a shape for those who cannot tell the colours apart."""


_STAR = "M0 -10 2.7 -3.5 9.5 -3.1 4.3 1.4 5.9 8.1 0 4.5 -5.9 8.1 -4.3 1.4 -9.5 -3.1 -2.7 -3.5Z"
_HEART = "M0 8.5C-14 -1 -6 -12 0 -4.5 6 -12 14 -1 0 8.5Z"
_DOT = "M-6.5 0a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0 -13 0Z"
_PLUS = "M-2.7 -8.5h5.4v5.8h5.8v5.4h-5.8v5.8h-5.4v-5.8h-5.8v-5.4h5.8Z"
_MOON = "M3.5 -8A8.5 8.5 0 1 0 7.5 4 7.5 7.5 0 0 1 3.5 -8Z"

BALL_COLORS = {
    "r": BallColor("red", "#dc3238", False, 160, _HEART),
    "o": BallColor("orange", "#f58a1f", True, 208, "M0 -9 8.5 6H-8.5Z"),
    "y": BallColor("yellow", "#fbdc3c", True, 226, _STAR),
    "g": BallColor("green", "#249a52", False, 28, _PLUS),
    "b": BallColor("blue", "#2b6fe0", False, 26, "M-6.3 -6.3h12.6v12.6h-12.6Z"),
    "v": BallColor("violet", "#9147d1", False, 92, "M0 -9.5 7.5 0 0 9.5 -7.5 0Z"),
    "c": BallColor("cyan", "#55d6e2", True, 51, _DOT),
    "p": BallColor("pink", "#f9a3cb", True, 218, _MOON),
}
