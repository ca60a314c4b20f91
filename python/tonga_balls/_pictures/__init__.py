"""The functions that ask Rust for a picture, and plots."""
