"""Shared helpers: errors, values, argument checks, limits, stopping, imports, files and text."""
