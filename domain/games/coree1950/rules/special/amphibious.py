"""9.5: landings."""

from collections.abc import Iterator, Sequence

from domain.errors import Refusal
from domain.games.coree1950.facts.combat import Attacked
from domain.games.coree1950.facts.movement import Landed, LandingFailed, StoodOffshore
from domain.games.coree1950.grounds import Grounds
from domain.games.coree1950.orders import Order
from domain.games.coree1950.rules.administrative.initiative import shift_initiative
from domain.games.coree1950.rules.combat.attack import defence_of
from domain.games.coree1950.rules.combat.odds import base_column, defence_strength
from domain.games.coree1950.rules.combat.shifts import offshore_of
from domain.games.coree1950.rules.movement.stacking import stacking_objections
from domain.games.coree1950.rules.movement.zoc import OPEN, exposure
from domain.games.coree1950.rules.occupation import occupy
from domain.games.coree1950.rules.special.embarkation import OFFENSIVE_LANDINGS, operation_objections
from domain.games.coree1950.situation import Objections, Situation, allowed
from domain.games.coree1950.terms import AFLOAT, HQ_X, NO, SU
from domain.rulings import Ruling
from domain.waiting import Choice


def _aboard(s: Situation) -> list[str]:
    return [piece for piece in s.pieces_at(AFLOAT, SU) if piece not in s.state.turn.offshore]


def _can_assault(s: Situation, unit: str, zone: str) -> bool:
    defence = defence_strength(s, defence_of(s, zone)[0], landing=True)
    return not s.unit(unit).is_hq and base_column(s.strength(unit), defence) is not None


def _objections(s: Situation, zone: str, pieces: Sequence[str]) -> Objections:
    offensive, phase = s.controls(NO, zone), s.state.phase
    if not s.data.zones[zone].landing:
        yield Refusal("9.5", f"No landing can be made in {s.place(zone)}.", "It needs a coast, and not the north-west.")
    yield from operation_objections(s, "offensive" if offensive else "defensive")
    others = sorted(set(phase.landing_zones) - {zone})
    if len(others) > 1 or (others and zone not in s.data.neighbours[others[0]]):
        yield Refusal("9.5", f"This landing is already in {s.places(others)}.", "It may use two zones, if they touch.")
    if not offensive:
        yield from stacking_objections(s, zone, pieces)
        yield from _hq_objections(s, zone, pieces)
    elif not phase.amphibious and s.state.offensive_landings >= OFFENSIVE_LANDINGS:
        yield Refusal("9.5", f"SU has already made its {OFFENSIVE_LANDINGS} offensive landings.")


def _hq_objections(s: Situation, zone: str, pieces: Sequence[str]) -> Objections:
    hqs = [piece for piece in pieces if s.unit(piece).is_hq]
    if hqs and exposure(s, hqs[0], zone) == OPEN and not any(map(s.is_division, pieces)):
        yield Refusal("7.5", f"{hqs[0]} may not land in the enemy ZoC in {s.place(zone)}.", "Land a division with it.")
    if len(hqs) == len(pieces) and s.hqs_in(zone, NO):
        yield Refusal("7", f"{s.place(zone)} holds an enemy HQ.", reading="lone-hq")


def _has_spearhead(s: Situation, zone: str, pieces: Sequence[str]) -> bool:
    return s.controls(SU, zone) or any(_can_assault(s, unit, zone) for unit in (*offshore_of(s, zone), *pieces))


def land(s: Situation, order: Order) -> None:
    (zone,), pieces = order.zones, sorted(order.units)
    if s.seat != SU or zone not in s.data.zones:
        raise Refusal("9.5", "Only SU lands, and only in a numbered zone.")
    if strays := [piece for piece in pieces if piece not in _aboard(s)]:
        raise Refusal("9.5", f"{strays[0]} is not waiting in the amphibious box.")
    s.enforce(_objections(s, zone, pieces))
    if not _has_spearhead(s, zone, pieces):
        reason = f"None of these could attack {s.place(zone)} alone at 1 to 2 or better."
        raise Refusal("9.5", reason, "Place a stronger combat unit there first.", reading="landing-combat")
    grounds = Grounds(s)
    grounds.cite(f"zone {zone} landing")
    if s.controls(SU, zone):
        grounds.reading("sea-moves")
        _come_ashore(s, pieces, zone, False, grounds.ruling("9.5", "landing"))
    else:
        operation = s.state.offensive_landings + (s.state.phase.amphibious != "offensive")
        s.record(StoodOffshore(pieces, zone, operation), grounds.ruling("9.5", "landing prepared"))


def land_choices(s: Situation) -> Iterator[Choice]:
    aboard = _aboard(s) if s.seat == SU else []
    parties = [(piece,) for piece in aboard] + ([tuple(aboard)] if len(aboard) > 1 else [])
    for party in parties:
        for zone in s.data.zones:
            if s.data.zones[zone].landing and allowed(_objections(s, zone, party)) and _has_spearhead(s, zone, party):
                label = f"Land {', '.join(party)} {'in' if s.controls(SU, zone) else 'against'} {s.place(zone)}"
                yield Choice(f"land {zone} {' '.join(party)}", label, party, AFLOAT, zone, risky=s.controls(SU, zone))


def assault(s: Situation, order: Order) -> None:
    (zone,), (unit,) = order.zones, order.units
    if s.state.turn.offshore.get(unit) != zone or s.unit(unit).is_hq:
        raise Refusal("9.5", f"{unit} is not a combat unit standing off {s.place(zone)}.")
    if s.controls(SU, zone):
        go_ashore(s, zone)
        return
    if unit not in _spearheads(s, zone):
        raise Refusal("8.1", f"{unit} alone would attack at less than 1 to 2.", reading="lowest-ratio")
    defenders, defender_lead = defence_of(s, zone)
    attacked = Attacked(
        kind="landing",
        seat=SU,
        origin=AFLOAT,
        target=zone,
        attackers=[unit],
        defenders=defenders,
        lead=unit,
        defender_lead=defender_lead,
    )
    s.record(attacked, Ruling("9.5", "attack"))


def _spearheads(s: Situation, zone: str) -> list[str]:
    """If the defence has grown since the ships were placed, the assault still has to be made."""
    units = [unit for unit in offshore_of(s, zone) if not s.unit(unit).is_hq]
    return [unit for unit in units if _can_assault(s, unit, zone)] or units


def assault_choices(s: Situation) -> Iterator[Choice]:
    for zone in sorted(set(s.state.turn.offshore.values())):
        for unit in _spearheads(s, zone):
            yield Choice(
                f"assault {zone} {unit}", f"Assault {s.place(zone)} with {unit}", (unit,), AFLOAT, zone, risky=True
            )


def unfought_objections(s: Situation) -> Objections:
    if choice := next(assault_choices(s), None):
        yield Refusal("9.5", "A landing is still to be fought.", f"Order '{choice.order}', for instance.")


def go_ashore(s: Situation, zone: str) -> None:
    pieces = offshore_of(s, zone)
    first_for_hq_x = HQ_X in pieces and not s.state.hq_x_landed
    _come_ashore(s, pieces, zone, True, Grounds(s, "landing-combat").ruling("9.5", "landing"))
    if first_for_hq_x:
        shift_initiative(s, -1, f"{HQ_X} landed", [HQ_X], [zone])


def _come_ashore(s: Situation, pieces: Sequence[str], zone: str, offensive: bool, ruling: Ruling) -> None:
    s.record(Landed(pieces, zone, offensive, [piece for piece in pieces if not s.unit(piece).is_hq]), ruling)
    for piece in pieces:
        occupy(s, piece, [zone])


def turn_back(s: Situation, zone: str, result: str) -> None:
    grounds = Grounds(s, "landing-combat")
    scores = result != "EC" or grounds.reading("landing-ec") == "fails"
    s.record(LandingFailed(offshore_of(s, zone), zone, scores), grounds.ruling("9.5", "failed landing"))
