"""The game's immutable values."""
