"""English texts to effects and powers."""
