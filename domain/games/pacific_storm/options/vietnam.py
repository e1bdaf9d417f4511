"""Vietnam as a base for raids, as China's ally or as a neutral, and India's answer to the alliance."""

from collections.abc import Iterator

from domain.errors import Refusal
from domain.games.pacific_storm.actions import Scenario, War
from domain.games.pacific_storm.options.amending import chinese_landing, doing, never_leaves, of, provide
from domain.games.pacific_storm.rules import events, limits
from domain.games.pacific_storm.scenario import Move, RandomEvent
from domain.games.pacific_storm.situation import Situation, Zone
from domain.games.pacific_storm.terms import (
    AIR,
    AT_WAR,
    GROUND,
    GROUND_AIR_POOL,
    MAINLAND,
    NAVAL,
    NEUTRAL,
    OUT,
    PRC,
    SURFACE,
    US,
    WAITING,
    WITHDRAWN,
)

ASHORE = ("land", "box")


def bombing_mainland(scenario: Scenario) -> None:
    scenario.raids[US] |= {("vietnam", "south-china"), ("taiwan", "central-china")}
    scenario.raids[PRC].add(("south-china", "vietnam"))


def east_asian_alliance(scenario: Scenario) -> None:
    vietnam, zones = scenario.nations["VN"], scenario.zones
    vietnam.seat, vietnam.carriers = PRC, (PRC,)
    scenario.places["vietnam"].air[PRC] = 10
    for unit in scenario.select("VN", "SAG", "MARINE"):
        unit.allowed = ("gulf-of-tonkin",)
    zones["prc-closed"].areas.discard("vietnam")
    zones["allied-vietnam"] = Zone(
        "O13",
        "Only China's ships and troops join Vietnam's there.",
        lambda unit: unit.nation not in (PRC, "VN") and unit.kind != AIR,
        {"vietnam"},
    )
    shores, seas = {"vietnam", "malaya", "palawan", "spratlys"}, {*scenario.seas_by("vietnam"), "palawan-passage"}
    zones["vietnamese-marines"] = Zone(
        "O13", "It lands only in Malaya, Palawan and the Spratlys.", of("VN", GROUND), shores, True, ASHORE
    )
    zones["vietnamese-waters"] = Zone(
        "O13", "It keeps to Vietnam's seas and the Palawan Passage.", of("VN", GROUND, SURFACE), seas, True, ("sea",)
    )
    scenario.points["spratlys"] = (2, "printed")
    scenario.diplomacy["SG"] = 3
    scenario.taiwan_lift["air-assault"] = 2
    for roll in ("2-2", "3-1"):
        scenario.events[roll] = RandomEvent("Crisis in South-East Asia", _crisis, "O13")
    provide(scenario, quit_vietnam)
    scenario.hooks.move_objections.append(_never_by_sea)
    scenario.hooks.nation_changed.append(_left_in_the_lurch)


def _never_by_sea(now: Situation, move: Move) -> Iterator[Refusal]:
    if now.kind_of(move.to) == "sea" or doing(now, PRC, "12"):
        for brigade in filter(of(PRC, "AA"), limits.embarking(now, move)):
            yield Refusal("O13", f"{brigade.id} never goes by sea.", "Fly it, by Op 4 or Op 22.")


def _crisis(war: War, roll: str) -> None:
    if war.at_war("VN"):
        war.rule("O13", "crisis")
        war.then("divert", count=2, pools=[GROUND_AIR_POOL], or_map=True, areas=war.scenario.areas("land", "sea"))
    else:
        events.no_event(war, roll, "Vietnam has dropped out")


def _left_in_the_lurch(war: War, nation: str, status: str) -> None:
    for unit in war.units("vietnam", nation=PRC) if (nation, status) == ("VN", OUT) else ():
        war.then("quit-vietnam", unit=unit.id)


def quit_vietnam(war: War, unit: str) -> None:
    """Aircraft for which South China has no room go on to another mainland base."""
    guest = war.unit(unit)
    inland = ("south-china",) if limits.allows(war, [guest], "south-china") else MAINLAND
    war.then(
        "arrive", unit=unit, areas=war.scenario.seas_by("vietnam") if guest.naval else inland, how="rebase", rule="O13"
    )


def indian_brigade(scenario: Scenario) -> None:
    def embarks(war: War, nation: str, status: str) -> None:
        if (nation, status) == ("IN", AT_WAR) and war.at_war("VN"):
            war.then("join-indian-fleet")

    def follows_home(war: War, _roll: str) -> None:
        if war.units(WITHDRAWN, nation="IN", kinds=NAVAL) and not war.units(nation="IN", kinds=NAVAL):
            war.withdraw(war.units(nation="IN"))

    for brigade in scenario.select("IN", "INF"):
        scenario.nations["IN"].arrivals.pop(brigade.id, None)
    shores = {"malaya", "singapore", "sumatra", "borneo"}
    scenario.zones["indian-ground"] = Zone(
        "O16", "It lands only in Malaya, Singapore, Sumatra and Borneo.", of("IN", GROUND), shores, True, ASHORE
    )
    provide(scenario, join_indian_fleet)
    scenario.hooks.nation_changed.append(embarks)
    scenario.hooks.after_event.append(follows_home)


def join_indian_fleet(war: War) -> None:
    areas = list(dict.fromkeys(war.at(ship) for ship in war.units(nation="IN", kinds=NAVAL)))
    for brigade in war.units(WAITING, nation="IN", kinds=[GROUND]):
        war.then("arrive", unit=brigade.id, areas=areas, rule="O16")


def neutral_vietnam(scenario: Scenario) -> None:
    def spratlys_taken(war: War, move: Move) -> None:
        if chinese_landing(move, "spratlys") and war.state.nations["VN"] == NEUTRAL:
            war.join("VN", "O33")

    scenario.nations["VN"].status = NEUTRAL
    scenario.diplomacy["VN"] = 3
    scenario.events["2-1"] = RandomEvent("Vietnam enters the war", _vietnam_enters, "O33")
    never_leaves(scenario, "VN", "O33")
    scenario.hooks.entered.append(spratlys_taken)


def _vietnam_enters(war: War, roll: str) -> None:
    if war.state.nations["VN"] == NEUTRAL:
        war.join("VN", "O33")
    else:
        events.no_event(war, roll, "Vietnam is no longer neutral")
