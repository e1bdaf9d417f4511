"""Options that several commands share."""

from collections.abc import Sequence
from pathlib import Path

import click

from config.games import read_overlay
from domain.game import About
from domain.option_names import gathered

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
data_option = click.option(
    "--data", type=click.Path(path_type=Path), metavar="DIR", help="Lay an owner's files over the bundled data."
)
output_option = click.option("-o", "--output", required=True, metavar="PATH", help="The file to write, or - to print.")
game_options = click.option(
    "--option",
    "options",
    multiple=True,
    metavar="ID[=VALUE]",
    help="Take one of the game's options, or choose a reading. It may be repeated.",
)


def options_in(about: About, given: Sequence[str]) -> dict[str, str]:
    items = (text.partition("=") for text in given)
    return gathered(about, ((name.strip(), value.strip()) for name, _, value in items))


def overlay_in(data: Path | None) -> dict[str, bytes] | None:
    return None if data is None else read_overlay(data)
