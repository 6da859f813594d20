"""Computer players, which choose an action and know nothing of statistics."""
