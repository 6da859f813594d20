"""Whether a figure, a board or rules can be played, wherever they came from."""
