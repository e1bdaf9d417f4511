"""A typed ``[position]``, which replaces a scenario's set-up."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from domain.errors import Refusal, Unreadable, did_you_mean
from domain.game import PositionError
from domain.games.coree1950 import terms
from domain.games.coree1950.data import Data
from domain.games.coree1950.facts.turn import SetUp
from domain.games.coree1950.orders import Vocabulary
from domain.games.coree1950.position.figures import Figures, looks_like_figures, read_figures
from domain.games.coree1950.rules.movement.constraints import GARRISONS, garrison
from domain.games.coree1950.rules.movement.stacking import stacking_objections
from domain.games.coree1950.rules.reinforcement.points import group_of
from domain.games.coree1950.rules.special.embarkation import BERTHS
from domain.games.coree1950.rules.special.intervention import WAVE_HQS
from domain.games.coree1950.scenarios import SET_ASIDE, control_by_region
from domain.games.coree1950.situation import Situation
from domain.games.coree1950.state import State
from domain.games.coree1950.terms import AFLOAT, ELIMINATED, NO, NORTH_ZONE, POOL, SEATS, SU, turns_since
from domain.spelling import spelt_as

USAGE = {
    "turn": "turn O1",
    "phase": "phase SU tactical",
    "initiative": "initiative 3",
    "air": "air S2",
    "event": "event 7",
    "winter": "winter",
    "op": "op SU 2",
    "vp": "vp NO 6",
    "control": "control SU 54 55",
    "intervention": "intervention O3",
    "landings": "landings 1",
    "terrain": "terrain 86 2",
    "supplied": "supplied NO",
}
TERRAINS = range(1, 4)  # 1
BOXES = {AFLOAT: AFLOAT, POOL: POOL, ELIMINATED: ELIMINATED, "north zone": NORTH_ZONE, "zone nord": NORTH_ZONE}
FACES = {"reduced": terms.REDUCED, "cadre": terms.CADRE}


def read_position(data: Data, vocabulary: Vocabulary, lines: Sequence[str]) -> SetUp:
    reader = PositionReader(data, vocabulary)
    for index, line in _in_reading_order(lines):
        try:
            reader.read(line)
        except Refusal as refusal:
            raise PositionError(index, str(refusal), refusal.rule) from None
    for needed in ("turn", "phase"):
        if needed not in reader.settings:
            raise PositionError(None, f"The position has no '{needed}' line. Add one such as '{USAGE[needed]}'.")
    return reader.set_up()


def readable_part(data: Data, lines: Sequence[str]) -> "PositionReader":
    """A reader that has taken every line that it can, so that a stored game opens whatever today's rules refuse."""
    reader = PositionReader(data, Vocabulary(data))
    for _, line in _in_reading_order(lines):
        with suppress(Refusal):
            reader.read(line)
    return reader


def _in_reading_order(lines: Sequence[str]) -> list[tuple[int, str]]:
    """Settings first, wherever they stand: what a stack may hold depends on the phase."""
    return sorted(enumerate(lines), key=lambda numbered: ":" in numbered[1])


def _one_of(options: Iterable[object]) -> Callable[[str], Any]:
    known = {str(option): option for option in options}

    def read(word: str) -> Any:
        name = spelt_as(word, known)
        if name is None:
            names = list(known)
            accepted = f"{names[0]} to {names[-1]}" if names[0].isdigit() else ", ".join(names)
            raise Unreadable(f"'{word}' is not accepted here.", f"Accepted: {accepted}.")
        return known[name]

    return read


_seat = _one_of(SEATS)
ARGUMENTS: dict[str, Sequence[Callable[[str], Any]]] = {
    "turn": [_one_of(terms.TURNS)],
    "phase": [_seat, _one_of(terms.PLAYER_PHASES)],
    "initiative": [_one_of(range(1, 5))],
    "air": [_one_of(terms.AIR_LEVELS)],
    "event": [_one_of(range(2, 13))],
    "winter": [],
    "op": [_seat, _one_of(range(10))],
    "vp": [_seat, _one_of(range(200))],
    "intervention": [_one_of(["ready", *terms.TURNS[1:]])],
    "landings": [_one_of(range(3))],
    "supplied": [_seat],
}


class PositionReader:
    """Takes one line at a time. Raises ``Refusal``."""

    def __init__(self, data: Data, vocabulary: Vocabulary) -> None:
        self.data, self.vocabulary = data, vocabulary
        self.settings: dict[str, list[Any]] = {}
        self.named_in_control: set[str] = set()
        self.figures: dict[str, Figures] = {}
        self.terrain: dict[str, int] = {}
        self.state = State(control=control_by_region(data))

    def read(self, line: str) -> None:
        place, colon, pieces = line.partition(":")
        keyword, *words = line.split() or [""]
        if colon:
            self._stack(BOXES.get(place.strip().casefold()) or self._zone(place.strip()), pieces)
        elif keyword.casefold() == "control" and len(words) > 1:
            zones = [self._zone(word) for word in " ".join(words[1:]).replace(",", " ").split()]
            self.named_in_control.update(zones)
            self.state.control.update({zone: _seat(words[0]) for zone in zones if zone != NORTH_ZONE})
        elif keyword.casefold() == "terrain" and len(words) > 1:
            self._terrain(self._zone(" ".join(words[:-1])), _one_of(TERRAINS)(words[-1]))
        else:
            self._setting(keyword.casefold(), words)

    def _terrain(self, zone: str, value: int) -> None:
        if zone == NORTH_ZONE:
            raise Refusal("1.6", "The North Zone is a box, and has no terrain.")
        if zone in self.terrain:
            raise Unreadable(f"The terrain of {self.data.place(zone)} is given twice.", "Keep one of the lines.")
        self.terrain[zone] = value

    def _setting(self, keyword: str, words: list[str]) -> None:
        if keyword not in USAGE:
            hint = did_you_mean(keyword, USAGE) or f"A line is 'ZONE: UNIT, …' or begins with {', '.join(USAGE)}."
            raise Unreadable(f"'{keyword}' begins no line of a position.", hint)
        if keyword not in ARGUMENTS or len(words) != len(ARGUMENTS[keyword]):
            raise Unreadable(f"That is not how a '{keyword}' line is written.", f"Write it like '{USAGE[keyword]}'.")
        values = [read(word) for read, word in zip(ARGUMENTS[keyword], words, strict=True)]
        name = f"{keyword} {values.pop(0)}" if keyword in ("op", "vp", "supplied") else keyword
        if name in self.settings:
            raise Unreadable(f"'{name}' is given twice.", "Keep one of the lines.")
        self.settings[name] = values
        if self.settings.get("turn") == ["T0"] and self.settings.get("phase", [NO, "combat"]) != [NO, "combat"]:
            raise Refusal("10.1.3", "Turn T0 has only NO's combat phase.", "Write 'phase NO combat'.")
        began, turn = self._value("intervention", "ready"), self._value("turn", terms.TURNS[-1])
        if began != "ready" and turns_since(began, turn) < 0:
            raise Refusal("9.4", f"The intervention cannot have begun in {began}, after this turn.")

    def _value(self, name: str, default: Any) -> Any:
        return self.settings.get(name, [default])[0]

    def _zone(self, word: str) -> str:
        if zone := self.vocabulary.zone(word):
            return zone
        raise Unreadable(f"There is no zone '{word}'.", "Use 1 to 96, a town, north-zone, afloat, pool or eliminated.")

    def _stack(self, place: str, pieces: str) -> None:
        piece, figures = None, {}
        for word in pieces.replace(",", " ").replace(";", " ").split():
            if piece and word.casefold() in (*FACES, "fatigued"):
                self._mark(piece, word.casefold())
            elif piece and looks_like_figures(word):
                if piece in figures:
                    raise Unreadable(f"{piece} has its values twice.", "Write both sides like 14-4/7-3.")
                figures[piece] = word
            else:
                piece = self._put(word, place)
        for piece, word in figures.items():  # Only now is it known which side of each is up.
            self.figures[piece] = read_figures(piece, self.data.units[piece], self.state.face(piece), word)
        present = [piece for piece, at in self.state.at.items() if at == place]
        arriving = place == terms.PUSAN and self.settings.get("phase") in ([SU, "reinforcement"], [SU, "tactical"])
        if place in self.data.zones and present and not arriving:
            self._situation().enforce(stacking_objections(self._situation(), place, present))
        if place == AFLOAT and len(present) > BERTHS:
            raise Refusal("9.5", f"The amphibious box holds {BERTHS} pieces.")

    def _put(self, word: str, place: str) -> str:
        piece = self.vocabulary.unit(word)
        if piece is None:
            hint = did_you_mean(word, [*self.data.units, *FACES, "fatigued"]) or "Units are written like US-7."
            raise Unreadable(f"There is no unit '{word}'.", hint)
        unit, at = self.data.units[piece], self.state.at
        if piece in at:
            raise Unreadable(f"{piece} is already in {self.data.place(at[piece])}.", "Name each unit once.")
        if (place, unit.seat) in ((NORTH_ZONE, SU), (AFLOAT, NO)) or (unit.is_intrinsic and place in (AFLOAT, POOL)):
            raise Refusal("1.6" if place == NORTH_ZONE else "9.5", f"{piece} cannot be in {self.data.place(place)}.")
        if place in self.data.zones:
            if any(at[other] == place and self.data.units[other].seat != unit.seat for other in at):
                raise Refusal("7", f"{self.data.place(place)} cannot hold pieces of both sides.")
            if not unit.is_hq or place not in self.named_in_control:
                self.state.control[place] = unit.seat
        at[piece] = place
        return piece

    def _mark(self, piece: str, mark: str) -> None:
        unit, place = self.data.units[piece], self.state.at[piece]
        if mark == "fatigued" and len(unit.faces) > 1 and place in self.data.zones:
            self.state.fatigued.append(piece)
        elif mark in FACES and FACES[mark] < len(unit.faces) and place != ELIMINATED:
            self.state.losses[piece] = FACES[mark]
        else:
            raise Refusal("2.1", f"{piece} cannot be marked '{mark}' in {self.data.place(place)}.")

    def _situation(self) -> Situation:
        return Situation(self.data, {}, None, self.state)

    def set_up(self) -> SetUp:
        state, units, turn = self.state, self.data.units, self._value("turn", "")
        seat, phase = self.settings["phase"]
        in_play = [piece for piece, at in state.at.items() if at != POOL]
        pool = sorted(state.at.keys() - in_play)
        allies = (piece for piece in in_play if units[piece].nation in ("US", "UN") and not units[piece].is_hq)
        set_up = SetUp(
            turn=turn,
            phase=phase,
            seat=seat,
            at=state.at,
            control=state.control,
            losses=dict.fromkeys(sorted(self.data.incomplete.intersection(pool)), terms.REDUCED) | state.losses,
            fatigued=sorted(set(state.fatigued)),
            groups={piece: "aside" if piece in SET_ASIDE else group_of(self.data, piece) for piece in pool},
            initiative=self._value("initiative", 3),
            air=self._value("air", "S1"),
            event=self._value("event", None),
            winter="winter" in self.settings or turns_since("N1", turn) > 0,
            op={seat: self._value(f"op {seat}", 0) for seat in SEATS},
            vp={seat: self._value(f"vp {seat}", 0) for seat in SEATS},
            north_entered=any(self.data.region(state.at[piece]) == "north" for piece in allies),
            us_hq_entered=any(
                units[piece].nation == "US" and units[piece].is_hq for piece in in_play if state.at[piece] != AFLOAT
            ),
            offensive_landings=self._value("landings", 0),
            fragments=[seat for seat in SEATS if len(garrison(self._situation(), seat)) < GARRISONS[seat][2]],
        )
        return self._with_china(set_up, any(units[piece].nation == "CH" for piece in in_play))

    def _with_china(self, set_up: SetUp, chinese_in_play: bool) -> SetUp:
        began = self._value("intervention", None)
        if began == "ready":
            return replace(set_up, china="ready")
        if began is None:
            return replace(set_up, china="entered", waves=len(WAVE_HQS)) if chinese_in_play else set_up
        wave_to_come = (set_up.seat, set_up.phase) == (NO, "reinforcement")
        waves = min(turns_since(began, set_up.turn) + (not wave_to_come), len(WAVE_HQS))
        return replace(set_up, china="entered", china_turn=began, waves=waves)
