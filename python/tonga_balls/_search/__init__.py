"""Choosing a move: the built-in bots, `analyze` and `solve`."""
