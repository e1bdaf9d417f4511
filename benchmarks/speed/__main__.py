"""Each figure of docs/developers/speed.md, beside its baseline from the same run. Name some parts to run only those."""

from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.speed import club, crowd, growth, log, page, table, vassal

PARTS = {
    part.__name__.replace("_", "-"): part
    for part in (
        log.rebuild,
        log.appends,
        growth.positions,
        growth.commands,
        growth.home,
        table.table_orders,
        club.one_order,
        club.load,
        crowd.crowd,
        vassal.vassal_import,
        vassal.vassal_growth,
        page.viewer,
    )
}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    # Not in the system's temporary folder, which may be memory, where an fsync is free.
    Path(".run").mkdir(exist_ok=True)
    for name in parts or PARTS:
        with TemporaryDirectory(dir=".run") as folder:
            for figure in PARTS[name](Path(folder).absolute()):
                click.echo(figure)


main()
