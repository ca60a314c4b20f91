"""Pictures of states and records."""

from tonga_balls._pictures.render import Layout, layout, piece, png, svg

__all__ = ["Layout", "layout", "piece", "png", "svg"]
