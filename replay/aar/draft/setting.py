"""Makes a report of a draft's words, with the game's own maps where the draft refers to them."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from domain.errors import UnusableInput, did_you_mean
from domain.record.model import NOTES_AUTHOR, quoted
from replay.aar.draft.reading import Reference, parts_of
from replay.aar.draft.stamp import fault
from replay.aar.options import ReportOptions
from replay.aar.report import build
from replay.aar.writers.images import Figure, figures_in
from replay.commentary.pictures import reencoded
from replay.document import Block, Document, Heading, Items, Paragraph, Picture, Span
from replay.log.archive import Archive, Comment
from replay.progress import Steps

MOST_FIGURES = 500
POSITION = re.compile(r"position-([0-9]{1,9})")
NAMES = (
    "Use a name that the draft came with, position-N for the map at position N, "
    "or the name of a PNG, JPEG or WebP in the draft's own folder, or chosen with it in the Report tab."
)


@dataclass(frozen=True)
class Draft:
    """A draft that has been read, with all that it may refer to."""

    parts: Sequence[Block | Reference]
    generated: Document
    """The report that it was made from."""
    figures: Mapping[str, Figure]
    archive: Archive

    @classmethod
    def read(cls, archive: Archive, options: ReportOptions, progress: Steps | None = None) -> "Draft":
        parts = parts_of(options.text or "")
        if not parts:
            raise fault(1, "It is empty. Make one with the format draft.")
        references = [part for part in parts if isinstance(part, Reference)]
        if references[MOST_FIGURES:]:
            raise fault(references[MOST_FIGURES].line, f"A draft may have {MOST_FIGURES} maps and pictures.")
        added = {**_maps_at_positions(archive, options, references), **dict(_pictures(options, references))}
        generated = build(archive, options, progress)
        figures = {**{figure.name: figure for figure in figures_in(generated.blocks)}, **added}
        return cls(parts, generated, figures, archive)

    def document(self) -> Document:
        document = _headed(self.generated, list(self._blocks()))
        if self.archive.view in document.subtitle:
            return document
        # The maps still show a private view, so its warning is put back if the writer deleted it.
        return replace(document, subtitle=f"{document.subtitle} {self.archive.view}".strip())

    def _blocks(self) -> Iterator[Block]:
        uses = Counter[str]()
        for part in self.parts:
            if not isinstance(part, Reference):
                yield part
                continue
            if part.name not in self.figures:
                missing = f"There is no map or picture {quoted(part.name)}."
                raise fault(part.line, " ".join(filter(None, [missing, did_you_mean(part.name, self.figures), NAMES])))
            figure = self.figures[part.name]
            uses[figure.name] += 1
            name = figure.name if uses[figure.name] == 1 else f"{figure.name}-copy-{uses[figure.name]}"
            yield replace(figure, name=name, caption=part.caption)


def set_draft(archive: Archive, options: ReportOptions, progress: Steps | None = None) -> Document:
    """The report that ``options.text`` is a draft of. Raises ``UnusableInput``, which names the line at fault."""
    return Draft.read(archive, options, progress).document()


def _maps_at_positions(archive: Archive, options: ReportOptions, references: Sequence[Reference]) -> dict[str, Figure]:
    """The whole map at each position that is named. Each is drawn as a view that was put in the report."""
    positions, last = {}, len(archive.entries)
    for reference in references:
        if found := POSITION.fullmatch(reference.name):
            if int(found[1]) > last:
                raise fault(reference.line, f"There is no position {found[1]}: this game's last is {last}.")
            positions[reference.name] = int(found[1])
    if not positions:
        return {}
    views = [
        Comment(comment=number, at=at, kind="view", author=NOTES_AUTHOR, time=None, data={})
        for number, at in enumerate(positions.values(), 1)
    ]
    viewed = build(replace(archive, commentary=views), ReportOptions(seat=options.seat, whole=options.whole))
    drawn = {figure.name: figure for figure in figures_in(viewed.blocks)}
    names = {f"view-{number}": name for number, name in enumerate(positions, 1)}
    return {name: replace(drawn[view], name=name) for view, name in names.items() if view in drawn}


def _pictures(options: ReportOptions, references: Sequence[Reference]) -> Iterator[tuple[str, Picture]]:
    for number, reference in enumerate(references, 1):
        if reference.name in options.pictures:
            try:
                content, media_type = reencoded(options.pictures[reference.name])
            except UnusableInput as error:
                raise fault(reference.line, str(error)) from None
            yield reference.name, Picture(f"added-{number}", content, media_type, "")


def _headed(generated: Document, blocks: list[Block]) -> Document:
    """A document of the blocks. If they open with a title, a line in italics or a list of facts, those are its head."""
    title, subtitle, facts = generated.title, "", {}
    match blocks:
        case [Heading(0, text), *rest]:
            title, blocks = text, rest
    match blocks:
        case [Paragraph([Span(text, italic=True)]), *rest]:
            subtitle, blocks = text, rest
    match blocks:
        case [Items(items, False, under), *rest] if not under and all(map(_is_fact, items)):
            facts = {name.text[:-1]: "".join(span.text for span in value).strip() for name, *value in items}
            blocks = rest
    body = [replace(one, level=1) if isinstance(one, Heading) and not one.level else one for one in blocks]
    return replace(generated, title=title, subtitle=subtitle, facts=facts, blocks=body)


def _is_fact(item: Sequence[Span]) -> bool:
    return bool(item) and item[0].bold and item[0].text.endswith(":")
