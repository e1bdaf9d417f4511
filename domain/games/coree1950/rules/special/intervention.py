"""9.4: the Chinese intervention and its three waves."""

from collections.abc import Iterator
from functools import partial

from domain.errors import Refusal
from domain.games.coree1950.facts.forces import ChinaEntered, WaveBegan, WaveDrew
from domain.games.coree1950.grounds import Grounds
from domain.games.coree1950.orders import Order
from domain.games.coree1950.rules.reinforcement.arrivals import arrive, can_return
from domain.games.coree1950.situation import Situation
from domain.games.coree1950.steps import Due, Throw
from domain.games.coree1950.terms import ELIMINATED, NO, NORTH_ZONE, POOL, turns_since
from domain.rulings import Ruling
from domain.waiting import Choice, Draw

WAVE_HQS = {1: "CH-HQ-XIII", 2: "NK-HQ-III", 3: "CH-HQ-IX"}
CORPS, NK_UNIT, NK_DIVISION, NK_HQ = "a Chinese corps", "an NK unit", "an NK division", "an NK HQ"
NK_DIVISIONS_WANTED, NK_HQS_WANTED = 7, 3


def intervention_choices(s: Situation) -> Iterator[Choice]:
    if s.seat == NO and s.state.china == "ready":
        yield Choice("intervene", "Bring the Chinese into the war")


def intervene(s: Situation, order: Order) -> None:
    if s.seat != NO or s.state.china != "ready":
        entered = s.state.china == "entered"
        reason = "China intervenes only once." if entered else "Only NO may intervene, once its roll has succeeded."
        raise Refusal("5.1.1" if entered else "9.4", reason)
    s.record(ChinaEntered(s.state.turn.name), Grounds(s, "intervention-start").ruling("9.4", "intervention"))


def wave_due(s: Situation) -> Due:
    state = s.state
    if s.seat != NO or state.china_turn is None:
        return None
    if state.phase.wave_draws:
        kind = state.phase.wave_draws[0]
        return Throw(Draw(NO, "9.4", kind, tuple(_candidates(s, kind))), partial(_drew, s))
    if state.waves < len(WAVE_HQS) and turns_since(state.china_turn, state.turn.name) >= state.waves:
        return partial(_begin_wave, s, state.waves + 1)
    return None


def _begin_wave(s: Situation, wave: int) -> None:
    in_play = [unit for units in s.stacks(NO).values() for unit in units] + list(s.hqs(NO))
    wanted = {
        1: {CORPS: 4},
        2: {CORPS: 2, NK_UNIT: 1},
        3: {
            NK_DIVISION: NK_DIVISIONS_WANTED - sum(_is(s, unit, NK_DIVISION) for unit in in_play),
            NK_HQ: NK_HQS_WANTED - sum(_is(s, unit, NK_HQ) for unit in in_play),
        },
    }[wave]
    draws = [kind for kind, count in wanted.items() for _ in range(min(count, sum(map(len, _reserves(s, kind)))))]
    s.record(WaveBegan(wave, draws), Ruling("9.4", "wave"))
    for piece in [WAVE_HQS[wave], *(s.group("CH") if wave == len(WAVE_HQS) else ())]:
        if s.state.at.get(piece) == POOL:
            arrive(s, piece, NORTH_ZONE, "9.4", Grounds(s))


def _is(s: Situation, piece: str, kind: str) -> bool:
    unit = s.unit(piece)
    if kind == CORPS:
        return unit.nation == "CH" and not unit.is_hq
    return unit.nation == "NK" and {NK_UNIT: not unit.is_hq, NK_DIVISION: s.is_division(piece), NK_HQ: unit.is_hq}[kind]


def _reserves(s: Situation, kind: str) -> tuple[list[str], list[str]]:
    """Those of a kind in their group, and the eliminated NK pieces that stand in when it runs out."""
    fresh = [piece for piece in s.group("CH" if kind == CORPS else "NK") if _is(s, piece, kind)]
    fallen = [piece for piece in s.pieces_at(ELIMINATED, NO) if _is(s, piece, kind) and can_return(s, piece)]
    return fresh, [] if kind == CORPS else fallen


def _candidates(s: Situation, kind: str) -> list[str]:
    fresh, fallen = _reserves(s, kind)
    return fresh or fallen


def _drew(s: Situation, piece: str) -> None:
    grounds = Grounds(s, "wave-draws") if s.state.at[piece] == ELIMINATED else Grounds(s)
    s.record(WaveDrew(piece))
    arrive(s, piece, NORTH_ZONE, "9.4", grounds)
