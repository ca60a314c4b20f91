"""Comparing bots and rules: matches, tournaments and studies."""
