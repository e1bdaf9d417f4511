"""What the log shows round one step of a game that has no rules here. Nothing is judged."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from domain.seating.registry import THROWS
from domain.view.captions import Caption
from domain.view.surfaces import Tabletop
from replay.commentary.current import current
from replay.dossier.disputes import BUSINESS
from replay.dossier.steps import step_at
from replay.log.archive import Archive
from replay.log.entry import Entry
from replay.projection.dropped import dropped
from replay.projection.fold import WholeLog, match_at, walk_on
from replay.ruling.maps import table_maps
from replay.ruling.model import Finding, Row, Section
from replay.views.captions import caption_of

NEAR = 12
"""How many positions either side of the step are searched for rolls, talk and notes."""
FAR = 3000
"""How many positions before it are searched for the pieces' moves."""
MOST_ROWS = 6
NO_JUDGMENT = "No judgment is made: the referee has no rules for this game. Here is what the log shows."


@dataclass(frozen=True, slots=True)
class _Seen:
    entry: Entry
    caption: Caption
    taken_back: bool
    chapter: str

    def row(self, text: str) -> tuple[int, Row]:
        time = f"{self.entry.time[:16].replace('T', ' ')} UTC" if self.entry.time else ""
        notes = ", ".join(filter(None, [self.chapter or time, "taken back" * self.taken_back]))
        return self.entry.position, Row(f"#{self.entry.position}", text + (f" ({notes})" if notes else ""))

    @property
    def deed(self) -> str:
        who = self.caption.player
        return self.caption.text if who in self.caption.text else f"{who}: {self.caption.text}"


def evidence(archive: Archive, position: int) -> Finding:
    log = archive.entries
    step = step_at(log, position)
    if step[0].order is None:  # Play from elsewhere has no orders, and each of its events is a step.
        step = [log[position - 1]]
    first, last = step[0].position, step[-1].position
    match = match_at(WholeLog(log), max(first - 1, 1))
    before = (match.summary().tabletop or Tabletop()).copy()
    for _ in walk_on(WholeLog(log), match, last):
        pass
    summary, seen, gone, chapter = match.summary(), list[_Seen](), dropped(log), ""
    for entry in log[max(first - FAR, 0) : last + NEAR]:
        if entry.type not in BUSINESS:
            caption = caption_of(entry, match)
            chapter = caption.chapter or chapter
            seen.append(_Seen(entry, caption, entry.position in gone, chapter))
    near = [one for one in seen if one.entry.position >= first - NEAR]
    own = [one.caption for one in near if first <= one.entry.position <= last]
    pieces = [piece for caption in own for piece in caption.pieces] or _nearest_pieces(near, position)
    moments = {"Before": before, "After": summary.tabletop or Tabletop()}
    moves = (one.row(one.deed) for one in seen if set(pieces).intersection(one.caption.pieces))
    found = {
        "Who moved these pieces, and when": moves,
        "The rolls around it": (one.row(text) for one in near for text in _rolls(one.entry, one.caption, log)),
        "The talk around it": (one.row(text) for one in near for text in _talk(one.caption)),
        "The notes": _notes(archive, range(first - NEAR, last + NEAR + 1)),
    }
    return Finding(
        position=position,
        span=[entry.position for entry in step],
        when=", ".join(filter(None, ["Turn " * summary.turn_label.isdigit() + summary.turn_label, summary.phase])),
        question=f"What happened at position {position}?",
        answer=NO_JUDGMENT,
        legal=None,
        remarks=[f"Position {position}: {caption_of(log[position - 1], match).text}"],
        maps=table_maps(moments, pieces, [arrow for caption in own for arrow in caption.arrows], archive.pictures),
        sections=[_closest(title, rows, position) for title, rows in found.items()],
    )


def _nearest_pieces(near: Sequence[_Seen], position: int) -> list[str]:
    """For a roll or a remark, the pieces of the two closest steps that touched any."""
    touching = sorted((one for one in near if one.caption.pieces), key=lambda one: abs(one.entry.position - position))
    return list(dict.fromkeys(piece for one in touching[:2] for piece in one.caption.pieces))


def _rolls(entry: Entry, caption: Caption, log: Sequence[Entry]) -> Iterator[str]:
    if entry.type in THROWS:
        yield caption.text + (" The server threw it." if entry.data.get("link") else " It is taken on trust.")
    if entry.order is None and log[entry.position - 2].type in THROWS:
        return  # It only repeats that throw.
    yield from (f"{dice.player} rolls {dice.name}: {dice.result}, with no proof." for dice in caption.rolls)
    yield from (f"{dice.player}'s roll of {dice.name}, {dice.result}, is undone." for dice in caption.undone_rolls)


def _talk(caption: Caption) -> Iterator[str]:
    if caption.kind == "talk" and not caption.talk:
        yield caption.text
    for line in caption.talk:
        if line.player:
            yield f"{line.player}: “{line.text}”" + " It was typed, and is no roll." * line.like_a_roll


def _notes(archive: Archive, positions: range) -> Iterator[tuple[int, Row]]:
    for remark in current(archive.commentary):
        if remark.at and remark.at in positions and (text := remark.data.get("text")):
            yield remark.at, Row(f"#{remark.at}", f"{remark.author}: “{text}”")


def _closest(title: str, rows: Iterable[tuple[int, Row]], position: int) -> Section:
    """The rows closest to the position, in the order of play."""
    every = list(rows)
    kept = sorted(sorted(every, key=lambda one: abs(one[0] - position))[:MOST_ROWS], key=lambda one: one[0])
    note = f"These are the nearest {len(kept)} of {len(every)}." if len(every) > len(kept) else ""
    return Section(title, [row for _, row in kept], note if every else "None.")
