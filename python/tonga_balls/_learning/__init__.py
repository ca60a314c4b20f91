"""Machine learning: `Batch`, `selfplay`, `PUCT`, and data sets from `label` and `solve_all`."""
