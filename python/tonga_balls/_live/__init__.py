"""What a live game needs: background searches, hints, reviews, puzzles and the routes."""
