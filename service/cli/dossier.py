"""``explain`` and ``whatif``: why a ruling went as it did, and whether something else would have mattered."""

import shlex
from collections.abc import Sequence
from pathlib import Path

import click

from config.games import load_data
from domain.errors import UnusableInput
from replay.dossier.gather import dossier
from replay.dossier.paper import dossier_html
from replay.dossier.whatif import Comparison, WhatIf
from replay.dossier.words import answer_lines, dossier_lines
from replay.export.viewpoint import Viewpoint
from replay.log.codec import edition_of, plain
from service.cli.support.files import write_output
from service.cli.support.options import data_option, json_option, overlay_in
from service.cli.support.terminal import say, say_json
from service.cli.support.views import open_for, view_options


@click.command("explain")
@click.argument("source")
@click.option("--at", type=int, metavar="POSITION", help="The position to explain; by default, the last.")
@click.option("-o", "--output", metavar="PATH", help="Write one HTML file, with maps, for an umpire.")
@view_options
@json_option
@data_option
def explain_command(
    source: str, at: int | None, output: str | None, seat: str | None, whole: bool, as_json: bool, data: Path | None
) -> None:
    """Show a ruling's dossier: why each part of it held.

    A position without a ruling explains the step that holds it. --data bears only on a typed record.
    The file of -o is a spectator's unless you give --seat or --whole.
    """
    if output and as_json:
        raise click.UsageError("-o writes HTML, so it cannot go with --json.")
    view = Viewpoint(seat=seat, whole=whole or not (output or seat))
    archive = view.of(open_for(view, source, data).whole())
    log = archive.entries
    found = dossier(log, len(log) if at is None else at)
    if output:
        write_output(output, dossier_html(found, edition_of(log[0]).presenter.board(), archive.view, archive.pictures))
    elif as_json:
        say_json(plain(found))
    else:
        say(dossier_lines(found))


@click.command("whatif")
@click.argument("source")
@click.option("--at", type=int, metavar="POSITION", help="The ruling to judge again, or where to try the order.")
@click.option("--reading", "readings", multiple=True, metavar="ID=CHOICE", help="Suppose this reading. Repeatable.")
@click.option("--order", metavar="ORDER", help="Try an order that was never given.")
@data_option
@json_option
def whatif_command(
    source: str, at: int | None, readings: Sequence[str], order: str | None, data: Path | None, as_json: bool
) -> None:
    """Judge again under another reading or other data, or try an order.

    The recorded dice are used. Without --at, each step is judged until the two first part.
    """
    log, overlay = open_for(Viewpoint(whole=True), source, None).whole().entries, overlay_in(data)
    other = None if overlay is None else load_data(edition_of(log[0]).setup.game, overlay)
    answer = WhatIf(log, dict(map(_reading, readings)), other).answer(at, order)
    if as_json:
        say_json(plain(answer))
        return
    say(answer_lines(answer))
    if isinstance(answer, Comparison) and answer.fork_at:
        chosen = [word for pair in answer.readings.items() for word in ("--reading", "=".join(pair))]
        fork = shlex.join(["staffride", "fork", source, "--at", str(answer.fork_at), *chosen])
        say([f"To play on from there{', with the data as played' if data else ''}: {fork}"])


def _reading(text: str) -> tuple[str, str]:
    name, equals, choice = text.partition("=")
    if not equals:
        raise UnusableInput(f"Found '{text}' as a reading. Write it as ID=CHOICE; 'staffride readings' lists them.")
    return name.strip(), choice.strip()


COMMANDS = (explain_command, whatif_command)
