"""Thin commands over the Python API."""

import gc
from collections.abc import Sequence


def main(args: Sequence[str] | None = None) -> None:
    """Run the program. It always ends in SystemExit."""
    gc.set_threshold(50_000)  # loading libraries leaves no garbage, yet sets off many searches
    try:
        from tfg_sim.cli.app import run

        run(args)
    except KeyboardInterrupt:  # while the libraries load
        raise SystemExit(130) from None
