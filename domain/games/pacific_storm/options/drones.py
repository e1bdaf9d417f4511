"""Drone wings, which wait off the map and fly with a manned wing in Ops 5 and 17."""

from collections.abc import Iterator
from dataclasses import dataclass

from domain.errors import Refusal
from domain.games.pacific_storm.actions import Order, Scenario, War
from domain.games.pacific_storm.chances import trial
from domain.games.pacific_storm.options.amending import doing, of, provide, restart, this_op
from domain.games.pacific_storm.rules.effects import check_shot, shoot
from domain.games.pacific_storm.rules.forms import one_of
from domain.games.pacific_storm.scenario import Place, Shot, Unit
from domain.games.pacific_storm.situation import Situation
from domain.games.pacific_storm.terms import ELIMINATED, PRC, SUB, SURFACE, US, WAITING, enemy
from domain.tableside import Answer, Form


@dataclass(frozen=True)
class Force:
    rule: str
    hangar: str
    centre: tuple[float, float]
    leaders: tuple[str, ...]
    built_in: str
    """The Op that may add a wing."""
    built_on: int


FORCES = {
    US: Force("O21", "us-drones", (173, 12), ("F35", "F22", "F16"), "8", 5),
    PRC: Force("O32", "prc-drones", (173, 27), ("F16", "J10", "J12"), "26", 3),
}


def us_drones(scenario: Scenario) -> None:
    def carrier_strike(now: Situation, shot: Shot) -> bool | None:
        fresh = of(US, "CVN", "CVX")(shot.firer) and now.steps_left(shot.firer) == shot.firer.steps
        return True if fresh and shot.factor == SURFACE else None

    _raise(scenario, US)
    for wing in scenario.select(US, *FORCES[US].leaders):
        wing.traits.add("nlos")
    # First in the list, so that a surprise still overrides it.
    scenario.hooks.nlos.insert(0, carrier_strike)
    restart(scenario, {"US-F16-1": "honshu", "US-F35-1": "kyushu", "US-F16-2": "okinawa"})


def prc_drones(scenario: Scenario) -> None:
    _raise(scenario, PRC)


def _raise(scenario: Scenario, seat: str) -> None:
    def build(war: War, by: str, number: str) -> None:
        if (by, number) == (seat, force.built_in):
            war.then("build-drone", seat=seat)

    force = FORCES[seat]
    scenario.places[force.hangar] = Place(force.hangar, f"{seat} drones", "pool", force.centre)
    provide(scenario, build_drone)
    scenario.hooks.after_op.append(build)
    scenario.hooks.effect_orders.append(lambda war, _seat: _orders(war, seat) if doing(war, seat, "5", "17") else [])


def build_drone(war: War, seat: str) -> None:
    """A side has as many counters as it may keep wings, so with none to spare there is no roll."""
    force = FORCES[seat]
    if spare := list(filter(of(seat, "DRONE"), war.units(WAITING, ELIMINATED))):
        risk = trial(lambda die: die >= force.built_on, "one", "none")
        die, outcome = war.attempt(seat, force.rule, "a new drone wing", risk)
        war.rule(force.rule, "drone-built", die=die, needed=force.built_on, result=outcome.result)
        if outcome.worth:
            war.send(spare[:1], force.hangar, "arrive")


def _flown(now: Situation, unit: Unit) -> bool:
    return now.marked(f"drone sortie {unit.id}") == this_op(now)


def _orders(war: War, seat: str) -> list[Order]:
    force = FORCES[seat]
    drones, foes = war.units(force.hangar), [unit for unit in war.units() if war.seat_of(unit) == enemy(seat)]
    leaders = one_of(filter(of(seat, *force.leaders), war.units()), "leader", "The wing that leads it")
    strike = [one_of(drones, label="The drone"), leaders, one_of(foes, "target", "The target")]
    defence = [
        one_of((one for one in drones if _flown(war, one)), label="The drone"),
        one_of(foes, "firer", "The firer"),
    ]
    return [
        Order(Form("drone {unit} with {leader} at {target}", "Attack with a drone", strike, force.rule), _strike),
        Order(Form("down {unit} with {firer}", "Roll the defence's fire at a drone", defence, force.rule), _defend),
    ]


def _objections(now: Situation, drone: Unit, leader: Unit, target: Unit) -> Iterator[Refusal]:
    rule = FORCES[drone.nation].rule
    if _flown(now, drone):
        yield Refusal(rule, f"{drone.id} has already flown in this Op.")
    if _flown(now, leader):
        yield Refusal(rule, f"{leader.id} already leads a drone in this Op.")
    if target.kind == SUB and not now.factor(drone, "asw"):
        yield Refusal(rule, f"{drone.id} has no anti-submarine value.")
    ships = now.units(now.at(target), nation=drone.nation, kinds=[SURFACE])
    if target.kind == SUB and all(now.factor(ship, "asw") == 0 for ship in ships):
        yield Refusal(rule, f"{drone.id} hunts a submarine only beside a Chinese ship with an anti-submarine value.")


def _strike(war: War, answer: Answer) -> None:
    drone, leader, target = (war.unit(answer.word(name)) for name in ("unit", "leader", "target"))
    war.check(_objections(war, drone, leader, target))
    war.check_use(leader)
    check_shot(war, drone, target)
    salvo = shoot(war, answer.seat, drone, target, FORCES[answer.seat].rule)
    for unit in (drone, leader):
        war.mark(f"drone sortie {unit.id}", this_op(war))
    war.engage(leader, target)
    salvo.record(war)
    if salvo.hit:
        war.hit(target, drone)


def _defend(war: War, answer: Answer) -> None:
    drone, firer = war.unit(answer.word("unit")), war.unit(answer.word("firer"))
    check_shot(war, firer, drone)
    salvo = shoot(war, answer.seat, firer, drone, FORCES[answer.seat].rule)
    salvo.record(war)
    if salvo.hit:
        war.hit(drone, firer)
