"""The turns and their action phases. In each phase North Korea and then the UN record what the variant must know."""

from domain.errors import Refusal
from domain.games.korean_war import likely
from domain.games.korean_war.rules import china, declarations, supply, victory
from domain.games.korean_war.rules.war import War
from domain.games.korean_war.state import ActionPhaseBegan, WarPlay, procedure
from domain.games.korean_war.terms import NAMES, NK, POINTS, TALLY, UN, mixed
from domain.tableside import Answer, Declaration, Form, choice
from domain.tableside.facts import ControlChanged, PhaseBegan, TurnBegan

END_OF_TURN = "end of the turn"
END = Form("end", "End the phase")
NORTH = "north {units}"
CONTROL = "control {area} for {side}"


@procedure
def begin_phase(play: WarPlay, phase: int) -> None:
    terms = play.material
    turn, within = terms.turn_of(phase), terms.within_turn(phase)
    if within == 1:
        play.emit(TurnBegan(f"Turn {turn}", terms.date(turn), _season(terms.first_month + turn - 1)))
    play.emit(ActionPhaseBegan(phase, f"action phase {within}"))
    play.then(play_phase, phase)


def _season(month: int) -> str:
    """Months are counted from 0 in January 1950."""
    years, season = divmod((month - 2) // 3, 4)
    year = 1950 + years
    return (f"Spring {year}", f"Summer {year}", f"Autumn {year}", f"Winter {year}–{(year + 1) % 100}")[season]


@procedure
def play_phase(play: WarPlay, phase: int) -> None:
    play.then(take_orders, NK)
    play.then(take_orders, UN)
    play.then(declarations.collect_reports, phase)
    if phase % play.material.phases:
        play.then(begin_phase, phase + 1)
    else:
        play.then(count_cities)


@procedure
def take_orders(play: WarPlay, seat: str) -> None:
    phase = play.state.action_phase
    question = f"Play the phase on your own copy. What has {NAMES[seat]} to record?"
    answer = play.ask(seat, "base", question, *_forms(play, seat), about={"phase": phase})
    match answer.verb:
        case "end":
            return
        case "trace":
            supply.judge_trace(play, answer)
        case "depot":
            supply.judge_depot(play, answer)
        case "control":
            _change_control(play, answer)
        case "north":
            note_going_north(play, play.state.declared("north")[-1])
        case "check":
            play.then(china.roll_for_china, answer.fact)
        case "intervene":
            china.announce(play, answer.fact)
        case "claim":
            play.then(victory.answer_claim, answer.fact)
    play.again()


def _forms(play: WarPlay, seat: str) -> list[Form]:
    war, areas = War(play.state, play.material, play.setup.readings.__getitem__), play.setup.data["areas"]
    area = choice("area", "The area", sorted(areas), likely.objectives(war, areas))
    side = choice("side", "Who now holds it", (NK, UN), [likely.advancing(war)])
    common = [supply.TRACE, supply.DEPOT, Form(CONTROL, "Move the front on the map", [area, side]), victory.CLAIM, END]
    if seat == UN:
        return common
    units = declarations.divisions(
        play.material, "units", "NK DE that crossed, before any UN unit did", (1, 2), least=1
    )
    north = Form(
        NORTH, "Record units going north of the 38th parallel", [units], "V3c", declares="north", voidable=True
    )
    return [china.check_form(play.setup.data["tables"][china.RULE]), china.INTERVENE, north, *common]


def _change_control(play: WarPlay, answer: Answer) -> None:
    area, side = answer.word("area"), answer.word("side")
    if play.state.control[area] == side:
        raise Refusal("base", f"{area} is already held by {NAMES[side]}.")
    play.emit(ControlChanged(area, side))


def note_going_north(play: WarPlay, move: Declaration) -> None:
    """A move that scores is entered in the ledger, which says so."""
    if not War.of(play).scores_going_north(move):
        play.rule("V3c", "north-free", units=mixed(play.material.divisions(move.answer.number("units"))))


@procedure
def count_cities(play: WarPlay) -> None:
    if play.state.phase != END_OF_TURN:
        play.emit(PhaseBegan(END_OF_TURN))
    for seat in (NK, UN):
        play.then(declarations.ask_cities, seat, War.of(play).turn)
    play.then(end_turn)


@procedure
def end_turn(play: WarPlay) -> None:
    note_who_leads(play, "standing")
    play.then(victory.judge)
    play.then(begin_phase, play.state.action_phase + 1)


def note_who_leads(play: WarPlay, kind: str) -> None:
    state = play.state
    play.rule(
        "V3", kind, nk_points=state.total(POINTS, NK), un_points=state.total(POINTS, UN), tally=state.total(TALLY)
    )
