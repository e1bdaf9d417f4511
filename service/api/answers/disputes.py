"""What the routes that audit a game, or try a remedy, answer."""

from dataclasses import dataclass
from typing import Any, Literal, NotRequired, TypedDict

from replay.audit.findings import Finding, LogSpan
from replay.luck import Ledger
from replay.ruling.model import Sheet
from service.api.answers.playing import ShownPrompt


@dataclass(frozen=True, kw_only=True)
class RulingSheet(Sheet):
    """``text`` is the sheet on one page, and ``cut`` what that leaves out."""

    text: str


class Excerpt(TypedDict):
    record: str


class DraftFault(TypedDict):
    message: str
    illegal_order: bool


class NextLine(TypedDict):
    line: str
    label: str


class Awaited(TypedDict):
    seat: str
    question: str
    throw: bool
    combat_roll: bool
    choices: list[NextLine]


class DraftedRecord(TypedDict):
    """``claims`` are those that the record could not hold. ``replay`` is the set-up, as the viewer draws it."""

    record: str
    claims: dict[str, str]
    at: int | None
    error: DraftFault | None
    replay: dict[str, Any] | None
    outcomes: list[str]
    awaited: Awaited | None


class DroppedStep(TypedDict):
    position: int
    author: str
    order: str
    kind: Literal["order", "throw", "verdict"]


class RewindEffect(TypedDict):
    position: int
    to: int
    orders: int
    throws: int
    dropped: list[DroppedStep]
    kept: list[int]
    lost: list[int]


class RemedyChange(TypedDict):
    what: str
    before: str
    after: str


class RemedyEffect(TypedDict):
    position: int
    text: str
    changes: list[RemedyChange]
    events: list[str]
    partial: bool
    refused: str | None


class CorrectableFact(TypedDict):
    number: int
    turn: str
    seat: str
    text: str
    values: dict[str, Any]
    prompt: int
    prompts: list[int]


class Corrections(TypedDict):
    """The facts and the board name their forms by index in ``prompts``."""

    facts: list[CorrectableFact]
    board: list[int]
    prompts: list[ShownPrompt]


class PlayerWords(TypedDict):
    rolls: str
    kinds: dict[str, str]


class LuckWords(TypedDict):
    verdict: str
    accounts: dict[str, str]
    players: dict[str, PlayerWords]
    dropped: str
    notes: list[str]


@dataclass(frozen=True, kw_only=True)
class Luck(Ledger):
    words: LuckWords


class Verification(TypedDict):
    """A broken log has only ``ok`` and ``lines``."""

    ok: bool
    lines: list[str]
    events: NotRequired[int]
    head: NotRequired[str]
    proved: NotRequired[int]
    declared: NotRequired[int]
    opened: NotRequired[int]
    withheld: NotRequired[int]
    sealed_throws: NotRequired[int]
    remarks: NotRequired[list[str]]


class FindingWords(TypedDict):
    titles: dict[str, str]
    ordinary: str
    unproved: str


class Findings(TypedDict):
    position: int
    logs: list[LogSpan]
    findings: list[Finding]
    words: FindingWords
