"""The page and its server. Needs the `web` extra."""
