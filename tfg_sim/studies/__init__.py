"""The Python API: what to play next, and when to stop."""
