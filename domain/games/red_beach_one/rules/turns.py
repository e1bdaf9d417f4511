"""The set-up, and the round of day turns, night turns and interphases (3.14, 3.24, 8.853, 8.951)."""

from domain.games.red_beach_one.options import EXTRA_AMTRACS, STIFF_RESISTANCE, TWO_PLAYER
from domain.games.red_beach_one.rules.ground import ground_phase
from domain.games.red_beach_one.rules.impulses import check_impulse, japanese_command
from domain.games.red_beach_one.rules.knowledge import cell, count
from domain.games.red_beach_one.rules.landings import send_waves
from domain.games.red_beach_one.rules.procedure import Play, mark, procedure, set_track, uses
from domain.games.red_beach_one.rules.resistance import judge_victory
from domain.games.red_beach_one.rules.stacks import shift
from domain.games.red_beach_one.rules.waves import assemble_waves
from domain.games.red_beach_one.state import TurnOpened, Unit, UnitsSet
from domain.games.red_beach_one.terms import (
    AIR_STRIKES,
    AMTRAC_POINTS,
    AMTRACS,
    BATTALIONS,
    DAY,
    DESTROYERS,
    ENGINEER_LEVEL,
    ENGINEERS,
    FINISHED,
    FIRST_DATE,
    FORT,
    HQ,
    JAPANESE_POOL,
    JAPANESE_TANKS,
    JP,
    MORE_AMTRACS,
    NIGHT,
    REGIMENTS,
    RESERVE,
    RETURNING,
    TANK,
    US,
    USED,
    fort_at,
    hq_of,
)
from domain.games.red_beach_one.values import ENGINEER_LOSS, FORTS, PLATOONS, START, SUPPORT, TURNS
from domain.tableside import Form, Token, facts


def set_up(play: Play) -> None:
    marines = {hq_of(formation): Unit(HQ, formation) for formation in (*REGIMENTS, *BATTALIONS)}
    marines.update(play.material.roster)
    forts = [where for where, ground in play.material.terrain.items() if ground.endswith(FORT)]
    play.emit(facts.PhaseBegan("set-up"))
    play.emit(UnitsSet(marines | dict.fromkeys(JAPANESE_TANKS, Unit(TANK))))
    pieces = dict.fromkeys(marines, Token(RESERVE, US)) | dict.fromkeys(JAPANESE_TANKS, Token(JAPANESE_POOL, JP))
    play.emit(
        facts.Placed(pieces | {fort_at(where): Token(where, JP) for where in forts}), play.ruling("2.2", "set-up")
    )
    play.then(read_the_tracks)


@procedure
def read_the_tracks(play: Play) -> None:
    if not uses(play, STIFF_RESISTANCE):
        count(play, START)
    count(play, FORTS)
    count(play, TURNS)
    support = _support_points(play)
    platoons = count(play, PLATOONS)
    amtracs = MORE_AMTRACS if uses(play, EXTRA_AMTRACS) else AMTRACS
    for track, value in {AMTRAC_POINTS: amtracs, **support, ENGINEER_LEVEL: platoons, ENGINEERS: platoons}.items():
        set_track(play, track, value)
    play.then(open_turn, 1, FIRST_DATE, False)


def _support_points(play: Play) -> dict[str, int]:
    return {track: count(play, value) for track, value in SUPPORT.items()}


@procedure
def open_turn(play: Play, turn: int, date: int, night: bool) -> None:
    dawn = play.state.night and not night
    when = f"{'the night of ' * night}{date} November"
    play.emit(TurnOpened(f"Turn {turn}", when, f"{date} November", turn, date, night))
    if dawn:
        play.then(begin_phase, "interphase")
        play.then(interphase)
    if not night or play.reading("night-landings") == "lcvp":
        play.then(begin_phase, "wave assembly")
        play.then(assemble_waves)
        play.then(send_waves)
    play.then(begin_phase, "ground phase")
    if uses(play, TWO_PLAYER):
        play.then(japanese_command)
    if night:
        play.then(check_impulse, "9.4", "night")
    play.then(ground_phase)
    play.then(begin_phase, "recovery")
    play.then(recover)
    play.then(next_turn)


@procedure
def begin_phase(play: Play, phase: str) -> None:
    play.emit(facts.PhaseBegan(phase))


@procedure
def interphase(play: Play) -> None:
    """There is none before 20 November's turns, which is how 3.14 comes to be skipped on that date."""
    state = play.state
    play.reading("calendar")
    roll = sum(play.roll(US, "3.14", "engineer losses", count(play, ENGINEER_LOSS.dice)))
    lost = int(cell(play, ENGINEER_LOSS, roll, "lost"))
    before = state.tracks[ENGINEER_LEVEL]
    left = max(before - lost, 0)
    set_track(play, ENGINEER_LEVEL, left, play.ruling("3.14", "engineers", roll=roll, lost=before - left, left=left))
    set_track(play, ENGINEERS, left)
    if returning := state.stack(RETURNING):
        shift(play, returning, RESERVE, "8.853", "returned")


@procedure
def recover(play: Play) -> None:
    state, support = play.state, _support_points(play)
    play.rule("3.24", "recovery", air=support[AIR_STRIKES], destroyers=support[DESTROYERS])
    for sign in (USED, FINISHED):
        mark(play, state.marked(sign), sign, on=False)
    for track, value in support.items():
        set_track(play, track, value)
    if state.flags:
        play.emit(facts.Flagged(dict.fromkeys(sorted(state.flags), "")))


@procedure
def next_turn(play: Play) -> None:
    state = play.state
    if state.number >= count(play, TURNS):
        judge_victory(play, last_turn_over=True)
        return
    forms = Form(DAY, "A day turn"), Form(NIGHT, "A night turn")
    night = play.ask(US, "3.14", "What comes next on your Turn Track?", *forms).verb == NIGHT
    play.then(open_turn, state.number + 1, state.date + (state.night and not night), night)
