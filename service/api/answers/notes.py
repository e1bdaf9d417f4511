"""What the routes of the commentary and of reports answer."""

from dataclasses import dataclass, field
from typing import Any, Literal, TypedDict

from replay.aar.paragraphs import Generated
from replay.commentary.current import Remark


@dataclass(frozen=True)
class ShownRemark(Remark):
    """A remark with a text has that as ``blocks`` too."""

    blocks: list[dict[str, Any]] = field(default_factory=list)


class Commentary(TypedDict):
    remarks: list[ShownRemark]
    author: str | None
    public: bool


class Withdrawn(TypedDict):
    withdrawn: int | None


@dataclass(frozen=True, kw_only=True)
class LateRemark(ShownRemark):
    position: int


class LateWithdrawal(Withdrawn):
    position: int


class Paragraphs(TypedDict):
    paragraphs: list[Generated]


class ReportPreview(TypedDict):
    """Each fact is a label and its text. Each block's ``type`` says what else it holds."""

    title: str
    subtitle: str
    facts: list[list[str]]
    blocks: list[dict[str, Any]]


class ReportStatus(TypedDict):
    id: str
    status: Literal["queued", "working", "done", "failed"]
    percent: int
    detail: str | None
    format: str
    url: str | None


class PublishedAt(TypedDict):
    link: str | None
    position: int | None


class Published(PublishedAt):
    posts: dict[str, list[str]]
