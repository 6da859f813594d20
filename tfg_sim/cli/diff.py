"""`tfg-sim diff`."""

from __future__ import annotations

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from tfg_sim.cli import options
from tfg_sim.cli.balance import BandOption
from tfg_sim.cli.destination import RESULTS, Writes, names_folder
from tfg_sim.cli.output import emit, notice, writing
from tfg_sim.files.paths import real_path
from tfg_sim.game.errors import InputError

if TYPE_CHECKING:
    from tfg_sim.studies.patch.versions import Patch, Version

EXAMPLES = (
    "tfg-sim diff old.xlsx new.xlsx --out patch --fail-on strong",
    "tfg-sim diff builtin --add expansion.csv",
    "tfg-sim diff default house-rules.toml",
    "tfg-sim diff builtin --set Doduo.mp=2",
)
WRITES = Writes((".html", *RESULTS), "folder")

_BUILTIN, _DEFAULT = "builtin", "default"


class FailOn(StrEnum):
    STRONG = "strong"


class Effort(StrEnum):
    NONE = "none"
    QUICK = "quick"
    NORMAL = "normal"
    THOROUGH = "thorough"


def command(
    old: Annotated[
        str,
        Argument(
            metavar="OLD", help="A roster sheet or 'builtin'; or a rules file (.toml) or 'default'."
        ),
    ],
    new: Annotated[
        str | None,
        Argument(metavar="NEW", help="The new version. --add and --set are applied to it."),
    ] = None,
    add: Annotated[
        list[str] | None,
        Option("--add", metavar="FILE", help="An expansion's sheet.", rich_help_panel="Input"),
    ] = None,
    roster: options.RosterOption = None,
    rules: options.RulesOption = None,
    edits: options.SetOption = None,
    band: BandOption = 0.03,
    fail_on: Annotated[
        FailOn | None,
        Option(
            "--fail-on", help="Exit with 1 if a figure is newly so.", rich_help_panel="Verdicts"
        ),
    ] = None,
    effort: Annotated[
        Effort | None,
        Option(
            "--effort",
            help="Of the search for the best teams. By default normal, or less with few --games.",
            rich_help_panel="Play",
        ),
    ] = None,
    games: options.GamesOption = None,
    margin: options.MarginOption = None,
    player: options.PlayerOption = "search",
    seed: options.SeedOption = 0,
    workers: options.WorkersOption = None,
    format: options.FormatOption = None,
    out: Annotated[
        Path | None,
        Option(
            "--out",
            metavar="PATH",
            help="A folder for the patch report; or a .html, .json, .csv, .xlsx or .png file.",
            rich_help_panel="Output",
        ),
    ] = None,
    store: options.StoreOption = None,
    cluster: options.ClusterOption = None,
) -> None:
    """What a patch changes: between two rosters, two rule sets or boards, or with an expansion."""
    from tfg_sim.files.output import write_text
    from tfg_sim.studies.patch.diff import diff_patch
    from tfg_sim.views.diff import diff_text
    from tfg_sim.views.report.patch import check_patch_folder, patch_page, save_patch_report

    folder = out if out and names_folder(out, WRITES) else None
    suffix = out.suffix.lower() if out and not folder else ""
    if folder:
        if store and real_path(store) == real_path(folder):
            raise InputError(f"--store needs a folder of its own. Try --store {folder / 'run'}.")
        check_patch_folder(folder)
    result = diff_patch(
        _patch(old, new, add or [], roster, rules, edits or []),
        band=band,
        effort=effort and effort.value,
        games=games,
        margin=margin,
        player=player,
        seed=seed,
        workers=workers,
        store=store,
        cluster=cluster,
    )
    try:
        emit(result, diff_text, format, out if suffix in RESULTS else None)
    finally:
        if folder:
            notice(f"Wrote {save_patch_report(result, folder)}. Open it in a browser.")
        elif out and suffix == ".html":
            with writing(out, ". Open it in a browser."):
                write_text(out, patch_page(result))
    if fail_on and result.maybe_strong:
        notice(f"Warning: too few games to say if strong: {', '.join(result.maybe_strong)}.")
    if fail_on and result.newly_strong:
        notice(f"Failed: newly strong: {', '.join(result.newly_strong)}.")
        raise Exit(1)


def _patch(
    old: str,
    new: str | None,
    add: list[str],
    roster: list[str] | None,
    rules: Path | None,
    edits: list[str],
) -> Patch:
    from tfg_sim.files.edits import apply_edits
    from tfg_sim.files.roster import join_rosters
    from tfg_sim.studies.patch.versions import Patch, Version

    if new is None and not (add or edits):
        raise InputError("Name the new version too, or make it with --add FILE or --set EDIT.")
    given = [name for name in (old, new) if name not in (None, _BUILTIN)]
    kinds = {name == _DEFAULT or str(name).lower().endswith(".toml") for name in given}
    if len(kinds) > 1:
        raise InputError(
            f"Of {old} and {new}, one is a roster and one is rules. Compare two of a kind, "
            "and give the other with --roster or --rules."
        )
    of_rules = True in kinds
    if rules if of_rules else roster:
        kind, option = ("rules", "--rules") if of_rules else ("rosters", "--roster")
        hint = "" if of_rules else " For an expansion, use --add."
        raise InputError(f"OLD and NEW are the {kind} here, so leave out {option}.{hint}")
    base = _loaded(roster, rules)

    def version(name: str) -> Version:
        if not of_rules:
            return base._replace(roster=_loaded([name], None).roster)
        file = None if name in (_BUILTIN, _DEFAULT) else Path(name)
        return base._replace(rules=_loaded(None, file).rules)

    before = version(old)
    after = before if new is None else version(new)
    figures = join_rosters([after.roster, *(_loaded([name], None).roster for name in add)])
    return Patch(before, Version(*apply_edits(edits, figures, after.rules)[:2]))


def _loaded(roster: list[str] | None, rules: Path | None) -> Version:
    from tfg_sim.studies.patch.versions import Version

    inputs = options.load_inputs(roster, rules=rules)
    return Version(inputs.roster, inputs.rules)
