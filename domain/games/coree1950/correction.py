"""A correction by consent, written as the lines of a position with ``;`` between them."""

from domain.errors import Refusal, Unreadable
from domain.games.coree1950.facts.turn import Corrected
from domain.games.coree1950.orders import Vocabulary
from domain.games.coree1950.position.reader import BOXES, FACES, PositionReader
from domain.games.coree1950.rules.movement.stacking import stacking_objections
from domain.games.coree1950.rules.occupation import occupy
from domain.games.coree1950.rules.reinforcement.points import group_of
from domain.games.coree1950.rules.special.embarkation import BERTHS
from domain.games.coree1950.scenarios import SET_ASIDE
from domain.games.coree1950.situation import Situation
from domain.games.coree1950.terms import AFLOAT, AIR_LEVELS, POOL, SEATS, SU, enemy_of
from domain.rulings import Ruling
from domain.waiting import Parameter, Prompt

TRACKS = ("initiative", *(f"{track} {seat}" for track in ("op", "vp") for seat in SEATS))


def correction_forms(s: Situation) -> list[Prompt]:
    """A form for each kind of line. A piece that is given no marks is at full strength, and not fatigued."""
    piece = Parameter("piece", "The piece", "choice", choices=tuple(sorted(s.state.at)))
    zone = Parameter("zone", "The zone", "choice", choices=tuple(s.data.zones))
    places = (*zone.choices, *dict.fromkeys(BOXES.values()))
    place = Parameter("place", "Where it should be", "choice", choices=places)
    states = (*FACES, "fatigued", *(f"{face} fatigued" for face in FACES))
    marks = Parameter("marks", "Its state", "choice", choices=states)
    seat = Parameter("seat", "The side", "choice", choices=tuple(SEATS))

    def value(least: int, most: int) -> Parameter:
        return Parameter("value", "What it should be", "number", least, most)

    return [
        Prompt("{place}: {piece}", "A piece, at full strength and fresh", (piece, place)),
        Prompt("{place}: {piece} {marks}", "A piece, with losses or fatigue", (piece, place, marks)),
        Prompt("control {seat} {zone}", "Who controls a zone", (zone, seat)),
        Prompt("vp {seat} {value}", "Victory points", (seat, value(0, 199))),
        Prompt("op {seat} {value}", "Operation points", (seat, value(0, 9))),
        Prompt("initiative {value}", "The initiative", (value(1, 4),)),
        Prompt(
            "air {level}", "Air superiority", (Parameter("level", "The level", "choice", choices=tuple(AIR_LEVELS)),)
        ),
    ]


def correct(s: Situation, vocabulary: Vocabulary, text: str) -> None:
    """Each piece named goes where it is named, with exactly the marks given. All else stays as it is."""
    reader = PositionReader(s.data, vocabulary)
    for line in filter(str.strip, text.split(";")):
        reader.read(line.strip())
    fixed = [f"'{name}'" for name in sorted(reader.settings.keys() - {*TRACKS, "air"})]
    if fixed := fixed + ["A counter's values"] * bool(reader.figures) + ["Terrain"] * bool(reader.terrain):
        raise Unreadable(f"{fixed[0]} cannot be corrected.", "Correct pieces, control, initiative, air, op or vp.")
    named = reader.state
    if not (named.at or reader.settings or reader.named_in_control):
        raise Unreadable("The correction is empty.", "Write it like 'correct 58: US-7 reduced; op SU 1'.")
    for piece in named.at:
        if piece not in s.state.at or piece in s.state.turn.offshore:
            raise Refusal("dispute", f"{piece} takes no part in this game, or is in the middle of a landing.")
    pooled = [piece for piece, at in named.at.items() if at == POOL]
    corrected = Corrected(
        at=named.at,
        losses=named.losses,
        fatigued=sorted(set(named.fatigued)),
        groups={piece: "aside" if piece in SET_ASIDE else group_of(s.data, piece) for piece in pooled},
        control={
            zone: named.control[zone]
            for zone in sorted(reader.named_in_control & s.data.zones.keys() - set(named.at.values()))
        },
        tracks={track: reader.settings[track][0] for track in TRACKS if track in reader.settings},
        air=reader.settings.get("air", [None])[0],
    )
    s.record(corrected, Ruling("dispute", "correction"))
    _check(s, corrected)
    for piece, place in named.at.items():
        if place in s.data.neighbours:
            occupy(s, piece, [place])


def _check(s: Situation, corrected: Corrected) -> None:
    for piece, place in corrected.at.items():
        seat = s.unit(piece).seat
        if place in s.data.zones:
            if s.pieces_at(place, enemy_of(seat)):
                raise Refusal("7", f"{s.place(place)} would hold pieces of both sides.")
            s.enforce(stacking_objections(s, place, [piece]))
    for zone, seat in corrected.control.items():
        if zone in s.stacks(enemy_of(seat)):
            raise Refusal("1", f"{s.place(zone)} holds {enemy_of(seat)}'s units, so {seat} cannot control it.")
    if len(s.pieces_at(AFLOAT, SU)) > BERTHS:
        raise Refusal("9.5", f"The amphibious box holds {BERTHS} pieces.")
