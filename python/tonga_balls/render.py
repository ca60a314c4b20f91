"""Pictures of states."""

from tonga_balls._pictures.render import Layout, layout, png, svg

__all__ = ["Layout", "layout", "png", "svg"]
