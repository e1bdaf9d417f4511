"""More for the US side: the Arsenal Ship, the 5th Fleet, the submarine edge, the Digital Division and France."""

from domain.games.pacific_storm.actions import Order, Scenario, War
from domain.games.pacific_storm.options.amending import present, provide
from domain.games.pacific_storm.rules import events
from domain.games.pacific_storm.rules.forms import PASS
from domain.games.pacific_storm.scenario import Nation, RandomEvent, Shot, Unit
from domain.games.pacific_storm.situation import Op, Situation
from domain.games.pacific_storm.terms import INDIAN_GATES, NEUTRAL, US, US_BASES, WAITING
from domain.tableside import Answer, Form, choice
from domain.waiting import Choice

FIFTH_FLEET = ("US-CVN-6", "US-SAG-10", "US-SSN-8")
KOREAN_SEAS = ("yellow-sea", "sea-of-japan")
DIVISION = "US-DD"


def arsenal_ship(scenario: Scenario) -> None:
    def damaged(now: Situation, shot: Shot) -> bool | None:
        return False if shot.firer.type == "BSG" and now.steps_left(shot.firer) < shot.firer.steps else None

    def supports_korea(war: War, _seat: str, number: str) -> None:
        for ship in war.units(*KOREAN_SEAS) if number == "11" else ():
            if ship.type == "BSG":
                war.rule("O1", "arsenal-support", [ship], unit=ship.id, factors=war.factor(ship, "ground"))

    scenario.hooks.nlos.append(damaged)
    scenario.hooks.before_op.append(supports_korea)


def fifth_fleet(scenario: Scenario) -> None:
    scenario.ops["5th-fleet"] = Op("Call in the 5th Fleet", (US,), _call_fleet, 1, _fleet_bar, "O3", habit=1)


def _fleet_bar(now: Situation, _seat: str) -> str:
    if now.state.actions.get(US, 0) <= 3:
        return "The 5th Fleet cannot be called in the US side's first three actions."
    rolled = [roll for roll in ("2-3", "2-4") if now.rolled(roll)]
    if len(rolled) < 2 and now.readings["fifth-fleet-events"] == "both":
        rolled = []
    rolled += [roll for roll in ("3-4", "3-5") if now.rolled(roll)]
    return f"The 5th Fleet has been tied down since event {rolled[0]}." if rolled else ""


def _call_fleet(war: War, _seat: str) -> None:
    ships = present(war.scenario, *FIFTH_FLEET)
    war.reading("fifth-fleet-events")
    war.rule("O3", "fifth-fleet", ships)
    for ship in ships:
        war.then("arrive", unit=ship.id, areas=INDIAN_GATES, rule="O3")


def ssn_edge(scenario: Scenario) -> None:
    for boat in scenario.select(US, "SSN", "SSGN"):
        boat.traits.add("nlos")


def digital_division(scenario: Scenario) -> None:
    def offer(war: War, seat: str) -> None:
        if seat == US and war.state.at.get(DIVISION) == WAITING and _cadres(war):
            war.then("form-division")

    for division in present(scenario, DIVISION):
        division.size = 3
    provide(scenario, form_division)
    scenario.hooks.step_start.append(offer)


def _cadres(now: Situation) -> dict[str, list[Unit]]:
    """By uncontested area, an FCS and a Stryker brigade that stand there."""
    fcs, strykers = ({now.at(unit): unit for unit in now.scenario.select(US, sort)} for sort in ("FCS", "STRYKER"))
    areas = (area for area in fcs if area in strykers and now.kind_of(area) in ("land", "box"))
    return {area: [fcs[area], strykers[area]] for area in areas if not now.contested(area)}


def form_division(war: War) -> None:
    def obey(war: War, answer: Answer) -> None:
        area = answer.word("area")
        war.rule("O29", "digital-division", cadres[area], [area], area=war.name(area))
        war.send([war.unit(DIVISION)], area, "arrive")
        war.withdraw(cadres[area])

    cadres = _cadres(war)
    form = Form("merge in {area}", "Form the Digital Division", [choice("area", "The area", cadres)])
    merge = Order(form, obey, lambda: [Choice(f"merge in {area}", f"Form it in {war.name(area)}") for area in cadres])
    war.offer(US, "O29", "Do you form the Digital Division? It costs no Op.", merge, PASS, default="pass")


def france(scenario: Scenario) -> None:
    arrivals: dict[str, tuple[str, ...]] = {unit.id: (US_BASES, "guam") for unit in scenario.select("FR")}
    scenario.nations["FR"] = Nation("FR", "France", US, NEUTRAL, 0, (US, "JP"), arrivals=arrivals)
    for roll in ("1-3", "1-4"):
        scenario.events[roll] = RandomEvent("Britain intervenes, or France comes or goes", _europeans, "O18")


def _europeans(war: War, roll: str) -> None:
    nations = war.state.nations
    if war.at_war("FR"):
        war.leave("FR", "O18")
    elif nations["FR"] == NEUTRAL and nations["UK"] != NEUTRAL:
        war.join("FR", "O18")
    else:
        events.british(war, roll)
