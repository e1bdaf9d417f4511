"""Japan as a stronger ally, a more stubborn one, or an armed neutral."""

from collections.abc import Iterator

from domain.games.pacific_storm.actions import Scenario, War
from domain.games.pacific_storm.options.amending import KOREAS, never_leaves, of, present, restart
from domain.games.pacific_storm.rules import events, korea
from domain.games.pacific_storm.scenario import Move, Points, RandomEvent
from domain.games.pacific_storm.situation import Situation, Zone
from domain.games.pacific_storm.terms import (
    AIR,
    AT_WAR,
    GROUND,
    JAPAN,
    NAVAL_POOL,
    NEUTRAL,
    PRC,
    SURFACE,
    US,
    US_BASES,
    WAITING,
)

HOME_BOUND = ("japanese-air", "japanese-ground")
"""The zones that hold Japan to its post-war limits."""
SEA_CONTROL = "sea of japan"


def jsdf_buildup(scenario: Scenario) -> None:
    for zone in HOME_BOUND:
        del scenario.zones[zone]
    scenario.zones["japan-korea"] = Zone("O5", "No Japanese unit goes to Korea.", of("JP"), {*KOREAS})
    scenario.para_nations.add("JP")
    for escort in scenario.select("JP", start=NAVAL_POOL):
        escort.arrives = "honshu"
    for ship in present(scenario, "JP-SAG-1", "JP-SSK-1"):
        ship.allowed = scenario.areas("sea")
    restart(scenario, {"US-MARINE-2": US_BASES, "US-SAG-4": NAVAL_POOL, "US-F16-2": "honshu"})


def nationalist_japan(scenario: Scenario) -> None:
    def resolve(war: War, cause: str) -> None:
        if war.at_war("JP") and not war.marked("committed JP"):
            war.rule("O6", "japan-resolved", cause=cause)
            war.mark("committed JP")

    def invaded(war: War, move: Move) -> None:
        if move.seat == PRC and move.to in JAPAN and any(unit.kind == GROUND for unit in move.units):
            resolve(war, f"the landing on {war.name(move.to)}")

    def korea_decided(war: War, _seat: str, _number: str) -> None:
        if korea.victor(war):
            resolve(war, "the end of the Korean war")

    scenario.hooks.entered.append(invaded)
    scenario.hooks.after_op.append(korea_decided)


def neutral_japan(scenario: Scenario) -> None:
    scenario.nations["JP"].status = NEUTRAL
    restart(scenario, {"JP-SAG-4": "okinawa", "US-MARINE-1": "guam", "US-F16-2": "guam", "US-F16-1": "south-korea"})
    for unit in scenario.units.values():
        if unit.nation != "JP":
            unit.start = US_BASES if unit.start in JAPAN else unit.start
            unit.allowed = tuple(area for area in unit.allowed if area not in JAPAN)
    for ship in present(scenario, "JP-SAG-4"):
        ship.rating = "3"
    restart(scenario, {"US-DRONE-4": WAITING})

    zones = scenario.zones
    for zone in HOME_BOUND:
        zones[zone].when = lambda now: not now.marked("japan attacked")
    zones["japan-korea"] = Zone("O24", "Japan sends no troops or aircraft to Korea.", of("JP", GROUND, AIR), {*KOREAS})
    zones["neutral-strait"] = Zone(
        "O24", "It is closed while Japan is neutral.", lambda _: True, {"kyushu-strait"}, when=_is_neutral
    )
    scenario.events["6-2"] = RandomEvent("Japan enters the war", _japan_enters, "O24")
    never_leaves(scenario, "JP", "O24")
    scenario.hooks.nation_changed.append(_price_of_attack)
    scenario.hooks.step_end.append(_judge_the_sea)
    scenario.hooks.ledger.append(_sea_points)


def _is_neutral(now: Situation) -> bool:
    return now.state.nations["JP"] == NEUTRAL


def _japan_enters(war: War, roll: str) -> None:
    if _is_neutral(war):
        war.join("JP", "O24")
    else:
        events.no_event(war, roll, "Japan is no longer neutral")


def _price_of_attack(war: War, nation: str, status: str) -> None:
    """An event brings Japan in between action steps, so an entry during one is China's doing."""
    if (nation, status) == ("JP", AT_WAR) and war.state.acting:
        war.mark("japan attacked")
        war.award(-1, "China's side attacked a neutral Japan", "O24")


def _judge_the_sea(war: War, _seat: str) -> None:
    fleets = {seat for seat in (PRC, US) if len(war.units("sea-of-japan", seat=seat, kinds=[SURFACE])) > 1}
    war.mark(SEA_CONTROL, int(war.at_war("JP") and fleets == {PRC}))


def _sea_points(now: Situation) -> Iterator[Points]:
    if now.marked(SEA_CONTROL):
        yield Points(1, "China's side commands the Sea of Japan", "O24")
