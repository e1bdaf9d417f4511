"""The ground war in Korea: Ops 2, 11 and 29, and the DMZ. A high roll favours China."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from domain.games.pacific_storm.actions import War
from domain.games.pacific_storm.chances import FACES, by_height
from domain.games.pacific_storm.situation import Situation
from domain.games.pacific_storm.terms import PRC, US, enemy
from domain.rulings import Modifier, total
from domain.tableside import Form, number
from domain.tableside.waits import Risk
from domain.view.workings import Outcome

STALEMATE = "stalemate"
RESULTS = (STALEMATE, PRC, US)


def victor(now: Situation) -> str:
    """The seat that has won in Korea, if either has."""
    return next((seat for seat in (PRC, US) if now.marked(f"korea {seat}")), "")


def start_bar(now: Situation, seat: str) -> str:
    return "The US side can start the Korean war only after Op 29." if seat == US and not now.times("29") else ""


def start(war: War, seat: str) -> None:
    war.rule("op-2", "korean-war", areas=war.homeland("NK")[:1] + war.homeland("SK"), seat=seat)
    for nation in ("NK", "SK"):
        if nation in war.state.nations and not war.at_war(nation):
            war.join(nation, "op-2")


def threaten(war: War, _seat: str) -> None:
    war.rule("op-29", "nuclear-threat")
    war.mark("nuclear threat")


def resolve_bar(now: Situation, _seat: str) -> str:
    if not now.times("2"):
        return "The Korean war has not been started by Op 2."
    return "The Korean war is already decided." if victor(now) else ""


def modifiers(now: Situation, seat: str) -> list[Modifier]:
    """Those that this scenario adds, when ``seat`` conducts Op 11."""
    threat = now.marked("nuclear threat")
    begun_by_us = any((done.number, done.seat) == ("2", US) for done in now.state.ops)
    found = [Modifier("op-29", "the North's nuclear threat", 1)] if threat else []
    if seat == US:
        found.append(Modifier("H1", "the DMZ, with China's side defending", 1))
    elif not threat or begun_by_us:
        found.append(Modifier("H1", "the DMZ, with the US side defending", -1))
    return found


def in_words(result: str) -> str:
    return "a stalemate" if result == STALEMATE else f"victory for {result}"


def risk(seat: str, shifts: Sequence[Modifier], table: Callable[[int], str]) -> Risk:
    """``table`` gives the result of a modified roll, or nothing if the players would have to declare it."""
    results = {die: table(die + total(shifts)) for die in FACES}
    if not all(results.values()):
        note = "High favours China. The players declare the result, unless an owner's korea.csv gives it."
        return replace(by_height(high=seat == PRC, note=note), modifiers=shifts)
    worths = {seat: 1, STALEMATE: 0, enemy(seat): -1}
    return Risk({die: Outcome(in_words(result), worths[result]) for die, result in results.items()}, modifiers=shifts)


def resolve(war: War, seat: str) -> None:
    declared = number("modifier", "The net modifier; plus favours China", -12, 12, [-1, 0, 0, 1])
    question = "What do the base game's own modifiers come to, leaving out the DMZ and Op 29?"
    base = war.ask(seat, "op-11", question, Form("modifier {modifier}", "Declare it", [declared], declares="korea"))
    shifts = [
        Modifier("op-11", "the base game's modifiers, as declared", base.number("modifier")),
        *modifiers(war, seat),
    ]
    foreseen = risk(seat, shifts, lambda roll: war.play.foresee("korea", str(roll), "result", RESULTS))
    die = war.die(seat, "op-11", "the Korean war", foreseen)
    roll = die + total(shifts)
    result = war.play.look_up("korea", str(roll), "result", seat, "op-11", RESULTS)
    told = in_words(result)
    war.rule("op-11", "korea", areas=["south-korea"], modifiers=shifts, die=die, roll=roll, result=result, told=told)
    war.mark("nuclear threat", 0)
    if result != STALEMATE:
        decide(war, result)
    war.then("effects", seat=seat)
    if result == PRC:
        war.then("rebase", areas=["south-korea"], seat=enemy(result))


def decide(war: War, winner: str) -> None:
    item = "korea-won" if winner == PRC else "korea-lost"
    war.mark(f"korea {winner}")
    war.award(war.scenario.points[item][0], item, "points")
    if winner == PRC and "south-korea" in war.scenario.places:
        war.take("south-korea", PRC)
