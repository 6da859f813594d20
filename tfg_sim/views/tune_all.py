"""A whole roster's tuning."""

from __future__ import annotations

from tfg_sim.game.wording import spread
from tfg_sim.studies.tuning.tune_all import RosterTuning


def summary(result: RosterTuning) -> str:
    before, after = spread(result.before), spread(result.after)
    edited = sum(bool(figure.edits) for figure in result.figures)
    verdicts = [figure.after.verdict for figure in result.figures]
    counts = ", ".join(
        f"{verdicts.count(word)} {word}"
        for word in ("fair", "unclear", "strong", "weak")
        if word in verdicts
    )
    if not edited:
        lead = "No edit is needed" if result.works else "No edit was made"
        more = " More games may show what to edit." if "unclear" in verdicts else ""
        return f"{lead}: the standard deviation of the values is {after}, with {counts}.{more}"
    some = f"{edited} of {len(verdicts)} figures"
    if not result.after.games:
        return f"The edits to {some} were not measured on fresh games."
    doubt = "" if result.works else " These games do not confirm that the edits help."
    return (
        f"Editing {some} takes the standard deviation of the values from {before} to {after} "
        f"on fresh games. That leaves {counts}.{doubt}"
    )
