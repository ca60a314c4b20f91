"""The one drawing of each game, as SVG, and plots."""
