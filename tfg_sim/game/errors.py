"""The error that every kind of bad input raises."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Bad input. The message is for the user: where, the cause, and the likely fix."""


@contextmanager
def located(where: object) -> Iterator[None]:
    """Start the message of any InputError with where it arose."""
    try:
        yield
    except InputError as error:
        raise InputError("\n".join(f"{where}: {line}" for line in str(error).split("\n"))) from None


class Errors:
    """Gathers InputErrors, so that one reading reports them all."""

    def __init__(self) -> None:
        self.lines: list[str] = []

    @contextmanager
    def noting(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.lines.append(str(error))
            if len(self.lines) >= 100:
                self.raise_any()

    def raise_any(self) -> None:
        if self.lines:
            raise InputError("\n".join(dict.fromkeys(self.lines)))
