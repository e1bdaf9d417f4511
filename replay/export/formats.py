"""The export formats, the options that each takes, and ``export`` itself."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from importlib import import_module
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from domain.errors import UnusableInput, did_you_mean
from replay.aar.draft.stamp import as_stamped
from replay.aar.options import SECTIONS, ReportOptions
from replay.document import Document
from replay.export.bundle import member, write_bundle
from replay.export.naming import file_stem
from replay.export.offline_page import offline_page
from replay.export.record import left_out, record_with_files
from replay.log.archive import Archive
from replay.log.archive_file import write_archive
from replay.projection.untrusted import blaming, check_replayable

Progress = Callable[[int], None]
"""A callback that is given the percentage done."""

HTML = "text/html; charset=utf-8"
ZIP = "application/zip"
RECORD = "game.txt"
"""The name of a record that has other files beside it."""
NO_IMAGE_BASE = (
    "The posts have a numbered place for each picture. Upload the pictures to the forum, and put each in its place. "
    "For posts that work as pasted, publish the report from the game's Report tab."
)
NO_PICTURES = "An archive has no pictures of maps or pieces. To keep them, export a bundle."
STORY_SHARE = 40
"""The percentage of a report's progress that building its text counts for. The rest is drawing and layout."""


@dataclass(frozen=True, slots=True)
class Export:
    content: bytes
    media_type: str
    filename: str
    files: Mapping[str, bytes] = field(default_factory=dict)
    """What is in ``content``, if that is a zip."""
    remarks: Sequence[str] = ()
    """What to tell the user: that the file is private, or what it leaves out."""
    stream: Iterable[bytes] | None = None
    """In place of ``content``, a file that is too large to hold. It is made as it is read, once."""

    def chunks(self) -> Iterable[bytes]:
        return self.stream or [self.content]


@dataclass(frozen=True, slots=True)
class Format:
    media_type: str
    suffix: str


def _record(archive: Archive) -> dict[str, bytes]:
    text, beside = record_with_files(archive)
    return {RECORD: text.encode(), **beside}


COPIES: Mapping[str, Callable[[Archive], Mapping[str, bytes]]] = {
    "archive": lambda archive: {"": write_archive(archive)},
    "record": _record,
    "replay": lambda archive: {"": offline_page(archive).encode()},
}
"""Each gives its files by name. One that is alone is named after the game instead."""
FORMATS = {
    "archive": Format("application/x-ndjson", ".jsonl"),
    "bundle": Format(ZIP, "-bundle.zip"),
    "record": Format("text/plain; charset=utf-8", ".txt"),
    "replay": Format(HTML, ".html"),
    "html": Format(HTML, "-report.html"),
    "markdown": Format(ZIP, "-markdown.zip"),
    "bbcode": Format(ZIP, "-bbcode.zip"),
    "bgg": Format(ZIP, "-bgg.zip"),
    "pdf": Format("application/pdf", "-report.pdf"),
    "draft": Format("text/markdown; charset=utf-8", "-draft.md"),
    "gif": Format("image/gif", ".gif"),
}
REPORTS = tuple(name for name in FORMATS if name not in (*COPIES, "bundle", "gif"))
FORUMS = ("bbcode", "bgg")
FORUM_OPTIONS = ("image_base", "post_length")
TURN_OPTIONS = ("first_turn", "last_turn")
VIEW_OPTIONS = ("seat", "whole")
"""The options that every format takes."""


def options_for(format: str, chosen: Mapping[str, Any], spelt: Callable[[str], str] = str) -> ReportOptions:
    """The chosen options, refusing any that the format would ignore. ``spelt`` gives a name as its user wrote it."""
    _check_format(format)
    for name in chosen:
        heeding = FORUMS if name in FORUM_OPTIONS else (*REPORTS, "gif") if name in TURN_OPTIONS else REPORTS
        if name not in VIEW_OPTIONS and format not in heeding:
            raise UnusableInput(
                f"'{spelt(name)}' does nothing in the format {format}. Leave it out, or choose {', '.join(heeding)}."
            )
    return ReportOptions(**chosen)


def export(
    archive: Archive, format: str, options: ReportOptions | None = None, progress: Progress = lambda percent: None
) -> Export:
    """Export the game from the point of view in ``options``, which by default is a spectator's."""
    _check_format(format)
    options = as_stamped(options or ReportOptions())
    archive = options.of(archive)
    media_type, filename = FORMATS[format].media_type, options.name(archive.id, archive) + FORMATS[format].suffix
    remarks = [archive.view] if archive.view else []
    if format == "bundle":
        return Export(b"", media_type, filename, remarks=remarks, stream=write_bundle(archive))
    if format in COPIES:
        files = dict(_copy(archive, format))
        remarks += left_out(archive) if format == "record" else []
        remarks += [NO_PICTURES] if format == "archive" and archive.pictures else []
        if len(files) > 1:
            return Export(_zipped(files), ZIP, f"{options.name(archive.id, archive)}-record.zip", files, remarks)
        return Export(files.popitem()[1], media_type, filename, remarks=remarks)
    try:
        document, files = _report(archive, format, options, progress)
    except UnusableInput:
        raise
    except Exception:
        check_replayable(archive.entries)
        raise
    filename = options.name(file_stem(document.title), archive) + FORMATS[format].suffix
    if format in FORUMS and not options.image_base and any(not name.endswith(".txt") for name in files):
        remarks.append(NO_IMAGE_BASE)
    if format == "pdf":
        from replay.aar.writers.fonts import unprintable

        remarks += unprintable(document)
    if media_type == ZIP:
        return Export(_zipped(files), media_type, filename, files, remarks)
    [content] = files.values()
    return Export(content, media_type, filename, remarks=remarks)


def _check_format(format: str) -> None:
    if format not in FORMATS:
        hint = did_you_mean(format, FORMATS) or f"Choose {', '.join(FORMATS)}."
        raise UnusableInput(f"There is no export format '{format}'. {hint}")


def _copy(archive: Archive, format: str) -> Mapping[str, bytes]:
    try:
        return COPIES[format](archive)
    except Exception:
        check_replayable(archive.entries)  # It names the position, if an event is to blame.
        with blaming(len(archive.entries), f"the game up to here cannot be written as a {format}"):
            raise


def _report(
    archive: Archive, format: str, options: ReportOptions, progress: Progress
) -> tuple[Document, dict[str, bytes]]:
    """A report, and its files."""
    # Imported here so that no other command waits for the libraries that draw and set a report.
    from replay.aar.draft.setting import set_draft
    from replay.aar.report import build

    def share(start: int, end: int) -> Callable[[int, int], None]:
        return lambda done, total: progress(start + (end - start) * done // max(total, 1))

    if options.text is not None:
        document = set_draft(archive, options, share(0, STORY_SHARE))
    elif format == "gif":
        document = build(archive, replace(options, sections=()), share(0, STORY_SHARE))
    else:
        document = build(archive, _for_a_forum(options) if format in FORUMS else options, share(0, STORY_SHARE))
    writer = import_module(f"replay.aar.writers.{format}")
    files: dict[str, bytes] = writer.write(document, archive, options, share(STORY_SHARE, 100))
    progress(100)
    return document, files


def posts_and_images(archive: Archive, options: ReportOptions) -> tuple[dict[str, list[str]], dict[str, bytes]]:
    """The posts for every forum, and the one set of images that they show from ``options.image_base``."""
    from replay.aar.report import build
    from replay.aar.writers import bbcode, bgg, forum, images

    document = forum.illustrated(build(archive, _for_a_forum(options)), numbered=False)
    dialects = {"bbcode": bbcode.DIALECT, "bgg": bgg.DIALECT}
    posts = {name: forum.posts_of(dialect, document, options) for name, dialect in dialects.items()}
    return posts, images.image_files(document.blocks)


def _for_a_forum(options: ReportOptions) -> ReportOptions:
    """A post has no appendix, unless that was picked out from among the sections."""
    if set(options.sections) != set(SECTIONS):
        return options
    return replace(options, sections=[name for name in SECTIONS if name != "appendix"])


def _zipped(files: Mapping[str, bytes]) -> bytes:
    """A zip of the files. It holds no dates, so that the same report gives the same bytes."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as bundle:
        for name, content in files.items():
            bundle.writestr(member(name), content, ZIP_DEFLATED)
    return buffer.getvalue()
