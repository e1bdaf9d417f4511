"""The waves go in: coastal fire, coming ashore, and Am Trac losses."""

from collections.abc import Sequence

from domain.errors import Refusal
from domain.games.red_beach_one import hexes
from domain.games.red_beach_one.results import Hit
from domain.games.red_beach_one.rules.combat.losses import disrupt, eliminate, notice_lone_units, pick, take_steps
from domain.games.red_beach_one.rules.knowledge import cell, count, known_terrain
from domain.games.red_beach_one.rules.procedure import (
    Play,
    hex_in,
    hex_parameter,
    japanese,
    procedure,
    serve,
    set_track,
)
from domain.games.red_beach_one.rules.stacks import check_room, open_to, overstacking, shift
from domain.games.red_beach_one.rules.waves import afloat
from domain.games.red_beach_one.terms import (
    AMTRAC,
    AMTRAC_POINTS,
    BEACH,
    BEACHES,
    BOXES,
    DISRUPTED,
    HQ,
    RESERVE,
    US,
    box_name,
)
from domain.games.red_beach_one.values import AMTRAC_LOSS, COASTAL
from domain.tableside import Answer, Form, choice, facts, text
from domain.waiting import name_list

_LIKELY_SHORE = [hexes.numbered(column, row) for row in (14, 13) for column in range(35, 23, -1)]  # By the example.


@procedure
def send_waves(play: Play) -> None:
    state = play.state
    if not afloat(state):
        return
    by_amtrac = [BEACHES[beach] for beach in BEACHES if afloat(state, beach, AMTRAC)]
    once = play.reading("amtrac-rolls") == "once"
    if by_amtrac and once:
        play.then(lose_amtracs, "7.11", "all beaches")
    play.then(open_landings)
    for place in BOXES:
        if state.stack(place):
            play.then(coastal_fire, place)
            play.then(come_ashore, place, state.stack(place))
    for beach in [] if once else by_amtrac:
        play.then(lose_amtracs, "3.223", beach)


@procedure
def open_landings(play: Play) -> None:
    play.emit(facts.PhaseBegan("landings"))


@procedure
def coastal_fire(play: Play, place: str) -> None:
    seat, wave = japanese(play), play.state.stack(place)
    column = text("column", "The column, as your table heads it", ("1", "2"))
    answer = play.ask(
        seat,
        "7.33",
        f"On which column of the Coastal Defense CRT is the wave in {box_name(place)} fired on?",
        Form("coastal {column}", "Fire on the wave", [column], declares="coastal"),
        Form("unopposed", "Nothing fires on it"),
    )
    if answer.verb == "unopposed":
        return
    if set(answer.word("column")) & set("{}"):  # It becomes part of a form's text, in which braces mark the holes.
        raise Refusal("7.33", f"A column cannot be headed '{answer.word('column')}'.", "Write it with no braces.")
    roll = sum(play.roll(seat, "7.33", f"coastal fire on {box_name(place)}", count(play, COASTAL.dice)))
    result = cell(play, COASTAL, roll, answer.word("column"))
    hit = Hit.read(result)
    play.rule("7.33", "coastal", box=box_name(place), roll=roll, result=result, meaning=hit.meaning, pieces=wave)
    steps = hit.steps
    if hit.star and play.state.of_kind(wave, HQ):
        play.then(strike_hq, place, steps > 0)
        steps -= steps > 0 and play.reading("one-star") == "hq"
    play.then(take_steps, place, steps, "7.33", True)


@procedure
def strike_hq(play: Play, place: str, with_a_step: bool) -> None:
    hqs = play.state.of_kind(play.state.stack(place), HQ)
    sound = [name for name in hqs if not play.state.has(name, DISRUPTED)]
    rule = "7.34" if with_a_step else "7.33"
    name = pick(play, rule, "Which HQ is hit?", "lose", sound or (hqs if with_a_step else hqs[:1]))
    (eliminate if with_a_step and not sound else disrupt)(play, name, rule)


@procedure
def come_ashore(play: Play, place: str, embarked: Sequence[str]) -> None:
    wave = play.state.stack(place)
    if not wave:
        if landed := [name for name in play.state.ashore() if name in embarked]:
            play.rule("7.31", "wave-ashore", pieces=landed, beach=BEACHES[place.partition(":")[0]])
        play.then(notice_lone_units)
        return
    shore = [where for where in play.state.held_hexes() if known_terrain(play, where) == BEACH]
    first = (play.state.combat_units(wave) or wave)[:1]
    likely = open_to(play, first, list(dict.fromkeys([*shore, *_LIKELY_SHORE])))[:4]
    unit = choice("unit", "The unit", wave, first)
    forms = [
        Form("land {unit} at {hex}", "Land a unit", [unit, hex_parameter("The hex", likely)]),
        Form(
            "unload {units} at {hex}",
            "Land several",
            [name_list("units", "The units", wave), hex_parameter("The hex", likely)],
        ),
        Form("recall {unit}", "It cannot land: back to the Floating Reserve", [unit]),
    ]
    handlers = {"land": _land, "unload": _unload, "recall": _turn_back}
    serve(play, US, "7.31", f"Land the wave in {box_name(place)}.", forms, handlers)
    play.again()


def _land(play: Play, answer: Answer) -> None:
    check_room(play, [answer.word("unit")], hex_in(answer), [BEACH])
    shift(play, [answer.word("unit")], hex_in(answer), "7.31", "landed")


def _unload(play: Play, answer: Answer) -> None:
    """Those that the hex has no room for land on known beach beside it, or else stay in their box."""
    state, where = play.state, hex_in(answer)
    units = state.hqs_last(answer.names("units", state.stack(play.call.args[0]), "7.31"))
    first, *others = sorted(units, key=lambda name: bool(overstacking(state, [name], where)))
    check_room(play, [first], where, [BEACH])
    shift(play, [first], where, "7.31", "landed")
    beside = [near for near in hexes.neighbours(where) if known_terrain(play, near) == BEACH]
    for name in others:
        if room := open_to(play, [name], [where, *beside]):
            shift(play, [name], room[0], "7.31", "landed")


def _turn_back(play: Play, answer: Answer) -> None:
    shift(play, [answer.word("unit")], RESERVE, "5.0", "recalled")


@procedure
def lose_amtracs(play: Play, rule: str, where: str) -> None:
    play.reading("amtrac-rolls")
    roll = sum(play.roll(US, rule, f"Am Trac losses at {where}", 2))
    lost = int(cell(play, AMTRAC_LOSS, roll, "lost", rule))
    before = play.state.tracks[AMTRAC_POINTS]
    left = max(before - lost, 0)
    ruling = play.ruling(rule, "amtracs", where=where, roll=roll, lost=before - left, left=left)
    set_track(play, AMTRAC_POINTS, left, ruling)
