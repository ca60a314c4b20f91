"""`Record`, and the files that hold records."""
