"""An opponent and a coach for a live game: thinking in the background, reviews and puzzles."""
