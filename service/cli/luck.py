"""The command that prints the luck ledger."""

from pathlib import Path

import click

from replay.log.verify import verify
from replay.luck import ledger, luck_lines, luck_view
from service.cli.support.files import open_source
from service.cli.support.options import data_option, json_option, overlay_in
from service.cli.support.terminal import say, say_json


@click.command("luck")
@click.argument("source")
@json_option
@data_option
def luck_command(source: str, as_json: bool, data: Path | None) -> None:
    """Show each side's luck, and whether the dice look fair.

    --data bears only on a typed record: an archive is weighed with the data that it was played with.
    """
    log = open_source(source, overlay_in(data)).whole().entries
    verify(log)
    found = ledger(log)
    if as_json:
        say_json(luck_view(found))
    else:
        say(luck_lines(found))
