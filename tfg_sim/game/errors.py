"""The error that every kind of bad input raises."""


class InputError(ValueError):
    """Bad input. The message is for the user: where, the cause, and the likely fix."""
