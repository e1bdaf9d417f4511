"""Puts the writers' notes, drawings and pictures into a report, and applies their edits to the generated text."""

from base64 import b64decode
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from domain.view.captions import Arrow
from replay.aar.analysis.chronicle import Chronicle
from replay.aar.sections.authors import signed
from replay.aar.sections.illustrator import table_atlas
from replay.aar.sections.maps import map_at
from replay.aar.sections.owners_map import OwnersAtlas
from replay.commentary.current import Remark
from replay.commentary.rendering import blocks_of
from replay.diagram import Marks
from replay.diagram.signs import PENS
from replay.document import Aside, Block, Paragraph, Picture, Span

MAPPED = ("drawing", "view")
PLACED = ("note", "bookmark", "picture", *MAPPED)


@dataclass(frozen=True)
class Remarks:
    every: Sequence[Remark]

    def latest(self, kind: str) -> str:
        return next((str(one.data["text"]) for one in reversed(self.every) if one.kind == kind), "")

    def particulars(self) -> dict[str, str]:
        """A warning of unproved notes, for the report's head, since a title or an edit has no signature to mark."""
        notes = [one for one in self.every if one.kind not in ("date", "signature")]
        if not any(one.unproved for one in notes):
            return {}
        which = "They" if all(one.unproved for one in notes) else "Some"
        return {"Notes": f"{which} came in a file and are unproved: anyone could have written or changed them"}

    def within(self, first: int, last: int) -> list[Remark]:
        placed = (one for one in self.every if one.kind in PLACED and first <= one.at <= last)
        return sorted(placed, key=lambda one: one.at)

    def rewrites(self) -> dict[str, str]:
        """What stands in for each generated paragraph that is reworded, by its id."""
        return {one.data["id"]: one.data["text"] for one in self.every if one.kind == "paragraph"}

    def edit(self, blocks: Iterable[Block]) -> Iterator[Block]:
        """Replace or hide generated paragraphs. A replacement keeps the name, so it can be replaced again."""
        texts = self.rewrites()
        for block in blocks:
            if not isinstance(block, Paragraph):
                yield block
            elif block.id and block.id in texts:
                for index, own in enumerate(blocks_of(texts[block.id])):
                    yield replace(own, id=block.id) if isinstance(own, Paragraph) and not index else own
            elif block.spans:
                yield block


def shown(story: Chronicle, remarks: Iterable[Remark]) -> Iterator[Block]:
    for remark in remarks:
        data, author = remark.data, signed(remark, story.match.seating.players)
        match remark.kind:
            case "view" if story.open_table:
                yield table_atlas(story).view(remark, _pictured(story, remark), author)
            case "drawing" if story.open_table:
                yield from table_atlas(story).drawing(remark, _pictured(story, remark), author)
            case "view" if atlas := OwnersAtlas.of(story):
                yield atlas.view(atlas.on_points(remark), _pictured(story, remark), author)
            case "drawing" if atlas := OwnersAtlas.of(story):
                yield from atlas.drawing(atlas.on_points(remark), _pictured(story, remark), author)
            case "view":
                caption = data.get("caption") or f"Position {remark.at}, as chosen by {author}."
                yield map_at(story, f"view-{remark.number}", _pictured(story, remark), caption, crop=data["areas"])
            case "drawing":
                yield _drawing(story, remark, author)
            case _:
                yield written(remark, author, list(_occasion(story, remark.at)))


def written(remark: Remark, author: str, about: Sequence[Block]) -> Block:
    """A note, a bookmark or a picture. ``about`` says what happened at its position."""
    data = remark.data
    if remark.kind == "picture":
        content = b64decode(data["content"])
        return Picture(f"picture-{remark.number}", content, data["media_type"], data.get("caption", ""))
    if remark.kind == "bookmark":
        label = Paragraph([Span(f"Bookmark at position {remark.at}: ", bold=True), Span(data["label"])])
        return Aside(author, "", [*about, label])
    return Aside(author, data.get("mark", ""), [*about, *blocks_of(data["text"])])


def _pictured(story: Chronicle, remark: Remark) -> int:
    """The position on which a remark is drawn. Before the set-up there is nothing to draw on."""
    return max(remark.at, story.turns[0].opens)


def _drawing(story: Chronicle, remark: Remark, author: str) -> Block:
    arrows = [Arrow(PENS[one["colour"]], one["path"]) for one in remark.data.get("arrows", ())]
    washes = {one["area"]: PENS[one["colour"]] for one in remark.data.get("highlights", ())}
    crop = {*washes, *(area for arrow in arrows for area in arrow.path)}
    caption = remark.data.get("caption") or f"Position {remark.at}, as drawn on by {author}."
    return map_at(
        story, f"drawing-{remark.number}", _pictured(story, remark), caption, Marks(caption, (), washes, arrows), crop
    )


def _occasion(story: Chronicle, position: int) -> Iterator[Paragraph]:
    """What a note speaks of, since the account may have passed it over."""
    if story.turns[0].opens < position <= len(story.moments):
        moment = story.moments[position - 1]
        if moment.caption.kind == "roll" and not story.open_table and position < len(story.moments):
            moment = story.moments[position]
        dropped = "" if moment.live or moment.business else " (This was later taken back.)"
        yield Paragraph([Span(moment.caption.text + dropped, italic=True)])
