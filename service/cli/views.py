"""The options by which a command that writes a file is given more than a spectator's view."""

from collections.abc import Callable
from pathlib import Path

import click

from domain.errors import UnusableInput
from replay.verify import verify
from replay.viewpoint import Viewpoint
from service.cli.files import open_source
from service.cli.options import overlay_in
from workers.sources import Source

_seat = click.option("--seat", metavar="SEAT", help="Show this seat's secrets and private notes. By default, nobody's.")
_whole = click.option("--whole", is_flag=True, help="For the operator: show every seat's secrets and private notes.")


def view_options(command: Callable[..., None]) -> Callable[..., None]:
    return _seat(_whole(command))


def open_for(view: Viewpoint, name: str, data: Path | None) -> Source:
    """A verified source. From the store, nothing outside ``view`` is read."""
    if view.seat and view.whole:
        raise UnusableInput("Give --seat or --whole, not both.")
    source = open_source(name, overlay_in(data), view.seats)
    verify(source.whole().entries)
    return source
