"""Where the bot moves its pieces, by land, air and sea."""

from collections.abc import Sequence

from domain.games.coree1950.rules.movement.zoc import OPEN, exposure
from domain.games.coree1950.rules.special.embarkation import CHROMITE_FORCE
from domain.games.coree1950.terms import AFLOAT, SK_MARINES, SU
from domain.waiting import Choice
from workers.bots.coree1950.outlook import WORTH, Outlook, column_for

WORTH_MOVING = 0.25


def worth_there(outlook: Outlook, piece: str, zone: str | None) -> float:
    assert zone
    return outlook.hq_value(piece, zone) if outlook.s.unit(piece).is_hq else outlook.value(piece, zone)


def move_gains(outlook: Outlook, moves: Sequence[Choice]) -> dict[str, float]:
    """HQs go last, so that they follow the army to where it has ended up."""
    s = outlook.s
    units = _gains(outlook, [move for move in moves if not s.unit(move.pieces[0]).is_hq])
    if max(units.values(), default=0) > 0:
        return units
    return units | _gains(outlook, [move for move in moves if s.unit(move.pieces[0]).is_hq])


def _gains(outlook: Outlook, moves: Sequence[Choice]) -> dict[str, float]:
    s = outlook.s
    staying = {piece: worth_there(outlook, piece, s.state.at[piece]) for piece in {move.pieces[0] for move in moves}}
    return {
        move.order: worth_there(outlook, move.pieces[0], move.target)
        - staying[move.pieces[0]]
        - _wear(outlook, move)
        - WORTH_MOVING
        for move in moves
    }


def _wear(outlook: Outlook, move: Choice) -> float:
    """The fatigue that a move brings on, or keeps from being shed."""
    s, unit, first = outlook.s, move.pieces[0], move.order.split()[2]
    origin, tired = s.state.at[unit], s.is_fatigued(unit)
    wear = 0.7 if tired and s.state.phase.name == "operational" else 0
    if origin in outlook.zoc and first in outlook.zoc and not s.unit(unit).is_hq:
        fatigues = sum(exposure(s, unit, zone) == OPEN for zone in (origin, first))
        wear += 0.7 * fatigues + max(fatigues + tired - 1, 0) * (6 - s.quality(unit)) * 0.6
    return wear


def drop_gain(outlook: Outlook, drop: Choice) -> float:
    """The regiment waits for an objective that lies open, or for the pursuit."""
    assert drop.target
    if drop.target in WORTH and not outlook.s.controls(SU, drop.target):
        return 5 + outlook.value(drop.pieces[0], drop.target) / 10
    return 0.01 * (20 + outlook.value(drop.pieces[0], drop.target)) if outlook.s.state.winter else -1


def embark_gain(outlook: Outlook, embark: Choice) -> float:
    """The bot goes to sea only for Operation Chromite, and takes along what helps a landing."""
    s, piece = outlook.s, embark.pieces[0]
    if not s.state.turn.chromite:
        return -50
    if piece in CHROMITE_FORCE:
        return 20
    spare = (piece == SK_MARINES or s.unit(piece).armour) and embark.origin not in outlook.zoc
    return 10 if spare and len(s.pieces_at(AFLOAT, SU)) < 5 else -1


def land_gain(outlook: Outlook, landing: Choice) -> float:
    """The whole force goes in together, on a weak beach near what the army is after."""
    s, zone = outlook.s, landing.target
    assert zone
    if len(landing.pieces) < len(s.pieces_at(AFLOAT, SU)):
        return -1
    nearness = min(outlook.atlas.march[zone][goal] for goal in outlook.goals)
    if s.controls(SU, zone):
        return 14 - nearness
    spearhead = max(outlook.power([piece]) for piece in landing.pieces)
    column = min(column_for(spearhead, outlook.enemy.get(zone, 2)), 10) - 2 * s.data.zones[zone].terrain
    return 10 + column - nearness
