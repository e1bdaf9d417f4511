"""Write the example's module and logs into FOLDER."""

from pathlib import Path

import click

from examples.vassal.play import LOGS, PIECES, STEPS, write_example


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--logs", type=click.IntRange(4, 99), default=LOGS, show_default=True)
@click.option("--steps", type=click.IntRange(1, 250_000), default=STEPS, show_default=True, help="In all the logs.")
@click.option("--pieces", type=click.IntRange(10, 10_000), default=PIECES, show_default=True)
def main(folder: Path, logs: int, steps: int, pieces: int) -> None:
    try:
        example = write_example(folder, logs=logs, steps=steps, pieces=pieces)
    except OSError as error:
        raise click.ClickException(f"Cannot write in {folder}: {error.strerror}.") from error
    click.echo(f"Wrote {example.module.name} and {len(example.logs)} logs in {folder}.")


main()
