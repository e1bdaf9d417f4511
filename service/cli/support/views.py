"""The options by which a command that writes a file is given more than a spectator's view."""

from collections.abc import Callable
from pathlib import Path

import click

from domain.errors import UnusableInput
from replay.export.viewpoint import Viewpoint
from replay.log.verify import verify
from service.cli.support.files import open_source
from service.cli.support.options import overlay_in
from workers.importers.detect import Source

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
