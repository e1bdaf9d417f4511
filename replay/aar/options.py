"""What the writer of a report chooses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from replay.export.viewpoint import Viewpoint

SECTIONS = ("opening", "turns", "turning-points", "charts", "disputes", "appendix")
SHORTEST_POST = 200


@dataclass(frozen=True, kw_only=True)
class ReportOptions(Viewpoint):
    first_turn: str | None = None
    last_turn: str | None = None
    depth: Literal["summary", "standard", "full"] = "standard"
    authors: Sequence[str] | None = None
    """Whose notes. ``None`` is everyone's."""
    sections: Sequence[str] = SECTIONS
    image_base: str = ""
    """For the forum formats, the address under which the images will be put."""
    post_length: int | None = None
    """For the forum formats, the most characters in a post."""
    text: str | None = None
    """An edited draft, whose words take the place of the generated ones."""
    pictures: Mapping[str, bytes] = field(default_factory=dict, hash=False)
    """The files that the draft names, by those names."""
