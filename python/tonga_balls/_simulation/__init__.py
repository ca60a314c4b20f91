"""Playing many games: `simulate`, its results, executors and the progress bar."""
