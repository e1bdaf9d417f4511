"""Options that several commands share."""

from pathlib import Path

import click

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
data_option = click.option(
    "--data", type=click.Path(path_type=Path), metavar="DIR", help="Lay an owner's files over the bundled data."
)
output_option = click.option("-o", "--output", required=True, metavar="PATH", help="The file to write, or - to print.")
