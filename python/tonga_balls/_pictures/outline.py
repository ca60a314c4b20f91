"""The rounded outline of a set of cells."""

from collections.abc import Collection, Iterator

from tonga_balls._pictures.canvas import CELL, MARGIN

_Pair = tuple[int, int]
_INSET = 2.5
_OUTER_RADIUS = 15
_INNER_RADIUS = 7
# A cell's sides, clockwise: the corner where each starts, and its heading.
_SIDES = [((0, 0), (1, 0)), ((1, 0), (0, 1)), ((1, 1), (-1, 0)), ((0, 1), (0, -1))]


def outline(places: Collection[_Pair]) -> str:
    """Path data around these (column, row) places: one loop for the shore, one for each lake."""
    edges = {
        ((x + corner[0], y + corner[1]), (dx, dy))
        for x, y in places
        for corner, (dx, dy) in _SIDES
        if (x + dy, y - dx) not in places
    }
    loops = []
    while edges:
        loops.append(f"M{' L'.join(_corners(edges))}Z")
    return "".join(loops)


def _corners(edges: set[tuple[_Pair, _Pair]]) -> Iterator[str]:
    """Walk one loop with the land on the right, and take its edges out of `edges`."""
    first = (x, y), (dx, dy) = min(edges)
    while True:
        x, y = x + dx, y + dy
        # Turning right first keeps two cells apart that touch only by a corner.
        turns = [(-dy, dx), (dx, dy), (dy, -dx)]
        ex, ey = next(turn for turn in turns if ((x, y), turn) in edges)
        edges.remove(((x, y), (ex, ey)))
        if (ex, ey) != (dx, dy):
            right = (ex, ey) == turns[0]
            radius = _OUTER_RADIUS if right else _INNER_RADIUS
            px = MARGIN + x * CELL - _INSET * (dy + ey)
            py = MARGIN + y * CELL + _INSET * (dx + ex)
            yield (
                f"{px - dx * radius:g} {py - dy * radius:g} "
                f"A{radius} {radius} 0 0 {right:d} {px + ex * radius:g} {py + ey * radius:g}"
            )
        if ((x, y), (ex, ey)) == first:
            return
        dx, dy = ex, ey
