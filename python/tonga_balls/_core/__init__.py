"""What every other part uses: errors, values, argument checks, limits and the stop token."""
