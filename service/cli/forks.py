"""The commands that begin a game from another's log."""

import secrets
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import click

from domain.errors import UnusableInput
from domain.option_names import every_seat
from replay.log.archive import Archive
from replay.log.codec import edition_of
from replay.log.store import GAME_ID, Store
from replay.projection.untrusted import check
from service.cli.support.files import open_source
from service.cli.support.options import data_option, overlay_in
from service.cli.support.terminal import say
from service.wiring import open_store
from workers.commands.forking import Tokens, plan_fork, plan_resume
from workers.commands.handler import InlineDispatcher
from workers.commands.messages import Fork, Refused, Resume

bot_option = click.option("--bot", "bots", multiple=True, metavar="SEAT=KIND", help="Give a seat to a bot.")
dice_option = click.option(
    "--dice",
    type=click.Choice(["server", "declared"], case_sensitive=False),
    default="server",
    show_default=True,
    help="Who throws from here on.",
)


@click.command("fork")
@click.argument("source")
@click.option("--at", type=click.IntRange(0), metavar="N", help="The position. By default, the last.")
@click.option("--reading", "readings", multiple=True, metavar="ID=CHOICE", help="Read a rule another way from there.")
@bot_option
@dice_option
@data_option
def fork_command(
    source: str, at: int | None, readings: Sequence[str], bots: Sequence[str], dice: str, data: Path | None
) -> None:
    """Make a private sandbox from a position.

    Prints its id, and a token for each seat. SOURCE, a file or a stored game, is left as it is.
    """
    parent = _checked(source, data, at)
    wanted = {"readings": _pairs(readings, "--reading ID=CHOICE"), "bots": _bots(bots, parent), "dice": dice}
    with closing(open_store()) as store:
        _begin(store, parent, *plan_fork(secrets.token_hex(8), parent, at, **wanted))


@click.command("resume")
@click.argument("source")
@bot_option
@dice_option
@data_option
def resume_command(source: str, bots: Sequence[str], dice: str, data: Path | None) -> None:
    """Play on from the end of an unfinished game.

    SOURCE is a file or an imported game. Prints the new game's id, and an invitation for each seat.
    """
    parent = _checked(source, data)
    with closing(open_store()) as store:
        _begin(store, parent, *plan_resume(secrets.token_hex(8), parent, bots=_bots(bots, parent), dice=dice))


def _checked(source: str, data: Path | None, at: int | None = None) -> Archive:
    archive = open_source(source, overlay_in(data), any_length=at is not None).whole()
    if not GAME_ID.fullmatch(archive.id):
        raise UnusableInput(f"{archive.id[:80]!r} cannot be a game's id. Mend the archive's first line.")
    check(archive.entries)
    return archive


def _pairs(given: Sequence[str], form: str) -> dict[str, str]:
    pairs = {}
    for text in given:
        name, _, value = (part.strip().casefold() for part in text.partition("="))
        if not (name and value):
            raise UnusableInput(f"Cannot read '{text}'. Write it as {form}.")
        pairs[name] = value
    return pairs


def _bots(given: Sequence[str], parent: Archive) -> dict[str, str]:
    spelt = {seat.casefold(): seat for seat in every_seat(edition_of(parent.entries[0]).game.about)}
    return {spelt.get(seat, seat): kind for seat, kind in _pairs(given, "--bot SEAT=KIND").items()}


def _begin(store: Store, parent: Archive, command: Fork | Resume, tokens: Tokens) -> None:
    outcome = InlineDispatcher(store, parent.pictures).dispatch(command)
    if isinstance(outcome, Refused):
        raise UnusableInput(outcome.message)
    page = f"/games/{command.game_id}"
    say([command.game_id, *(f"{holder} {token} {page}#token={token}" for holder, token in tokens.items())])
    origin = f"position {len(command.entries)} of game {command.parent}"
    say([f"It goes on from {origin}. The tokens are shown only this once."], err=True)
