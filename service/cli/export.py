"""``export`` and ``paragraphs``: write a game in another form, or as a report."""

import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import click

from config.readers.text import decode_text
from domain.errors import UnusableInput, did_you_mean
from domain.prose import listed
from replay.aar.options import SECTIONS, ReportOptions
from replay.commentary.pictures import MOST_SENT_BYTES
from replay.export.formats import FORMATS, RECORD, REPORTS, ZIP, Export, export, options_for
from replay.export.viewpoint import Viewpoint
from replay.log.archive_file import write_archive
from replay.progress import Progress
from service.cli.support.files import (
    STREAM,
    names_file,
    open_source,
    seekable_file,
    spare_source,
    write_folder,
    write_output,
)
from service.cli.support.options import data_option, json_option
from service.cli.support.terminal import say, say_json
from service.cli.support.views import open_for, view_options
from workers.importers.beside import in_folder
from workers.importers.detect import Source

OTHERS_NAMED = 5
WITHHELD = "This is a spectator's view, without secrets or private notes. To keep them, add --seat SEAT or --whole."
STILL_PRIVATE = "Like its source, this archive holds secrets or private notes. Do not share it before the game ends."


def _sections(context: click.Context, option: click.Parameter, given: str | None) -> list[str] | None:
    if given is None:
        return None
    names = [name.strip().casefold() for name in given.split(",")]
    for name in names:
        if name not in SECTIONS:
            hint = did_you_mean(name, SECTIONS) or f"Choose from {', '.join(SECTIONS)}."
            raise click.BadParameter(f"There is no section {name!r}. {hint}")
    return names


STORY_OPTIONS = (
    click.option("--first-turn", metavar="TURN", help="Begin the report with this turn."),
    click.option("--last-turn", metavar="TURN", help="End the report with this turn."),
    click.option(
        "--depth",
        type=click.Choice(["summary", "standard", "full"], case_sensitive=False),
        help="By default, standard.",
    ),
    click.option("--author", "authors", multiple=True, metavar="NAME", help="Only this author's notes. Repeatable."),
    click.option("--no-notes", is_flag=True, help="Nobody's notes."),
    click.option("--sections", callback=_sections, metavar="A,B", help=f"Some of {', '.join(SECTIONS)}."),
    view_options,
)


def story_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(STORY_OPTIONS):
        command = option(command)
    return command


@click.command("export")
@click.argument("source")
@click.option("--format", "form", required=True, type=click.Choice(list(FORMATS), case_sensitive=False))
@click.option("-o", "--output", required=True, metavar="PATH", help="The file or folder to write, or - to print.")
@story_options
@click.option("--image-base", metavar="URL", help="For a forum: the address under which you will put the images.")
@click.option("--post-length", type=click.IntRange(1), metavar="N", help="For a forum: the most characters in a post.")
@click.option("--text", metavar="DRAFT", help="Set this edited draft, in place of the generated words.")
@data_option
def export_command(source: str, form: str, output: str, data: Path | None, **given: Any) -> None:
    """Write a game in another form, or as an illustrated report.

    The reports are html, markdown, bbcode, bgg and pdf. Those of several files (markdown, bbcode and bgg) make a
    folder, or a zip if PATH ends in .zip or is -.

    So does the record of an open table that has a map or photographs. If PATH ends in .txt, they go beside it.

    A draft is the report as one Markdown file. Edit it, and give it as --text to set it in any of those formats.

    A gif is the campaign as a short loop.

    A bundle is one zip of the archive and the game's pictures, which 'staffride import' takes.

    Each is a spectator's unless you give --seat or --whole. Only a file that is turned into an archive keeps all that
    it holds.
    """
    options = _options(form, given)
    _check_output(form, output)
    spare_source(source, output)
    if draft := given["text"]:
        spare_source(draft, output)
        options = _with_draft(options, draft)
    if form == "draft":
        _spare_draft(Path(output))
    opened, withholds = _open(source, options, data)
    made = _export(opened, form, options, withholds)
    if form == "record" and made.files and (output == STREAM or output.casefold().endswith(".txt")):
        _write_record(output, dict(made.files))
    elif made.files and output != STREAM and not output.casefold().endswith(".zip"):
        for read in filter(None, (source, draft)):
            spare_source(read, *(Path(output, name) for name in made.files))
        if form == "markdown":
            _spare_readme(Path(output, "README.md"))
        write_folder(Path(output), made.files)
        if others := sorted(set(os.listdir(output)) - set(made.files)):
            # A longer report that was written here before leaves its last posts, which could pass for this one's.
            named = ", ".join(others[:OTHERS_NAMED]) + (", …" if others[OTHERS_NAMED:] else "")
            whole = "record" if form == "record" else "report"
            say([f"Note: '{output}' also holds files that are no part of this {whole}: {named}"], err=True)
    else:
        write_output(output, made.chunks())
    for remark in [*opened.remarks, *made.remarks]:
        say([f"Note: {remark}"], err=True)


def _open(name: str, options: ReportOptions, data: Path | None) -> tuple[Source, bool]:
    """The source, and whether no view was named and it holds more than a spectator sees."""
    spectator = options.seats == []
    if names_file(name):
        opened = open_for(options, name, data)
        return opened, spectator and options.hides_part_of(opened.whole())
    # Asked first, so that two copies of a long log are never held at once.
    withholds = spectator and options.hides_part_of(open_source(name).whole())
    return open_for(options, name, data), withholds


def _with_draft(options: ReportOptions, name: str) -> ReportOptions:
    """The options with a draft's text, and the pictures in its folder that it names."""
    from replay.aar.draft.reading import names_in

    with seekable_file(name) as file:
        text = decode_text(file.read())
    named = names_in(text)
    pictures = {}
    for own, opener in in_folder(Path(name).parent):
        if own in named:
            with opener() as file:
                pictures[own] = file.read(MOST_SENT_BYTES + 1)  # One byte too many is enough to refuse it.
    return replace(options, text=text, pictures=pictures)


def _write_record(output: str, files: dict[str, bytes]) -> None:
    """Write a record under the name that the user chose, and its pictures beside it under their own."""
    text = files.pop(RECORD)
    if output == STREAM:
        say([f"Note: To have {listed(files)} as well, give -o a path."], err=True)
    else:
        beside = {Path(output).with_name(name): content for name, content in files.items()}
        for path, content in beside.items():
            if os.path.lexists(path) and not (path.is_file() and path.read_bytes() == content):
                raise UnusableInput(f"'{path}' is another picture, and would be lost. Write to another folder.")
        for path, content in beside.items():
            write_output(str(path), content)
    write_output(output, text)


def _export(source: Source, form: str, options: ReportOptions, withholds: bool) -> Export:
    archive = source.whole()
    if form == "archive" and options.seats == [] and not source.stored:
        # An archive keeps its very bytes. One that is made from a record is new, so it can say what it holds.
        kept = Viewpoint(whole=True).of(archive) if withholds and source.typed else archive
        return Export(write_archive(kept), FORMATS[form].media_type, "", remarks=[STILL_PRIVATE] if withholds else [])
    with _progress_bar(shown=form in REPORTS) as progress:
        made = export(archive, form, options, progress)
    return replace(made, remarks=[WITHHELD, *made.remarks]) if withholds else made


@click.command("paragraphs")
@click.argument("source")
@story_options
@json_option
@data_option
def paragraphs_command(source: str, as_json: bool, data: Path | None, **given: Any) -> None:
    """List a report's generated paragraphs, with the ids by which they are replaced or hidden."""
    # Imported here so that no other command waits for the reports' libraries to load.
    from replay.aar.paragraphs import paragraphs_of

    options = _options(REPORTS[0], given)
    paragraphs = paragraphs_of(open_for(options, source, data).whole(), options)
    if as_json:
        say_json([asdict(paragraph) for paragraph in paragraphs])
        return
    for paragraph in paragraphs:
        say([paragraph.id, f"    {paragraph.text}"])
        if paragraph.replacement is not None:
            say([f"    Replaced by: {paragraph.replacement}" if paragraph.replacement else "    Hidden."])


def _options(form: str, given: Mapping[str, Any]) -> ReportOptions:
    chosen = {name: value for name, value in given.items() if value not in (None, (), False)}
    spellings = {"authors": "--author"}
    if chosen.pop("no_notes", False):
        if "authors" in chosen:
            raise UnusableInput("Give --author or --no-notes, not both.")
        chosen["authors"], spellings["authors"] = (), "--no-notes"
    return options_for(form, chosen, lambda name: spellings.get(name, f"--{name.replace('_', '-')}"))


def _check_output(form: str, output: str) -> None:
    if not output:
        raise UnusableInput("The path after -o is empty. Name a file or a folder.")
    if output == STREAM and sys.stdout.isatty() and (form in ("pdf", "gif") or FORMATS[form].media_type == ZIP):
        raise UnusableInput(f"A terminal cannot show the format {form}. Give -o a path, or redirect the output.")


def _spare_draft(output: Path) -> None:
    if output.is_file() and output.stat().st_size:
        raise UnusableInput(f"'{output}' exists, and any edits in it would be lost. Delete it, or name another file.")


def _spare_readme(readme: Path) -> None:
    """Refuse to overwrite a README that is no earlier report. The user named only its folder."""
    if readme.is_file() and b"An after-action report" not in readme.read_bytes().replace(b"\\", b""):
        raise UnusableInput(f"'{readme}' is no earlier report, and would be lost. Write to another folder.")


@contextmanager
def _progress_bar(shown: bool) -> Iterator[Progress]:
    hidden = not (shown and sys.stderr.isatty())
    with click.progressbar(
        length=100, label="Writing the report", file=sys.stderr, hidden=hidden, show_eta=False
    ) as bar:
        yield lambda percent: bar.update(percent - bar.pos)
