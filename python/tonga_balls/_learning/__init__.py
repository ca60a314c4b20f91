"""Arrays for reinforcement learning: `Batch`, `selfplay` and `PUCT`."""
