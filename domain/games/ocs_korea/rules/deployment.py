"""Emptying the box after full intervention, and what holds the Chinese pieces back until then."""

from domain.errors import Refusal
from domain.events import Secret
from domain.games.ocs_korea import catalogue as rule
from domain.games.ocs_korea.arithmetic import INFILTRATION, MASSIVE
from domain.games.ocs_korea.material import OcsPlay, procedure
from domain.games.ocs_korea.rules.rolls import infiltration_modifiers
from domain.games.ocs_korea.state import TRACE_TOPIC, State
from domain.games.ocs_korea.terms import ARMIES, COM, FORCE, IN_BOX, PINNED_MARK
from domain.rulings import total
from domain.tableside import Answer, Declaration, Form, Token, choice, number
from domain.tableside.facts import Moved, Ruled

ALL = "all"
FARTHEST = 6 * INFILTRATION[MASSIVE][0] + INFILTRATION[MASSIVE][1]
APPROACHES = ("Chongju", "Kanggye", "Chongchon", "Chosin")


def still_boxed(state: State, group: str) -> list[str]:
    """An HQ stands for its army."""
    members = FORCE if group == ALL else (group, *ARMIES.get(group, ()))
    return [name for name in members if name in state.pieces and state.pieces[name].at == IN_BOX]


@procedure
def deploy(play: OcsPlay) -> None:
    state = play.state
    boxed = still_boxed(state, ALL)
    if not boxed:
        return
    with_an_hq = {division for hq in boxed for division in ARMIES.get(hq, ())}
    groups = [name for name in boxed if name not in with_an_hq]
    reach = "the distance rolled" if play.material.secret else f"{state.distance} hexes"
    question = f"Deploy the Intervention Force by 2.5, tracing no more than {reach}. Where does each part go?"
    answer = play.ask(COM, rule.DEPLOYMENT, question, _form(play, groups))
    _judge_trace(play, answer, state.distance)
    pieces, area = still_boxed(state, answer.word("group")), answer.word("area")
    ruling = play.ruling(rule.DEPLOYMENT, "deployment", pieces=pieces, area=area, hexes=answer.number("hexes"))
    play.emit(Moved(pieces, [IN_BOX, area]), ruling)
    play.again()


def _form(play: OcsPlay, groups: list[str]) -> Form:
    """Its ranges and suggestions fit any throw, which may be secret."""
    kind, material = play.state.intervention, play.material
    sure = INFILTRATION[kind][0] + total(infiltration_modifiers(material, kind, play.state.intervened))
    areas = [area.id for area in material.board.areas if not area.off_map]
    parameters = [
        choice("group", "The army, by its HQ", [*groups, ALL], groups),
        choice("area", "Where it goes", areas, [area for area in APPROACHES if area in areas]),
        number("hexes", "Its longest trace, in hexes", 0, FARTHEST, range(sure // 2, sure + 1)),
    ]
    words = "deploy {group} to {area} distance {hexes}"
    if material.blocked_trace:
        words += " crossing {blocked}"
        parameters.append(number("blocked", "Hexes traced that hold attack-capable UN units", 0, FARTHEST, [0]))
    return Form(words, "Deploy from the box", parameters, declares=TRACE_TOPIC)


def _judge_trace(play: OcsPlay, answer: Answer, distance: int | None) -> None:
    hexes = answer.number("hexes")
    if distance is not None and hexes > distance:
        reason = f"A trace of {hexes} hexes is longer than the infiltration distance, {distance}."
        play.refuse(rule.DEPLOYMENT, reason, "Deploy nearer.", reading="distance")
    if answer.values.get("blocked"):
        reason = "No trace may enter a hex that holds an attack-capable UN unit."
        play.refuse(rule.TRACE, reason, "Trace round it, or deploy short of it.")


def review_trace(play: OcsPlay, old: Declaration, new: Declaration) -> None:
    if any(old.answer.word(name) != new.answer.word(name) for name in ("group", "area")):
        hint = "To put a piece elsewhere, write 'move NAME to AREA'."
        raise Refusal(rule.DEPLOYMENT, "Only the trace of a deployment can be corrected.", hint)
    # The army is on the map already, so a trace that breaks a rule is ruled against and not refused.
    hexes, distance, blocked = new.answer.number("hexes"), play.state.distance, bool(new.answer.values.get("blocked"))
    too_far = distance is not None and hexes > distance
    ruling = play.ruling(rule.DEPLOYMENT, "corrected trace", hexes=hexes, distance=distance, too_far=too_far)
    if play.material.secret:
        play.emit(Ruled(), play.ruling(rule.SECRECY, "secret trace"), Secret((COM,), Ruled(), ruling))
    else:
        play.emit(Ruled(), ruling)
    if blocked:
        play.rule(rule.TRACE, "blocked trace")


def lost_piece(state: State, typed: str, at: str) -> dict[str, Token]:
    lost = [name for name in FORCE if name.casefold() == typed.casefold() and name not in state.pieces]
    pinned = () if state.intervention else [garrison.hq for garrison in state.protected.values()]
    return {name: Token(at, COM, [PINNED_MARK] if name in pinned else []) for name in lost}


def guard(play: OcsPlay, piece: str, to: str | None) -> None:
    token = play.state.pieces.get(piece)
    if to == IN_BOX:
        play.refuse(rule.BOX, "Nothing enters the Intervention Box after the set-up.")
    if token and token.at == IN_BOX:
        play.refuse(rule.BOX, f"{piece} is in the Intervention Box.", "It leaves only by 'protect' or 'deploy'.")
    if token and to and PINNED_MARK in token.marks:
        reason = f"{piece} must stay at {token.at} until Surprise or Massive Surprise."
        play.refuse(rule.PINNED, reason, "Its divisions may move.")
