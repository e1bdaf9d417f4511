"""A report's generated paragraphs, so that its writer can see what there is to replace or hide."""

from dataclasses import dataclass, replace

from replay.aar.options import ReportOptions
from replay.aar.report import build
from replay.commentary.current import current
from replay.document import Paragraph
from replay.log.archive import Archive, Comment


@dataclass(frozen=True, slots=True)
class Generated:
    id: str
    text: str
    replacement: str | None
    """What stands in its place, if anything does. Empty hides it."""


def paragraphs_of(archive: Archive, options: ReportOptions) -> list[Generated]:
    authors = None if options.authors is None else {author.casefold() for author in options.authors}
    replacements = {
        remark.data["id"]: remark.data["text"]
        for remark in current(options.of(archive).commentary)
        if remark.kind == "paragraph" and (authors is None or remark.author.casefold() in authors)
    }
    # With no pictures, a surface's maps cost next to nothing.
    bare = replace(archive, commentary=_marked_turns(archive), pictures={})
    return [
        Generated(block.id, "".join(span.text for span in block.spans), replacements.get(block.id))
        for block in build(bare, options).blocks
        if isinstance(block, Paragraph) and block.id
    ]


def _marked_turns(archive: Archive) -> list[Comment]:
    """The only comments that change what is generated, with their edits and withdrawals."""
    marks = {comment.comment for comment in archive.commentary if comment.kind == "turn"}
    return [comment for comment in archive.commentary if (comment.replaces or comment.comment) in marks]
