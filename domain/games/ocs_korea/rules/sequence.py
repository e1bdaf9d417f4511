"""The turn: the UN's play, the roll that opens the Communist Reinforcement Phase, and the Communist's play."""

from domain.games.ocs_korea import catalogue as rule
from domain.games.ocs_korea.calendar import FIRST, USUAL_DAYS, Day, read_days
from domain.games.ocs_korea.material import OcsPlay, procedure
from domain.games.ocs_korea.rules import strength
from domain.games.ocs_korea.rules.choice import choose
from domain.games.ocs_korea.rules.rolls import roll_on_table
from domain.games.ocs_korea.state import HOERYONG_TOPIC, RESULT_TOPIC
from domain.games.ocs_korea.terms import COM, FORCE, IN_BOX, SEATS, UN
from domain.tableside import Answer, Form, Token, choice
from domain.tableside.facts import ControlChanged, PhaseBegan, Placed, TurnBegan

DRAW = "draw"
END = Form("end", "End your part of the turn")
OCCUPY, VACATE = (
    Form(f"{verb} Hoeryong", label, rule=rule.HOERYONG, declares=HOERYONG_TOPIC, voidable=True)
    for verb, label in [
        ("occupy", "Declare that the UN holds Hoeryong"),
        ("vacate", "Declare that it has left Hoeryong"),
    ]
)
SUDDEN_DEATH, RESULT = (
    Form(f"{verb} {{winner}}", label, [winner], rule.VICTORY, declares=RESULT_TOPIC)
    for verb, label, winner in [
        ("sudden-death", "Claim a Sudden Death victory", choice("winner", "The winner", SEATS, [UN])),
        ("result", "Declare the game's result", choice("winner", "The winner", [*SEATS, DRAW])),
    ]
)
CONFIRM, DENY = Form("confirm", "Confirm it, and end the game"), Form("deny", "Deny it")
PHASES = {seat: f"{seat} operations" for seat in SEATS}
REINFORCEMENT = f"{COM} Reinforcement Phase"


@procedure
def fill_the_box(play: OcsPlay) -> None:
    usual = play.material.calendar.days == read_days(USUAL_DAYS)
    play.cite("the days of the turns", "reconstructed" if usual else "owner")
    play.emit(Placed({name: Token(IN_BOX, COM) for name in FORCE}), play.ruling(rule.BOX, "set-up"))


@procedure
def begin_turn(play: OcsPlay, turn: str) -> None:
    day, calendar = Day.of_turn(turn), play.material.calendar
    play.emit(TurnBegan(turn, turn, day.period))
    play.emit(PhaseBegan(PHASES[UN]))
    if day == FIRST:
        play.then(fill_the_box)
    play.then(operate, UN)
    if not play.state.intervention:
        play.then(begin_phase, REINFORCEMENT)
        play.then(roll_on_table, turn)
        play.then(choose)
    play.then(begin_phase, PHASES[COM])
    play.then(operate, COM)
    if following := calendar.after(day):
        play.then(begin_turn, following.short)
    else:
        play.then(begin_phase, "the end of the game")
        play.then(close, COM)


@procedure
def begin_phase(play: OcsPlay, phase: str) -> None:
    play.emit(PhaseBegan(phase))


@procedure
def operate(play: OcsPlay, seat: str) -> None:
    state, hoeryong = play.state, play.material.hoeryong
    forms = [END, *strength.FORMS, SUDDEN_DEATH]
    question = "Play on your own copy, and say when you have finished."
    if state.intervention:
        forms.append(RESULT)
    elif seat == UN:
        question = "Play on your own copy up to the Communist Reinforcement Phase. Your 'end' brings its roll."
    if seat == UN and hoeryong:
        forms.insert(1, VACATE if state.un_holds_hoeryong() else OCCUPY)
    answer = play.ask(seat, rule.CALENDAR, question, *forms)
    match answer.verb:
        case "end":
            return
        case "strength":
            strength.rule_on(play, answer)
        case "occupy" if hoeryong and (hqs := [hq for hq in state.hqs_out if state.pieces[hq].at == hoeryong]):
            play.refuse(rule.HOERYONG, f"{hqs[0]} is at {hoeryong}.", f"If it was lost, write 'remove {hqs[0]}' first.")
        case "sudden-death" | "result":
            play.then(confirm, answer.fact)
    play.again()


@procedure
def close(play: OcsPlay, seat: str) -> None:
    """If a result is denied, it is the other seat's turn to give one."""
    answer = play.ask(seat, rule.VICTORY, "The last turn is over. Who has won, by the base game?", RESULT)
    play.then(confirm, answer.fact)
    play.then(close, _other(seat))


@procedure
def confirm(play: OcsPlay, fact: int) -> None:
    """The end opens the secret rolls, so one seat's word is not enough."""
    claim = play.state.declarations[fact - 1].answer
    play.rely_on(fact)
    question = f"{claim.seat} has declared '{claim.order}'. Is that how the game ends?"
    if play.ask(_other(claim.seat), rule.VICTORY, question, CONFIRM, DENY).verb == CONFIRM.verb:
        end_as_claimed(play, claim)
    else:
        play.rule(rule.VICTORY, "denial", seat=_other(claim.seat), claim=claim.order)


def end_as_claimed(play: OcsPlay, claim: Answer) -> None:
    winner = None if claim.word("winner") == DRAW else claim.word("winner")
    kind = "Sudden Death victory" if claim.verb == SUDDEN_DEATH.verb else "declared victory" if winner else "draw"
    play.end(winner, kind, play.ruling(rule.VICTORY, "victory", winner=winner, result=kind))


def show_who_holds_hoeryong(play: OcsPlay) -> None:
    hoeryong, holder = play.material.hoeryong, UN if play.state.un_holds_hoeryong() else None
    if hoeryong and play.state.control.get(hoeryong) != holder:
        play.emit(ControlChanged(hoeryong, holder), play.ruling(rule.HOERYONG, "hoeryong", held=bool(holder)))


def _other(seat: str) -> str:
    return UN if seat == COM else COM
