"""Writes an open table's log step by step, as an importer does."""

from domain.games.open_table import gone_back, played_elsewhere
from domain.table.deeds import with_deeds
from domain.table.facts import Acted, LogOpened
from domain.view.captions import Dice
from domain.view.surfaces import Change, Face, Spot, Surface
from replay.log.archive import Archive
from workers.engine.log_writer import LogWriter


def hex_at(column, surface="Map", **more):
    return Spot(surface, 10 * column, 50, f"H{column}", **more)


def d6(player, *faces):
    return Dice(player, f"{len(faces)}d6", len(faces), 6, faces, sum(faces))


class Kept:
    """A table on which the pieces ``p0``, ``p1``… are called ``Unit 0``, ``Unit 1``… and lie in H0, H1…"""

    def __init__(self, pieces=3):
        self.writer = LogWriter.create(played_elsewhere("By mail"))
        faces = {f"p{n}": Face(f"Unit {n}") for n in range(pieces)}
        spots = {f"p{n}": hex_at(n) for n in range(pieces)}
        opening = Change([Surface("Map", 800, 600)], faces, spots)
        self.writer.note(LogOpened(file="1.vlog", change=opening, sides={"Ann": "Blue", "Bob": ""}))

    def act(self, player="Ann", faces=None, spots=None, removed=(), **more):
        """Write a step, and give its caption."""
        match = self.writer.match
        step = Acted(player=player, change=Change((), faces or {}, spots or {}, removed), **more)
        self.writer.note(step := with_deeds(step, match.state.tabletop))
        return match.caption(step, None)

    def roll(self, player, *faces):
        return self.act(player, rolls=[d6(player, *faces)])

    def go_back(self, to):
        self.writer.note(gone_back(to, "The next log starts there."))

    @property
    def log(self):
        return self.writer.entries

    @property
    def archive(self):
        return Archive.of(self.log)
