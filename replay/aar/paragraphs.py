"""A report's generated paragraphs, so that its writer can see what there is to replace or hide."""

from collections.abc import Sequence
from dataclasses import dataclass

from replay.aar.options import ReportOptions
from replay.aar.report import generated, remarks_of
from replay.log.archive import Archive


@dataclass(frozen=True, slots=True)
class Generated:
    id: str
    text: str
    replacement: str | None
    """What stands in its place, if anything does. Empty hides it."""
    positions: Sequence[int]
    """The events that it rests on."""


def paragraphs_of(archive: Archive, options: ReportOptions) -> list[Generated]:
    rewrites = remarks_of(options.of(archive), options).rewrites()
    return [
        Generated(one.id, "".join(span.text for span in one.spans), rewrites.get(one.id), one.positions)
        for one in generated(archive, options)
    ]
