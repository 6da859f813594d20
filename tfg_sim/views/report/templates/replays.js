// Stepping through replays.
