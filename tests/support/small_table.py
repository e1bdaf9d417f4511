"""A small table to play at, with no store."""

from domain.seating.state import Created
from domain.table.kit import Counter, Kit, Pile
from domain.view.places import Grid, Layout, NamedPoint, Numbering, Places, Sheet
from domain.view.surfaces import Face, Image, Surface
from replay.log.archive import Archive
from replay.projection.fold import WholeLog, match_at
from replay.views.captions import caption_of
from workers.engine.dice import DiceCup
from workers.engine.log_writer import LogWriter

SIDES = ["Red", "Blue Army"]
RED, BLUE = SIDES
# Squares of 100 pixels: the middle of 0101 is at 50,50 and that of 0302 at 250,150.
SQUARES = Places([Sheet(0, 0, 600, 400, Layout(Grid("square", 50, 50, 100, 100, Numbering())))])
TOWNS = Places([Sheet(0, 0, 300, 300, Layout(points=[NamedPoint("Liège", 40, 40), NamedPoint("Aachen", 200, 60)]))])
CARDS = ["Ambush", "Barrage", "Convoy", "Drought", "From Afar"]
GUARDS = [Face("Guards", [Image(40, 12, text=text)]) for text in ("4-4", "2-4")]
KIT = Kit(
    "Skirmish",
    SIDES,
    [Surface("West", 600, 400, places=SQUARES), Surface("East", 300, 300, places=TOWNS)],
    [
        Counter("Guards", GUARDS, RED, at="0101"),
        Counter("Scouts", side=RED, at="0101"),
        Counter("Men at Arms", side=BLUE, at="0302"),
        Counter("Militia", [Face("Militia", [Image(90, 70, "f" * 64)])], BLUE),
        Counter("Militia", side=BLUE),
    ],
    {"VP": 10},
    ["Reserve"],
    [Pile("Events", [Counter(name) for name in CARDS]), Pile("Cup", [Counter("Blank"), Counter("Blank")], "cup")],
)


class Table:
    def __init__(self, kit=KIT, dice="server", **more):
        created = Created("open-table", "1", 1, kit.as_data(), dice=dice, **more)
        self.writer = LogWriter.create(created, DiceCup({}), "2024-03-09T12:00:00Z")
        self.match, self.log = self.writer.match, self.writer.entries

    def give(self, seat, *orders):
        """Give the orders, and return the caption of the last event."""
        for order in orders:
            self.writer.order(seat, order)
        return self.captions()[-1]

    def captions(self, seats=()):
        return [caption_of(entry, self.match).text for entry in self.log_of(*seats)]

    def log_of(self, *seats):
        return [entry.seen_by(seats) for entry in self.log]

    def seen_by(self, *seats):
        return match_at(WholeLog(self.log_of(*seats)), len(self.log))

    def hand(self, seat):
        return list(self.match.state.hands.get(seat, ()))

    def spot(self, piece):
        spot = self.match.state.tabletop.spots[piece]
        return spot.surface, spot.x, spot.y, spot.at, spot.height

    def face(self, piece):
        return self.match.state.tabletop.faces[piece]

    def archive(self):
        return Archive.of(self.log)
