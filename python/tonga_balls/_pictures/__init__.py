"""Pictures of positions, which Rust draws, and Matplotlib plots of results."""
