"""What a typed position left to the referee, with the other values that each thing might well have."""

from collections.abc import Iterable, Iterator, Sequence

from domain.assumptions import Alternative, Assumption
from domain.game import Setup
from domain.games.coree1950 import terms
from domain.games.coree1950.data import INTRINSIC_STRENGTHS, Data
from domain.games.coree1950.position.figures import QUALITIES, STRENGTHS
from domain.games.coree1950.position.reader import TERRAINS, readable_part
from domain.games.coree1950.position.writer import stack_lines
from domain.games.coree1950.rules.movement.supply import is_isolated
from domain.games.coree1950.situation import Situation
from domain.games.coree1950.state import State
from domain.games.coree1950.terms import FULL, NO, REDUCED, SEATS, enemy_of
from domain.prose import counted, listed
from domain.rulings import Ruling

MOST_NAMED = 3
MOST_UNCITED = 12
"""How many units in contact have their strength tried, when no combat says which ones count."""


class Assumed:
    """The assumptions of one position, the likeliest to be wrong first."""

    def __init__(self, setup: Setup, data: Data, readings: dict[str, str], rulings: Sequence[Ruling]) -> None:
        self._setup, self._lines, self._data, self._rulings = setup, list(setup.position or ()), data, rulings
        self._typed = readable_part(data, self._lines)
        self._s = Situation(data, readings, None, State())
        self._s.record(self._typed.set_up())
        self._combats = [ruling for ruling in rulings if ruling.kind == "combat"]
        sources = {name: source for ruling in rulings for name, source in ruling.sources.items()}
        self._cited = [name for name, source in sources.items() if source == "reconstructed"]

    def __iter__(self) -> Iterator[Assumption]:
        yield from sorted(self._supply(), key=lambda assumption: "no HQ" not in assumption.text)
        yield from self._defaults()
        yield from self._counters()
        yield from self._terrain()
        yield from self._perimeter()
        yield from self._cells()
        yield from self._the_rest()

    def _adding(self, text: str, line: str) -> Alternative:
        return Alternative(text, line, position=[*self._lines, line])

    def _changing(self, text: str, line: str, **tables: object) -> Alternative:
        return Alternative(text, line, data={**self._setup.data, **tables})

    def _supply(self) -> Iterator[Assumption]:
        s = self._s
        inputs = [given for ruling in self._rulings for given in ruling.inputs]
        judged = [given.pieces[0] for given in inputs if given.name == "isolated" and given.value]
        for seat in SEATS:
            at_first = [unit for stack in s.stacks(seat).values() for unit in stack if is_isolated(s, unit)]
            cut_off = list(dict.fromkeys(unit for unit in judged if s.unit(unit).seat == seat)) or at_first
            if cut_off:
                more = [f"{len(cut_off) - MOST_NAMED} more"] * (len(cut_off) > MOST_NAMED)
                who = f"{listed([*cut_off[:MOST_NAMED], *more])} {'are' if len(cut_off) > 1 else 'is'} isolated"
                why = f"{seat}'s HQs are only those typed" if s.hqs(seat) else f"{seat} has no HQ"
                yield Assumption(f"{why}, so {who}", "default", [self._adding(f"{seat} in supply", f"supplied {seat}")])

    def _defaults(self) -> Iterator[Assumption]:
        state, events = self._s.state, self._data.events
        initiatives = [(f"initiative {value}",) * 2 for value in (4, 2, 1)]
        levels = [(f"air {level}",) * 2 for level in ("S2", "N1", "S3", "N2")]
        happenings = [(f"event {roll} ({event.name})", f"event {roll}") for roll, event in events.items()]
        defaults: dict[str, tuple[str, Iterable[tuple[str, ...]]]] = {
            "initiative": (f"The initiative is {state.initiative}", initiatives),
            "air": (f"Air superiority is {state.air}", levels),
            **{f"op {seat}": (f"{seat} has no OP", [(f"an OP for {seat}", f"op {seat} 1")]) for seat in SEATS},
            **{f"vp {seat}": (f"{seat} has no VP", []) for seat in SEATS},
            "landings": ("SU has made no offensive landing", [("both landings used", "landings 2")]),
        }
        if state.turn.name != "T0":
            defaults["event"] = ("No event is in force", happenings)
        if state.turn.name == "N1":
            defaults["winter"] = ("Winter has not come", [("winter", "winter")])
        if state.china == "quiet":
            defaults["intervention"] = ("China is not ready to intervene", [("China ready", "intervention ready")])
        for name, (text, others) in defaults.items():
            if name not in self._typed.settings:
                yield Assumption(text, "default", [self._adding(*other) for other in others])
        if not self._typed.named_in_control:
            yield Assumption("An empty zone is NO's in the north and SU's in the south", "default")

    def _counters(self) -> Iterator[Assumption]:
        state = self._s.state
        uncited = [] if self._combats else self._in_contact()[:MOST_UNCITED]
        wanted = {*self._cited, *(self._data.face_key(unit, state.face(unit), "strength") for unit in uncited)}
        for piece in state.at:
            for face in (FULL, REDUCED)[: len(self._data.units[piece].faces)]:
                for figure in ("strength", "quality"):
                    name = self._data.face_key(piece, face, figure)
                    if name and name in wanted and self._data.source(name) == "reconstructed":
                        yield self._figure(piece, face, figure)
            if f"unit {piece} armour" in self._cited:
                units = self._setup.data["units"]
                without = {**units, piece: {**units[piece], "armour": False}}
                line = f"'no' as the armour of {piece} in your own units.csv"
                other = self._changing(f"no armour bonus for {piece}", line, units=without)
                yield Assumption(f"{piece} has the armour bonus", "reconstructed", [other])

    def _in_contact(self) -> list[str]:
        s = self._s
        return [
            unit
            for seat in SEATS
            for zone, stack in s.stacks(seat).items()
            if any(beside in s.stacks(enemy_of(seat)) for beside in s.data.neighbours[zone])
            for unit in stack
        ]

    def _figure(self, piece: str, face: int, figure: str) -> Assumption:
        """A quality may be out by one, and a strength by one or by a third."""
        unit = self._data.units[piece]
        strength, quality = unit.faces[face]
        if figure == "quality":
            pairs = [(strength, other) for other in (quality - 1, quality + 1) if other in QUALITIES]
        else:
            third, possible = max(round(strength / 3), 1), INTRINSIC_STRENGTHS if unit.is_intrinsic else STRENGTHS
            near = dict.fromkeys(strength + by for by in (-1, 1, -third, third))
            pairs = [(other, quality) for other in near if other in possible]
        text = f"{piece}'s {'reduced ' * (face == REDUCED)}{figure} is {quality if figure == 'quality' else strength}"
        return Assumption(text, "reconstructed", [self._counter_at(piece, face, pair) for pair in pairs])

    def _counter_at(self, piece: str, face: int, pair: tuple[int, int]) -> Alternative:
        state, typed = self._typed.state, self._typed.figures
        figures = {**typed.get(piece, {}), face: pair}
        if set(figures) != {state.face(piece)}:
            figures = {**dict(zip((FULL, REDUCED), self._data.units[piece].faces, strict=False)), face: pair}
        stacks = stack_lines(state, {**typed, piece: figures})
        position = [*(line for line in self._lines if ":" not in line), *stacks.values()]
        text = f"{piece} at {pair[0]}-{pair[1]}{' when reduced' * (face == REDUCED)}"
        return Alternative(text, stacks[state.at[piece]], position=position)

    def _targets(self) -> list[tuple[str, Ruling]]:
        return [(given.areas[0], one) for one in self._combats for given in one.inputs if given.name == "defence"]

    def _terrain(self) -> Iterator[Assumption]:
        """That of the zones that were cited, and of those among which a beaten defender must choose (8.3)."""
        zones = [name.split()[1] for name in self._cited if name.endswith(" terrain")]
        for target, combat in self._targets():
            if combat.values["result"] in ("RE", "DE"):
                zones += self._data.neighbours[target]
        for zone in dict.fromkeys(zones):
            if self._data.source(f"zone {zone} terrain") == "reconstructed":
                value, place = self._data.zones[zone].terrain, self._data.place(zone)
                near = [other for other in TERRAINS if abs(other - value) == 1]
                others = [self._adding(f"terrain {other} in {place}", f"terrain {zone} {other}") for other in near]
                yield Assumption(f"The terrain of {place} is {value}", "reconstructed", others)

    def _perimeter(self) -> Iterator[Assumption]:
        inside = self._data.perimeter
        if self._data.source("perimeter") != "reconstructed":
            return
        attacked = (zone for zone, combat in self._targets() if self._s.unit(combat.inputs[0].pieces[0]).seat == NO)
        for zone in dict.fromkeys(attacked):
            if zone != terms.PUSAN and inside.intersection([zone, *self._data.neighbours[zone]]):
                ours, other = ("inside", "outside")[:: 1 if zone in inside else -1]
                place, zones = self._data.place(zone), sorted(inside ^ {zone}, key=int)
                line = f"the zones {', '.join(zones)} in your own perimeter.csv"
                moved = self._changing(f"{place} {other} the perimeter", line, perimeter=zones)
                yield Assumption(f"{place} is {ours} the Pusan perimeter", "reconstructed", [moved])

    def _cells(self) -> Iterator[Assumption]:
        """A cell of the combat table may well hold the result of one within two columns of it."""
        crt = self._data.crt
        for die, column in dict.fromkeys((one.values["die"], one.values["column"]) for one in self._combats):
            if f"crt die {die} column {column}" not in self._cited:
                continue
            row, others = crt[die - 1], []
            for result in dict.fromkeys(row[max(column - 2, 0) : column + 3]):
                if result != row[column]:
                    table = [*crt[: die - 1], [*row[:column], result, *row[column + 1 :]], *crt[die:]]
                    line = f"roll {die} gave {result} on column {column}"
                    others.append(self._changing(f"{result} in that cell", line, crt=table))
            yield Assumption(f"A roll of {die} on column {column} gives {row[column]}", "reconstructed", others)

    def _the_rest(self) -> Iterator[Assumption]:
        """What is only listed, since there is no telling how the printed game differs."""
        of_map = [name for name in self._cited if name.startswith(("border", "road", "zone")) and "terrain" not in name]
        if of_map:
            values = counted(len(of_map), "value")
            yield Assumption(f"The map's borders, roads, coasts and regions are ours ({values} used)", "reconstructed")
        for name in self._cited:
            if name.startswith(("event", "incomplete")):
                yield Assumption(f"The value '{name}' is ours", "reconstructed")
