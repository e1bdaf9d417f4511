"""Finds the event that last changed each thing on the board. It compares summaries, so it knows no game."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from domain.match import Edition, Match
from domain.prose import listed
from domain.view.captions import Caption
from domain.view.scene import Scene, Summary, SupplyLine
from replay.dossier.model import Cause
from replay.dossier.steps import line_to
from replay.log.entry import Entry
from replay.projection.fold import WholeLog, match_at, walk_on
from replay.projection.untrusted import replayed
from replay.views.captions import caption_of
from replay.views.names import counter_of

FIRST_LOOK = 32
"""How far back a search through scenes goes at first. They are slow to make, so it doubles only as needed."""


class Memory:
    """The game at one position, with the live events that brought it there."""

    def __init__(self, log: Sequence[Entry], edition: Edition, position: int) -> None:
        self._log = log
        self.line = line_to(log, position)
        self._live = {entry.position for entry in self.line}
        self._since: dict[tuple[str, ...], int] = {}
        self._supplies: dict[int, Mapping[str, SupplyLine]] = {}
        self.match = Match.before_play(edition)
        last = self.match.summary()
        for entry, _, self.match in replayed(log[:position], edition):
            if entry.position in self._live:
                now = self.match.summary()
                self._since |= dict.fromkeys(_changes(last, now), entry.position)
                if entry.ruling:
                    self._since["ruling", entry.ruling["kind"]] = entry.position
                last = now
        self._areas = {area.id: area for area in self.match.presenter.board().areas}
        self._summary = last

    @cached_property
    def scene(self) -> Scene:
        return self.match.scene()

    @property
    def phase_began(self) -> int:
        return self._since.get(("phase",), 0)

    def caption(self, entry: Entry) -> Caption:
        return caption_of(entry, self.match)

    def place(self, area: str) -> str:
        known = self._areas.get(area)
        return area if known is None else known.label

    def of_piece(self, name: str) -> Iterator[Cause]:
        if piece := self._summary.pieces.get(name):
            for mark in piece.marks:
                yield from self._cause(f"{name} {mark}", "mark", name, mark)
            where = f"in {self.place(piece.at)}" if piece.at in self._areas else f"off the map ({piece.at})"
            yield from self._cause(f"{name} {where}", "at", name)

    def of_area(self, area: str) -> Iterator[Cause]:
        if master := self._summary.control.get(area):
            yield from self._cause(f"{self.place(area)} held by {master}", "control", area)

    def of_name(self, name: str, seat: str) -> Iterator[Cause]:
        """The track, or the standing condition, after which an input or a modifier is named."""
        for track, value in self._summary.tracks.items():
            if track.casefold() in (name.casefold(), f"{name} {seat}".casefold()):
                yield from self._cause(f"The track '{track}' at {value}", "track", track)
        for title, text in self.scene.panels.items():
            if title.casefold() == name.casefold():
                yield from self._cause(f"{title}: {text},", "ruling", name.casefold())

    def of_cut(self, pieces: Sequence[str]) -> Iterator[Cause]:
        """Since when pieces that share a line have been out of supply, and who has been longest where it is cut."""
        cut_off = defaultdict(list)
        for piece in pieces:
            cut_off[self._cut_since(piece)].append(piece)
        for since, together in cut_off.items():
            yield self._told(f"{listed(together)} out of supply", since)
        board, every = self.match.presenter.board(), self.scene.summary.pieces
        seats = {name: counter_of(board, name, piece).seat for name, piece in every.items()}
        for area in dict.fromkeys(self.scene.supply[pieces[0]].cut_at):
            there = [name for name, one in self._summary.pieces.items() if one.at == area and seats.get(name)]
            if enemies := [name for name in there if seats[name] != seats[pieces[0]]]:
                first = min(enemies, key=lambda name: self._since["at", name])
                others = f", one of {len(enemies)} there," if len(enemies) > 1 else ""
                yield from self._cause(f"{first} in {self.place(area)}{others}", "at", first)
            else:
                yield from self.of_area(area)

    def shows_cut_off(self, piece: str, mark: str) -> bool:
        """Whether ``mark`` is one that the piece wears because it has no line of supply."""
        line = self.scene.supply.get(piece)
        if line is None or line.holds:
            return False
        return mark in self.scene.summary.pieces[piece].marks and mark not in self._summary.pieces[piece].marks

    def _cut_since(self, piece: str) -> int:
        since = self.match.position
        for entry in reversed(self.line):
            line = self._supply_at(entry.position).get(piece)
            if line is None or line.holds:
                break
            since = entry.position
        return since

    def _supply_at(self, position: int) -> Mapping[str, SupplyLine]:
        if position not in self._supplies:
            history, start = WholeLog(self._log), max(position - FIRST_LOOK - len(self._supplies), 0)
            for entry, _, match in walk_on(history, match_at(history, start), position):
                self._supplies[entry.position] = match.scene().supply
        return self._supplies[position]

    def _cause(self, text: str, *key: str) -> Iterator[Cause]:
        if key in self._since:
            yield self._told(text, self._since[key])

    def _told(self, text: str, position: int) -> Cause:
        return Cause(text, position, self.caption(self._log[position - 1]).text)


def _changes(was: Summary, now: Summary) -> Iterator[tuple[str, ...]]:
    for name, piece in now.pieces.items():
        earlier = was.pieces.get(name)
        if earlier is None or earlier.at != piece.at:
            yield "at", name
        yield from (("mark", name, mark) for mark in piece.marks if earlier is None or mark not in earlier.marks)
    yield from (("control", area) for area, _ in now.control.items() - was.control.items())
    yield from (("track", track) for track, _ in now.tracks.items() - was.tracks.items())
    if (was.turn, was.phase) != (now.turn, now.phase):
        yield ("phase",)
