"""Thin commands over the Python API."""

from collections.abc import Sequence


def main(args: Sequence[str] | None = None) -> None:
    """Run the program. It always ends in SystemExit."""
    try:
        from tfg_sim.cli.app import run

        run(args)
    except KeyboardInterrupt:  # while the libraries load
        raise SystemExit(130) from None
