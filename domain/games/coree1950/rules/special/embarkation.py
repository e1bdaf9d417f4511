"""9.5: going to sea, and Operation Chromite."""

from collections.abc import Iterator, Sequence

from domain.errors import Refusal
from domain.games.coree1950.facts.forces import ChromiteChosen
from domain.games.coree1950.facts.movement import Embarked
from domain.games.coree1950.grounds import Grounds
from domain.games.coree1950.orders import Order
from domain.games.coree1950.rules.movement.constraints import garrison_objections, immobile_objections
from domain.games.coree1950.situation import Objections, Situation, allowed
from domain.games.coree1950.terms import AFLOAT, HQ_X, POOL, SU, US_MARINES, month_of, turns_since
from domain.waiting import Choice

BERTHS = 6
OFFENSIVE_LANDINGS = 2
CHROMITE_FORCE = (HQ_X, US_MARINES, "US-7")
OPERATIONS = {"embark": "embarked", "offensive": "begun an offensive landing", "defensive": "made a defensive landing"}


def operation_objections(s: Situation, operation: str) -> Objections:
    if s.seat != SU:
        yield Refusal("9.5", "Only SU moves by sea.")
    begun = s.state.phase.amphibious
    if begun and begun != operation:
        yield Refusal("9.5", f"SU has already {OPERATIONS[begun]} this turn.", "A turn allows one kind of sea move.")


def _chromite_objections(s: Situation) -> Objections:
    turn = s.state.turn.name
    if s.seat != SU or s.state.chromite_used or s.state.offensive_landings >= OFFENSIVE_LANDINGS:
        reason = "Operation Chromite is SU's, once in a game, while it has an offensive landing left."
        yield Refusal("9.5", reason, reading="chromite-terms")
    if turns_since("S1", turn) < 0:
        yield Refusal("9.5", "Operation Chromite cannot be chosen before turn S1.")
    elif s.readings["chromite-window"] == "september" and month_of(turn) != "September":
        yield Refusal("6.1", "Operation Chromite can be chosen only in September.", reading="chromite-window")
    if s.state.phase.spent:
        yield Refusal("9.5", "Operation Chromite costs all of this turn's points, and one is already spent.")


def chromite_choices(s: Situation) -> Iterator[Choice]:
    if allowed(_chromite_objections(s)):
        yield Choice("chromite", "Operation Chromite, for all of this turn's points", CHROMITE_FORCE)


def chromite(s: Situation, order: Order) -> None:
    s.enforce(_chromite_objections(s))
    s.record(ChromiteChosen(), Grounds(s, "chromite-window", "chromite-terms").ruling("9.5", "chromite"))


def _by_chromite(s: Situation, piece: str) -> bool:
    at = s.state.at.get(piece)
    if not s.state.turn.chromite or piece not in CHROMITE_FORCE:
        return False
    if at in s.data.zones:
        return s.data.zones[at].coast or s.readings["chromite-inland"] == "any-zone"
    return at == POOL


def _objections(s: Situation, pieces: Sequence[str]) -> Objections:
    yield from operation_objections(s, "embark")
    for piece in pieces:
        zone = s.state.at[piece]
        yield from immobile_objections(s, piece)
        if piece in s.state.phase.moved:
            yield Refusal("7.3", f"{piece} has already moved in this phase.", "Embarking is a unit's tactical move.")
        if not _by_chromite(s, piece) and not (zone in s.data.zones and s.data.zones[zone].coast):
            yield Refusal("9.5", f"{piece} is in {s.place(zone)}, which has no coast.")
    if len(s.pieces_at(AFLOAT, SU)) + len(pieces) > BERTHS:
        yield Refusal("9.5", f"The amphibious box holds {BERTHS} pieces, HQs included.")
    yield from garrison_objections(s, pieces, AFLOAT)


def embark(s: Situation, order: Order) -> None:
    origins = {p: s.state.at[p] if _by_chromite(s, p) else s.locate(p, "9.5") for p in order.units}
    s.enforce(_objections(s, order.units))
    summoned = [piece for piece in order.units if _by_chromite(s, piece)]
    grounds = Grounds(s, "chromite-terms", "chromite-inland") if summoned else Grounds(s)
    grounds.cite(*(f"zone {zone} coast" for piece, zone in origins.items() if piece not in summoned))
    s.record(Embarked(origins, list(filter(s.state.face, summoned))), grounds.ruling("9.5", "embarkation"))


def embark_choices(s: Situation) -> Iterator[Choice]:
    if not allowed(operation_objections(s, "embark")):
        return
    ashore = [*(unit for units in s.stacks(SU).values() for unit in units), *s.hqs(SU)]
    for piece in sorted({*ashore, *(piece for piece in CHROMITE_FORCE if _by_chromite(s, piece))}):
        if allowed(_objections(s, [piece])):
            yield Choice(f"embark {piece}", f"Embark {piece}", (piece,), s.state.at[piece], AFLOAT)
