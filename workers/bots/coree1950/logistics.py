"""What the bot buys with its reinforcement points."""

from domain.games.coree1950.terms import PUSAN, SEOUL, SU, TAEGU, month_of
from domain.waiting import Choice
from workers.bots.coree1950.manoeuvre import worth_there
from workers.bots.coree1950.outlook import Outlook

HQ_WORTH = 9


def _worth(outlook: Outlook, piece: str, face: int) -> float:
    unit = outlook.s.unit(piece)
    return HQ_WORTH if unit.is_hq else unit.faces[face][0] + 2 * (unit.size == "division")


def call_gain(outlook: Outlook, call: Choice) -> float:
    s, nation = outlook.s, call.order.split()[1]
    group = (s.group("FEC") if nation == "US" else []) or s.group(nation)
    return sum(_worth(outlook, piece, s.state.face(piece)) for piece in group) / len(group)


def refit_gain(outlook: Outlook, refit: Choice) -> float:
    return 1.3 * (_worth(outlook, refit.pieces[0], 0) - _worth(outlook, refit.pieces[0], 1))


def rebuild_gain(outlook: Outlook, rebuild: Choice) -> float:
    nearness = place_gain(outlook, rebuild) / 100 if rebuild.target else 0
    return _worth(outlook, rebuild.pieces[0], -1) + nearness


def place_gain(outlook: Outlook, place: Choice) -> float:
    return worth_there(outlook, place.pieces[0], place.target)


def chromite_gain(outlook: Outlook, chromite: Choice) -> float:
    """A landing is for getting behind an enemy who is deep in the South, once the perimeter can spare the men."""
    s = outlook.s
    ripe = (
        not s.controls(SU, SEOUL) and s.controls(SU, PUSAN) and month_of(s.state.turn.name) in ("September", "October")
    )
    deep = sum(power for zone, power in outlook.enemy.items() if outlook.atlas.steps[TAEGU][zone] <= 4)
    return 50 if ripe and deep > 20 else -1


def reorganise_gain(outlook: Outlook, reorganise: Choice) -> float:
    """Two weak divisions hold more line than one whole one, so only a Chinese cadre is spent."""
    if not reorganise.pieces:
        return 0
    return 1 if outlook.s.unit(reorganise.pieces[0]).nation == "CH" else -1
