"""``ruling``, ``explain`` and ``whatif``: a ruling on one page, why it went so, and what else would have mattered."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from config.games import load_data
from domain.errors import UnusableInput
from replay.dossier.gather import dossier
from replay.dossier.model import Claim
from replay.dossier.paper import dossier_html
from replay.dossier.whatif import Comparison, WhatIf
from replay.dossier.words import answer_lines, dossier_lines
from replay.export.viewpoint import Viewpoint
from replay.log.codec import edition_of, plain
from replay.ruling.model import Query
from replay.ruling.writers import FORMATS, Format, sheet_view
from service.cli.support.files import STREAM, open_source, spare_source, write_output
from service.cli.support.options import data_option, json_option, overlay_in
from service.cli.support.terminal import FOUND, command_line, harmless, say, say_json
from service.cli.support.views import open_for, view_options
from workers.jobs.ruling import sheet_of


@click.command("ruling")
@click.argument("source")
@click.option("--at", type=click.IntRange(1), metavar="POSITION", help="The position to rule on.")
@click.option("--dispute", type=click.IntRange(1), metavar="N", help="The dispute to rule on.")
@click.option("--order", metavar="ORDER", help="Rule on an order that was never given, after --at.")
@click.option("--question", default="", metavar="TEXT", help="The question, in your own words.")
@click.option("--claim", "claims", multiple=True, metavar="SEAT=TEXT", help="A claim that the log lacks. Repeatable.")
@click.option("-o", "--output", metavar="FILE", help="Write a file that ends in .txt, .html or .pdf.")
@view_options
@json_option
@data_option
def ruling_command(
    source: str,
    claims: Sequence[str],
    output: str | None,
    seat: str | None,
    whole: bool,
    as_json: bool,
    data: Path | None,
    **asked: Any,
) -> None:
    """Settle a dispute on one page that can be mailed back.

    By default it rules on a record's illegal order, or else the last dispute, or else the last order or roll.
    The page is a spectator's unless you give --seat or --whole. The status is 1 if the order is illegal.
    """
    if output and as_json:
        raise click.UsageError("-o writes the page, so it cannot go with --json.")
    if seat and whole:
        raise UnusableInput("Give --seat or --whole, not both.")
    if output:
        spare_source(source, output)
    format, view = _format_of(output or STREAM), Viewpoint(seat=seat, whole=whole)
    query = Query(claims=list(map(_claim, claims)), **asked)
    sheet = sheet_of(open_source(source, overlay_in(data), view.seats), view, query)
    if as_json:
        say_json(sheet_view(sheet))
    else:
        write_output(output or STREAM, format.write(sheet))
    if sheet.legal is False:
        sys.exit(FOUND)


def _format_of(name: str) -> Format:
    by_ending = {format.ending: format for format in FORMATS.values()}
    ending = ".txt" if name == STREAM else Path(name).suffix.lower()
    if ending not in by_ending:
        raise UnusableInput(f"Cannot tell the format of '{name}'. End its name in {', '.join(by_ending)}.")
    return by_ending[ending]


def _claim(text: str) -> Claim:
    who, equals, claim = text.partition("=")
    if not (equals and who.strip() and claim.strip()):
        raise UnusableInput(f"Found '{text}' as a claim. Write it as SEAT=TEXT.")
    return Claim(who.strip(), claim.strip())


@click.command("explain")
@click.argument("source")
@click.option("--at", type=int, metavar="POSITION", help="The position to explain; by default, the last.")
@click.option("-o", "--output", metavar="PATH", help="Write one HTML file, with maps, or a .txt.")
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
        raise click.UsageError("-o writes the dossier, so it cannot go with --json.")
    ending = Path(output or "").suffix.lower()
    if ending == ".pdf":
        raise UnusableInput("A dossier is HTML or text. For one page as a PDF, use 'staffride ruling' with this -o.")
    if output:
        spare_source(source, output)
    view = Viewpoint(seat=seat, whole=whole or not (output or seat))
    archive = view.of(open_for(view, source, data).whole())
    log = archive.entries
    found = dossier(log, len(log) if at is None else at, archive.title)
    if output and ending == ".txt":
        lines = [*filter(None, [archive.view]), *dossier_lines(found)]
        write_output(output, "".join(f"{harmless(line)}\n" for line in lines).encode())
    elif output:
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
        fork = command_line(["staffride", "fork", source, "--at", str(answer.fork_at), *chosen])
        say([f"To play on from there{', with the data as played' if data else ''}: {fork}"])


def _reading(text: str) -> tuple[str, str]:
    name, equals, choice = text.partition("=")
    if not equals:
        raise UnusableInput(f"Found '{text}' as a reading. Write it as ID=CHOICE; 'staffride readings' lists them.")
    return name.strip(), choice.strip()
