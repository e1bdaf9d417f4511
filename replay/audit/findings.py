"""What is worth a look in a game that was played elsewhere, worked out from its events alone.

Each of these is ordinary in an honest game, so a finding states what happened and nothing more.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from domain.prose import counted
from domain.seating.disputes.facts import Rewound
from domain.table.facts import Acted, LogOpened
from domain.view.captions import Dice
from domain.view.surfaces import Change, Spot, Tabletop
from replay.audit.likeness import differing
from replay.log.entry import Entry
from replay.projection.dropped import dropped
from replay.projection.untrusted import replayed, usable_edition

Kind = Literal["changed-between-logs", "abandoned-log", "undone-roll", "typed-roll"]

TITLES: dict[Kind, str] = {
    "changed-between-logs": "Changed between logs",
    "abandoned-log": "Abandoned logs",
    "undone-roll": "Undone rolls",
    "typed-roll": "Talk in the form of a roll",
}
ORDINARY = "All of these happen in honest games. They are facts about the files, and accuse nobody."
UNPROVED = (
    "Dice that are rolled on the players' own computers cannot be proved. The files are not signed, and a roll that "
    "is repeated by loading a file again leaves no trace."
)
_UNCHANGED = Change()


@dataclass(frozen=True, slots=True)
class LogSpan:
    """The positions of one file's events."""

    file: str
    first: int
    last: int
    saved: str
    copied: int
    """How many steps it repeats from earlier logs. Those are stored and counted once."""
    dropped: bool


@dataclass(frozen=True, slots=True)
class PieceChange:
    """A piece that differs between two logs. It has no spot in the one that lacks it."""

    piece: str
    name: str
    before: Spot | None
    after: Spot | None
    text: str


@dataclass(frozen=True, slots=True)
class Finding:
    kind: Kind
    file: str
    position: int
    text: str
    before: int | None = None
    """The position to compare it with: the end of the earlier log, or the roll that was undone."""
    after: int | None = None
    """Where the player rolled next, or where an abandoned log ends."""
    pieces: Sequence[PieceChange] = ()
    dropped: bool = False
    """Whether it is in a line of play that was dropped."""


@dataclass(frozen=True, slots=True)
class Review:
    logs: list[LogSpan]
    findings: list[Finding]


class _Roll(NamedTuple):
    position: int
    dice: Dice


@dataclass
class _Chapter:
    opened: LogOpened
    first: int
    seam: Finding | None
    steps: list[tuple[int, Acted]] = field(default_factory=list)

    @property
    def last(self) -> int:
        return self.steps[-1][0] if self.steps else self.first


def is_import(log: Sequence[Entry]) -> bool:
    return any(entry.type == LogOpened.name for entry in log)


def review(log: Sequence[Entry]) -> Review:
    """The files of an imported game and its findings, both in the order of play. Any other game has neither."""
    chapters, gone = _chapters(log) if is_import(log) else [], dropped(log)
    latest = {chapter.opened.digest: chapter for chapter in chapters}
    findings = [
        replace(finding, dropped=finding.position in gone)
        for chapter in chapters
        # A log that was laid again in a new line of play is reported there alone.
        if not chapter.opened.digest or latest[chapter.opened.digest] is chapter
        for finding in (chapter.seam, _abandoned(chapter, gone), *_undone(chapter), *_typed(chapter))
        if finding
    ]
    logs = [
        LogSpan(one.opened.file, one.first, one.last, one.opened.saved, one.opened.copied, one.first in gone)
        for one in chapters
    ]
    return Review(logs, sorted(findings, key=lambda finding: finding.position))


def _chapters(log: Sequence[Entry]) -> list[_Chapter]:
    chapters: list[_Chapter] = []
    before, earlier_file, end = Tabletop(), "", 0
    for entry, fact, match in replayed(log, usable_edition(log[0])):
        if isinstance(fact, LogOpened):
            seam = None
            if earlier_file and (pieces := list(_differing(before, match.state.tabletop))):
                text = f"{fact.file} opens with {counted(len(pieces), 'piece')} not as {earlier_file} left"
                text += " it." if len(pieces) == 1 else " them."
                seam = Finding("changed-between-logs", fact.file, entry.position, text, before=end, pieces=pieces)
            chapters.append(_Chapter(fact, entry.position, seam))
        elif isinstance(fact, Acted) and chapters:
            # No finding reads what a step did to the pieces, and a long game's are tens of megabytes.
            chapters[-1].steps.append((entry.position, replace(fact, change=_UNCHANGED, deeds=())))
        if entry.position < len(log) and log[entry.position].type == LogOpened.name:
            table = match.state.tabletop
            before, earlier_file = Tabletop(faces={**table.faces}, spots={**table.spots}), match.state.log
            end = fact.to if isinstance(fact, Rewound) else entry.position
    return chapters


def _differing(before: Tabletop, after: Tabletop) -> Iterator[PieceChange]:
    left, arrived = differing(before, after), differing(after, before)
    for piece in sorted(left | arrived):
        was = before.spots[piece] if piece in left else None
        now = after.spots[piece] if piece in arrived else None
        names = [face.name or "An unnamed piece" for table in (before, after) if (face := table.faces.get(piece))]
        name, new_name = (names[0], names[-1]) if names else (piece, piece)
        yield PieceChange(piece, name, was, now, _change_in_words(name, new_name, was, now))


def _change_in_words(name: str, new_name: str, was: Spot | None, now: Spot | None) -> str:
    if not (was and now):
        return f"{name} is gone from {_place(was)}." if was else f"{name} is new at {_place(now)}."
    renamed = f" is now {new_name}" if new_name != name else ""
    if (was.surface, was.x, was.y) == (now.surface, now.x, now.y):
        return f"{name}, at {_place(was)},{renamed or ' looks different'}."
    moved = f"has shifted within {_place(was)}"
    if _place(was) != _place(now):
        moved = f"was at {_place(was)} and is at {_place(now)}"
    return f"{name} {moved}." + (f" It{renamed}." if renamed else "")


def _place(spot: Spot | None) -> str:
    return f"{spot.place_name() or f'{spot.x},{spot.y}'} ({spot.surface})" if spot else ""


def _abandoned(chapter: _Chapter, gone: set[int]) -> Finding | None:
    if chapter.last not in gone:
        return None
    lost = [(position, step) for position, step in chapter.steps if position in gone]
    file, whole = chapter.opened.file, chapter.first in gone
    held = f"{counted(len(lost), 'step')} and {counted(sum(len(step.rolls) for _, step in lost), 'roll')}"
    text = (
        f"Play did not go on from {file}. {'It' if whole else 'Its last part'} is kept as a dropped line, with {held}."
    )
    return Finding("abandoned-log", file, chapter.first if whole else lost[0][0], text, after=chapter.last)


def _undone(chapter: _Chapter) -> Iterator[Finding]:
    rolls = defaultdict[str, list[_Roll]](list)
    # Rolls that a player undid together, by that player and by how many rolls they had made.
    runs = defaultdict[tuple[str, int], list[tuple[int | None, int, Dice]]](list)
    standing = defaultdict[tuple[str, str], list[int]](list)
    for position, step in chapter.steps:
        for dice in step.undone_rolls:
            equal = standing[dice.player, _result(dice)]
            runs[dice.player, len(rolls[dice.player])].append((equal.pop() if equal else None, position, dice))
        for dice in step.rolls:
            rolls[dice.player].append(_Roll(position, dice))
            standing[dice.player, _result(dice)].append(position)
    for (player, made), run in runs.items():
        for index, (rolled, position, dice) in enumerate(sorted(run, key=lambda undone: undone[0] or 0)):
            again = rolls[player][made + index] if made + index < len(rolls[player]) else None
            text = f"{player or 'A player'} rolled {_result(dice)}, and the roll was undone. "
            text += _sequel(again, index + 1, len(run))
            yield Finding("undone-roll", chapter.opened.file, position, text, rolled, again.position if again else None)


def _sequel(again: _Roll | None, number: int, together: int) -> str:
    """What was rolled next. Several rolls that were undone together are set against as many later ones, in order."""
    among, which = "", "Their next roll"
    if together > 1:
        among, which = f"It was number {number} of {together} undone together. ", f"Number {number} of their next rolls"
    sequel = f", at position {again.position}, was {_result(again.dice)}" if again else " is not in this log"
    return f"{among}{which}{sequel}."


def _result(dice: Dice) -> str:
    return f"{dice.shown or dice.total} ({dice.name})"


def _typed(chapter: _Chapter) -> Iterator[Finding]:
    for position, step in chapter.steps:
        for talk in step.talk:
            if talk.like_a_roll:
                text = (
                    f"{talk.player or 'A player'} typed “{talk.text}”. It has the form of a roll, and counts as talk."
                )
                yield Finding("typed-roll", chapter.opened.file, position, text)
