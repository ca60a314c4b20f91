"""Pictures of states."""

from tonga_balls._pictures.render import png, svg

__all__ = ["png", "svg"]
