"""``selfplay``: has bots play a whole game."""

from collections.abc import Sequence

import click

from domain.games import GAMES, game_named
from domain.option_names import sorted_out
from replay.log.archive_file import write_archive
from replay.views.names import invents
from service.cli.support.files import STREAM, write_output
from service.cli.support.options import game_options, options_in, output_option
from service.cli.support.terminal import say
from workers.bots import bots_for
from workers.bots.selfplay import selfplay

BOTS = sorted({kind for game in GAMES for kind in bots_for(game)})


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
    """Each seat's kind of bot, from the ``--bot`` options. One that names a seat overrides one for all."""
    spelt = {seat.casefold(): seat for seat in seats}
    wanted = [bot.rpartition("=") for bot in bots]
    for_all = {seat: kind for named, _, kind in wanted if not named for seat in seats}
    return for_all | {spelt.get(named.casefold(), named): kind for named, _, kind in wanted if named}
