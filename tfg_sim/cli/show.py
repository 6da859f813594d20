"""`tfg-sim show`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from tfg_sim.cli import options
from tfg_sim.cli.destination import TABLES, Writes
from tfg_sim.cli.figures import Listing, figure_json
from tfg_sim.cli.output import emit, writing
from tfg_sim.game.figure import Figure
from tfg_sim.game.roster import unmodelled_names

EXAMPLES = ("tfg-sim show Charizard", "tfg-sim show Doduo --set Doduo.2.arc+=4 --out doduo.png")
_PICTURES = (".svg", ".png")
WRITES = Writes((*_PICTURES, *TABLES))


class _Shown(Listing):
    def to_json(self) -> dict[str, Any]:
        return figure_json(self.figures[0]) | {"unmodelled": list(unmodelled_names(self.figures))}


def command(
    figure: Annotated[str, Argument(metavar="FIGURE", help="The figure's name.")],
    roster: options.RosterOption = None,
    edits: options.SetOption = None,
    format: options.FormatOption = None,
    out: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="Draw the wheel as .svg or .png, or write the figure as .csv, .xlsx or .json.",
            rich_help_panel="Output",
        ),
    ] = None,
) -> None:
    """Draw a figure's wheel, and list its segments."""
    from tfg_sim.views.figures import figure_text

    inputs = options.load_inputs(roster, edits=edits)
    shown = inputs.roster[figure]
    inputs.note_edits_beyond([shown])
    if out and out.suffix.lower() in _PICTURES:
        _draw(shown, out)
        out = None
        if not format:
            return
    emit(_Shown([shown]), lambda _: figure_text(shown), format, out)


def _draw(figure: Figure, out: Path) -> None:
    from tfg_sim.files.output import write_bytes, write_text
    from tfg_sim.views import style, wheel

    with writing(out):
        if out.suffix.lower() == ".svg":
            write_text(out, wheel.wheel_svg(figure, size=480) + "\n")
        else:
            write_bytes(out, style.png_bytes(wheel.plot_wheel(figure)))
