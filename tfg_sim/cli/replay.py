"""`tfg-sim replay`."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option

from tfg_sim.cli import options
from tfg_sim.cli.compare import TEAM_HELP, OpponentOption
from tfg_sim.cli.destination import TABLES, Writes
from tfg_sim.cli.output import emit, notice
from tfg_sim.game.errors import InputError

if TYPE_CHECKING:
    from tfg_sim.studies.compare.replay import Replay

EXAMPLES = (
    "tfg-sim replay Rush Wall --game 3",
    "tfg-sim replay --store my-run --matchup 2 --game 3 --boards",
)
WRITES = Writes(TABLES)

_INPUTS = {"roster", "teams", "rules", "edits", "player", "opponent", "seed"}


def command(
    context: Context,
    a: Annotated[str | None, Argument(metavar="A", help=TEAM_HELP)] = None,
    b: Annotated[str | None, Argument(metavar="B", help="The other team.")] = None,
    game: Annotated[
        int,
        Option("--game", metavar="K", help="The game's number, from 0. A starts the even ones."),
    ] = 0,
    boards: Annotated[
        bool, Option("--boards", help="Draw the board after every turn.", rich_help_panel="Output")
    ] = False,
    roster: options.RosterOption = None,
    teams: options.TeamsOption = None,
    rules: options.RulesOption = None,
    edits: options.SetOption = None,
    player: options.PlayerOption = "search",
    opponent: OpponentOption = None,
    seed: options.SeedOption = 0,
    format: options.FormatOption = None,
    out: options.OutOption = None,
    store: Annotated[
        Path | None,
        Option("--store", metavar="DIR", help="Take the game from this stored run."),
    ] = None,
    matchup: Annotated[
        int | None,
        Option("--matchup", metavar="N", help="With --store: the matchup's number in its rows."),
    ] = None,
    # These change no game. They are accepted so that a compare command turns into a replay.
    games: Annotated[int | None, Option("--games", parser=options.read_count, hidden=True)] = None,
    margin: Annotated[
        float | None, Option("--margin", parser=options.read_share, hidden=True)
    ] = None,
    workers: Annotated[int | None, Option("--workers", hidden=True)] = None,
    robust: Annotated[bool, Option("--robust", hidden=True)] = False,
    cluster: Annotated[str | None, Option("--cluster", hidden=True)] = None,
) -> None:
    """One game of a comparison or of a stored run, turn by turn. It takes compare's options."""
    from tfg_sim.runs.matchup import Matchup
    from tfg_sim.studies.compare.replay import replay_matchup
    from tfg_sim.views.replay import replay_text

    if games is not None and game >= games + games % 2:
        notice(f"Game {game} lies beyond these {games} games, which are numbered from 0.")
    if matchup is not None and (store is None or a is not None):
        raise InputError("--matchup picks from a stored run: use it with --store, and no teams.")
    if a is not None and b is not None:
        inputs = options.load_inputs(roster, rules=rules, teams=teams, edits=edits)
        sides = inputs.team(a), inputs.team(b)
        inputs.note_idle_edits(sides)
        asked = Matchup(*sides, inputs.rules, player, opponent or player, seed)
        if store is None:
            result = replay_matchup(asked, game)
        else:
            from tfg_sim.studies.stored import replay_stored

            result = replay_stored(store, asked, game)
    elif store is not None and a is None:
        result = _from_store(context, store, matchup or 0, game)
    else:
        raise InputError("Name two teams, or a stored run with --store.")
    emit(result, partial(replay_text, boards=boards), format, out)


def _from_store(context: Context, store: Path, matchup: int, game: int) -> Replay:
    from tfg_sim.studies.stored import load_run

    for option in context.command.params:
        source = context.get_parameter_source(option.name or "")
        if option.name in _INPUTS and source and source.name == "COMMANDLINE":
            raise InputError(
                f"A stored run holds its own inputs. Leave out {option.opts[0]}, or name the teams."
            )
    return load_run(store).replay(game, matchup=matchup)
