"""The ground war in Korea: Ops 2, 11 and 29, and the DMZ. A high roll favours China."""

from domain.games.pacific_storm.actions import War
from domain.games.pacific_storm.situation import Situation
from domain.games.pacific_storm.terms import PRC, US, enemy
from domain.rulings import Modifier, total
from domain.tableside import Form, number

STALEMATE = "stalemate"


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


def resolve(war: War, seat: str) -> None:
    declared = number("modifier", "The net modifier; plus favours China", -12, 12, [-1, 0, 0, 1])
    question = "What do the base game's own modifiers come to, leaving out the DMZ and Op 29?"
    base = war.ask(seat, "op-11", question, Form("modifier {modifier}", "Declare it", [declared], declares="korea"))
    shifts = [
        Modifier("op-11", "the base game's modifiers, as declared", base.number("modifier")),
        *modifiers(war, seat),
    ]
    die = war.die(seat, "op-11", "the Korean war")
    roll = die + total(shifts)
    result = war.play.look_up("korea", str(roll), "result", seat, "op-11", [STALEMATE, PRC, US])
    told = "a stalemate" if result == STALEMATE else f"victory for {result}"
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
