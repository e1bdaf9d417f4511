"""``import``: stores a game from a file."""

import sys
from contextlib import closing
from pathlib import Path

import click

from replay.views.failure import Failure
from service.cli.support.files import open_file
from service.cli.support.options import data_option, overlay_in
from service.cli.support.terminal import FOUND, say
from service.wiring import open_store
from workers.commands.importing import import_archive, remarks_on
from workers.importers.detect import ALLOW_HINT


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
