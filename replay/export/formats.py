"""The export formats, the options that each takes, and ``export`` itself."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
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
from replay.progress import Progress, Steps
from replay.projection.untrusted import blaming, check_replayable

Files = Mapping[str, bytes]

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
    files: Files = field(default_factory=dict)
    """What is in ``content``, if that is a zip."""
    remarks: Sequence[str] = ()
    """What to tell the user: that the file is private, or what it leaves out."""
    stream: Iterable[bytes] | None = None
    """In place of ``content``, a file that is too large to hold. It is made as it is read, once."""

    def chunks(self) -> Iterable[bytes]:
        return self.stream or [self.content]


VIEW_OPTIONS = ("seat", "whole")
TURN_OPTIONS = (*VIEW_OPTIONS, "first_turn", "last_turn")
REPORT_OPTIONS = (*TURN_OPTIONS, "depth", "authors", "sections", "text", "pictures")
FORUM_OPTIONS = (*REPORT_OPTIONS, "image_base", "post_length")


@dataclass(frozen=True)
class Format(ABC):
    media_type: str
    suffix: str
    options: Collection[str] = field(default=VIEW_OPTIONS, kw_only=True)
    """The options that it takes."""

    @abstractmethod
    def make(self, name: str, archive: Archive, options: ReportOptions, progress: Progress) -> Export:
        """Export an archive that has been narrowed to its point of view. ``name`` is the format's own."""


@dataclass(frozen=True)
class Streamed(Format):
    """The game itself, in a file that is too large to hold."""

    write: Callable[[Archive], Iterable[bytes]]

    def make(self, name: str, archive: Archive, options: ReportOptions, progress: Progress) -> Export:
        return Export(b"", self.media_type, options.name(archive.id, archive) + self.suffix, stream=self.write(archive))


@dataclass(frozen=True)
class Copy(Format):
    """The game itself."""

    write: Callable[[Archive], Files]
    """Gives its files by name. One that is alone is named after the game instead."""
    remarks: Callable[[Archive], Sequence[str]] = lambda archive: ()

    def make(self, name: str, archive: Archive, options: ReportOptions, progress: Progress) -> Export:
        try:
            files = self.write(archive)
        except Exception:
            check_replayable(archive.entries)  # It names the position, if an event is to blame.
            with blaming(len(archive.entries), f"the game up to here cannot be written in the format '{name}'"):
                raise
        stem, remarks = options.name(archive.id, archive), self.remarks(archive)
        if len(files) > 1:
            return Export(_zipped(files), ZIP, f"{stem}-{name}.zip", files, remarks)
        [content] = files.values()
        return Export(content, self.media_type, stem + self.suffix, remarks=remarks)


@dataclass(frozen=True)
class Report(Format):
    """A report, which the module of its name in ``replay.aar.writers`` sets."""

    options: Collection[str] = field(default=REPORT_OPTIONS, kw_only=True)
    sections: Callable[[Sequence[str]], Sequence[str]] = lambda chosen: chosen
    """Which of the chosen sections it tells."""
    remarks: Callable[[Document, ReportOptions, Files], Sequence[str]] = lambda document, options, files: ()

    def document(self, archive: Archive, options: ReportOptions, progress: Steps | None = None) -> Document:
        # Imported here so that no other command waits for the libraries that draw and set a report.
        from replay.aar.draft.setting import set_draft
        from replay.aar.report import build

        if options.text is not None:
            return set_draft(archive, options, progress)
        return build(archive, replace(options, sections=self.sections(options.sections)), progress)

    def make(self, name: str, archive: Archive, options: ReportOptions, progress: Progress) -> Export:
        writer = import_module(f"replay.aar.writers.{name}")
        try:
            document = self.document(archive, options, _share(progress, 0, STORY_SHARE))
            files: Files = writer.write(document, archive, options, _share(progress, STORY_SHARE, 100))
        except UnusableInput:
            raise
        except Exception:
            check_replayable(archive.entries)
            raise
        progress(100)
        filename = options.name(file_stem(document.title), archive) + self.suffix
        remarks = self.remarks(document, options, files)
        if self.media_type == ZIP:
            return Export(_zipped(files), ZIP, filename, files, remarks)
        [content] = files.values()
        return Export(content, self.media_type, filename, remarks=remarks)


def _share(progress: Progress, start: int, end: int) -> Steps:
    return lambda done, total: progress(start + (end - start) * done // max(total, 1))


def _record(archive: Archive) -> Files:
    text, beside = record_with_files(archive)
    return {RECORD: text.encode(), **beside}


def _lacks_pictures(archive: Archive) -> list[str]:
    return [NO_PICTURES] if archive.pictures else []


def _of_a_post(chosen: Sequence[str]) -> Sequence[str]:
    """A post has no appendix, unless that was picked out from among the sections."""
    return [name for name in SECTIONS if name != "appendix"] if set(chosen) == set(SECTIONS) else chosen


def _lacks_addresses(document: Document, options: ReportOptions, files: Files) -> list[str]:
    return [NO_IMAGE_BASE] if not options.image_base and any(not name.endswith(".txt") for name in files) else []


def _unprintable(document: Document, options: ReportOptions, files: Files) -> Sequence[str]:
    from replay.aar.writers.fonts import unprintable

    return unprintable(document)


WEB_PAGE = Report(HTML, "-report.html")
POSTS = Report(ZIP, "-bbcode.zip", _of_a_post, _lacks_addresses, options=FORUM_OPTIONS)
FORMATS: Mapping[str, Format] = {
    "archive": Copy("application/x-ndjson", ".jsonl", lambda archive: {"": write_archive(archive)}, _lacks_pictures),
    "bundle": Streamed(ZIP, "-bundle.zip", write_bundle),
    "record": Copy("text/plain; charset=utf-8", ".txt", _record, left_out),
    "replay": Copy(HTML, ".html", lambda archive: {"": offline_page(archive).encode()}),
    "html": WEB_PAGE,
    "markdown": Report(ZIP, "-markdown.zip"),
    "bbcode": POSTS,
    "bgg": replace(POSTS, suffix="-bgg.zip"),
    "pdf": Report("application/pdf", "-report.pdf", remarks=_unprintable),
    "draft": Report("text/markdown; charset=utf-8", "-draft.md"),
    "gif": Report("image/gif", ".gif", sections=lambda chosen: (), options=TURN_OPTIONS),
}


def taking(option: str) -> tuple[str, ...]:
    """The formats that take an option."""
    return tuple(name for name, format in FORMATS.items() if option in format.options)


REPORTS = taking("text")
"""The formats that tell the game in words."""


def options_for(format: str, chosen: Mapping[str, Any], spelt: Callable[[str], str] = str) -> ReportOptions:
    """The chosen options, refusing any that the format would ignore. ``spelt`` gives a name as its user wrote it."""
    taken = _format(format).options
    for name in chosen:
        if name not in taken:
            others = ", ".join(taking(name))
            raise UnusableInput(
                f"'{spelt(name)}' does nothing in the format {format}. Leave it out, or choose {others}."
            )
    return ReportOptions(**chosen)


def export(
    archive: Archive, format: str, options: ReportOptions | None = None, progress: Progress = lambda percent: None
) -> Export:
    """Export the game from the point of view in ``options``, which by default is a spectator's."""
    chosen, options = _format(format), as_stamped(options or ReportOptions())
    archive = options.of(archive)
    made = chosen.make(format, archive, options, progress)
    return replace(made, remarks=[*filter(None, [archive.view]), *made.remarks])


def _format(name: str) -> Format:
    if name not in FORMATS:
        hint = did_you_mean(name, FORMATS) or f"Choose {', '.join(FORMATS)}."
        raise UnusableInput(f"There is no export format '{name}'. {hint}")
    return FORMATS[name]


def _zipped(files: Files) -> bytes:
    """A zip of the files. It holds no dates, so that the same report gives the same bytes."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as bundle:
        for name, content in files.items():
            bundle.writestr(member(name), content, ZIP_DEFLATED)
    return buffer.getvalue()
