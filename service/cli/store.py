"""The commands that make, store and serve games."""

import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import click

from domain.games import GAMES, game_named
from domain.option_names import sorted_out
from replay.log.archive_file import write_archive
from replay.views.failure import Failure
from service.cli.support.files import STREAM, open_file, write_output
from service.cli.support.options import data_option, game_options, options_in, output_option, overlay_in
from service.cli.support.terminal import FOUND, say
from service.wiring import open_store
from workers.bots import bots_for, invents
from workers.bots.selfplay import selfplay
from workers.commands.importing import import_archive, remarks_on
from workers.importers.detect import ALLOW_HINT

BOTS = sorted({kind for game in GAMES for kind in bots_for(game)})


@click.command("serve")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free port.")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--examples", is_flag=True, help="List the example games on the home page.")
def serve_command(port: int, host: str, examples: bool) -> None:
    """Run the service.

    STAFFRIDE_STORE names the store; unset, it is a SQLite file in your data folder.
    """
    # Imported here so that no other command waits for Flask and Plotly to load.
    from service.examples import shown_examples
    from service.server import serve

    serve(host, port, shown_examples() if examples else ())


@click.command("import")
@click.argument("file")
@data_option
def import_command(file: str, data: Path | None) -> None:
    """Store a game, read-only, and print its id.

    A longer archive of an imported game extends it; one that diverges is refused at the first difference.
    A record with an illegal order is stored up to that line, and the exit status is 1.
    """
    source = open_file(file, overlay_in(data))
    archive = source.as_far_as_legal()
    with closing(open_store()) as store:
        say([import_archive(store, archive)])
    for remark in source.remarks + remarks_on(archive):
        say([f"Note: {remark}"], err=True)
    if source.error:
        say([str(Failure.of(source.error)), ALLOW_HINT], err=True)
        sys.exit(FOUND)


@click.command("selfplay")
@click.argument("game")
@click.option("--scenario", metavar="S", help="By default, the game's first.")
@click.option("--seed", type=int, required=True, metavar="N", help="The same seed gives the same game.")
@click.option(
    "--bot",
    "bots",
    multiple=True,
    metavar="[SEAT=]KIND",
    help=f"Who plays a seat, or all: {', '.join(BOTS)}. By default, the best.",
)
@game_options
@output_option
def selfplay_command(
    game: str, scenario: str | None, seed: int, bots: Sequence[str], options: Sequence[str], output: str
) -> None:
    """Have bots play a whole game into an archive."""
    about = game_named(game).about
    wanted = options_in(about, options)
    seats = about.seats_for(sorted_out(about, wanted.items())[1])
    archive = selfplay(game, scenario, seed, _by_seat(bots, seats), wanted)
    write_output(output, write_archive(archive))
    if output != STREAM:
        say([f"Wrote {len(archive.entries)} events to {output}."], err=True)
    if invents(about):
        say(["The bots have no table to look at, so they invent plausible facts. The game's title says so."], err=True)


def _by_seat(bots: Sequence[str], seats: Sequence[str]) -> dict[str, str]:
    """A bot that is given a seat outranks one that is given for all."""
    spelt = {seat.casefold(): seat for seat in seats}
    wanted = [bot.rpartition("=") for bot in bots]
    for_all = {seat: kind for named, _, kind in wanted if not named for seat in seats}
    return for_all | {spelt.get(named.casefold(), named): kind for named, _, kind in wanted if named}


COMMANDS = (serve_command, import_command, selfplay_command)
