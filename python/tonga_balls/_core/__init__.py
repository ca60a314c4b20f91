"""What every other part uses: errors, values, `Record`, argument checks and limits."""
