"""Print each measurement beside its target, and fail the run if any is missed."""

import sys

_missed = []


def report(what, measured, target="", met=True):
    verdict = f"target {target}: {'met' if met else 'MISSED'}" if target else ""
    print(f"{what:<57} {measured:<33} {verdict}", flush=True)
    if not met:
        _missed.append(what.strip())


def run_benchmark(main):
    """Measure everything first, so that one miss hides no other."""
    _missed.clear()
    main()
    if _missed:
        sys.exit(f"Missed: {'; '.join(_missed)}.")
