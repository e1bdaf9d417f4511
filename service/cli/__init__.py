"""The ``staffride`` command."""

import gc

import click

from service.cli import backup, catalogue, club, dossier, export, forks, inspect, luck, reseat
from service.cli.importing import import_command, open_command
from service.cli.odds import odds_command
from service.cli.selfplay import selfplay_command
from service.cli.serve import serve_command
from service.cli.soak import soak_command
from service.cli.support.terminal import Program
from service.cli.worker import worker_command


@click.group(cls=Program, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="staffride")
def main() -> None:
    """A referee with a perfect memory for board wargames.

    SOURCE is a typed record, an archive, a bundle, or the id of a game in the store. Files need no server and no store.

    Exit status: 0 fine; 1 the check found something; 2 unusable input.
    """
    # A log is many small objects and no cycles. Looking for cycles as often as is usual costs a long audit a tenth.
    gc.set_threshold(20_000)


for command in (
    *inspect.COMMANDS,
    odds_command,
    *dossier.COMMANDS,
    *luck.COMMANDS,
    *forks.COMMANDS,
    serve_command,
    import_command,
    open_command,
    selfplay_command,
    *export.COMMANDS,
    worker_command,
    *club.COMMANDS,
    *backup.COMMANDS,
    *reseat.COMMANDS,
    soak_command,
    *catalogue.COMMANDS,
):
    main.add_command(command)
