"""Each figure of docs/developers/speed.md, beside its baseline from the same run. Name some parts to run only those."""

from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

import click

from benchmarks.speed import club, commands, crowd, growth, log, page, table, vassal, waits

PARTS = {
    part.__name__.replace("_", "-"): part
    for part in (
        log.rebuild,
        log.appends,
        commands.start_up,
        commands.imports,
        commands.exports,
        growth.positions,
        growth.growth,
        growth.home,
        table.table_orders,
        club.one_order,
        club.load,
        crowd.crowd,
        waits.waits,
        vassal.vassal_import,
        page.viewer,
    )
}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    # Not in the system's temporary folder, which may be memory, where an fsync is free.
    Path(".run").mkdir(exist_ok=True)
    for name in parts or PARTS:
        start = monotonic()
        with TemporaryDirectory(dir=".run") as folder:
            for figure in PARTS[name](Path(folder).absolute()):
                click.echo(figure)
        click.echo(f"({name} took {monotonic() - start:.0f} s)", err=True)


main()
