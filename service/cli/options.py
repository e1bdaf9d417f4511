"""Options that several commands share."""

from pathlib import Path

import click

from config.games import read_overlay

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
data_option = click.option(
    "--data", type=click.Path(path_type=Path), metavar="DIR", help="Lay an owner's files over the bundled data."
)
output_option = click.option("-o", "--output", required=True, metavar="PATH", help="The file to write, or - to print.")


def overlay_in(data: Path | None) -> dict[str, bytes] | None:
    return None if data is None else read_overlay(data)
