"""``odds``: an order's exact chances, before it is given."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import click

from domain.view.glossary import numbered
from replay.log.verify import verify
from replay.views.odds import odds_view
from replay.views.state import checked_match
from replay.views.text import hanging, shown
from service.cli.support.files import open_source
from service.cli.support.options import data_option, json_option, overlay_in
from service.cli.support.terminal import say, say_json


@click.command("odds")
@click.argument("source")
@click.argument("order", nargs=-1, required=True)
@click.option("--at", type=int, metavar="POSITION", help="The position to judge it at; by default, the last.")
@json_option
@data_option
def odds_command(source: str, order: tuple[str, ...], at: int | None, as_json: bool, data: Path | None) -> None:
    """Show what an order risks: an attack's column and shifts, a move's fatigue, and the exact chances."""
    log = open_source(source, overlay_in(data)).whole().entries
    verify(log)
    view = odds_view(checked_match(log, at), " ".join(order))
    if as_json:
        say_json(view)
    else:
        say(_lines(view["order"], view["odds"]))


def _lines(order: str, odds: Mapping[str, Any] | None) -> Iterator[str]:
    if odds is None:
        yield f"'{order}' is legal, and leaves nothing to chance."
        return
    yield f"{order}: {odds['text']}"
    if odds["values"]:
        yield f"  {shown(odds['values'])}"
    yield from (f"  {shift['by']:+} {shift['reason']}{numbered(shift['rule'])}" for shift in odds["modifiers"])
    unsaid = {result: count for result, count in odds["chances"].items() if result not in odds["text"]}
    if unsaid and odds["values"]:  # Without values, the text is all that there is to say.
        chances = ", ".join(f"{result} {count}/{odds['out_of']}" for result, count in unsaid.items())
        yield from hanging("  chances: ", chances)
    if odds["readings"]:
        yield from hanging("  readings: ", ", ".join(map(" = ".join, odds["readings"].items())))
    if ours := [what for what, source in odds["sources"].items() if source == "reconstructed"]:
        yield from hanging("  reconstructed: ", shown(ours))
