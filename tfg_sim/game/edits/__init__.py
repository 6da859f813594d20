"""Changes to figures and rules."""
