"""Comparing bots: tournaments and ratings."""
