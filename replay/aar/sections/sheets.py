"""A scene's sheets as a report's tables."""

from collections.abc import Iterable, Iterator

from domain.view.scene import Sheet
from replay.aar.analysis.chronicle import Chronicle
from replay.document import Block, Heading, Paragraph, Span, Table


def sheets_at(story: Chronicle, sheets: Iterable[Sheet], position: int, level: int) -> Iterator[Block]:
    """The sheets as tables. A row that comes from an event gives its position, since paper has no links."""
    anchors = {one.caption.anchor: one.position for one in story.moments[:position] if one.live and one.caption.anchor}
    for sheet in sheets:
        if not sheet.rows:
            continue
        width = max(len(sheet.columns), *(len(row.cells) for row in sheet.rows))
        columns, *rows = (
            [*cells, *[""] * (width - len(cells))] for cells in (sheet.columns, *(row.cells for row in sheet.rows))
        )
        if any(row.anchor in anchors for row in sheet.rows):
            columns.append("Position")
            for cells, row in zip(rows, sheet.rows, strict=True):
                cells.append(str(anchors.get(row.anchor, "")))
        yield Heading(level, sheet.title)
        yield Table(columns, rows, [index for index, row in enumerate(sheet.rows) if row.strong])
        if sheet.note:
            yield Paragraph([Span(sheet.note, italic=True)])
