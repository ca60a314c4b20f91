"""Pictures of states."""

from tonga_balls import _limits, _native, _values

__all__ = ["png", "svg"]


def svg(state: _native.State, *, last_move: _values.MoveLike | None = None) -> str:
    """Draw a state as SVG. `last_move`, the move that led to it, is marked.

    The picture has no ids, styles or scripts, so any number of them can share a page.
    """
    from tonga_balls import _pictures

    return _pictures.draw(state, last_move)


def png(
    state: _native.State, *, last_move: _values.MoveLike | None = None, scale: float = 2.0
) -> bytes:
    """Draw the same picture as PNG, with `scale` pixels for each of the SVG's."""
    low, high = _limits.MIN_PICTURE_SCALE, _limits.MAX_PICTURE_SCALE
    if not low <= scale <= high:
        raise ValueError(f"scale must be from {low} to {high}, not {scale}")
    return _native.rasterize(svg(state, last_move=last_move), scale)
