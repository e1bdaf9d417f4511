"""More for China: surprise, the J-13, the Marine Corps, the SSKX and a second SSM brigade."""

from collections.abc import Iterator

from domain.errors import Refusal
from domain.games.pacific_storm.actions import Order, Scenario, War
from domain.games.pacific_storm.options.amending import (
    KOREAS,
    after,
    caught_unready,
    doing,
    of,
    present,
    provide,
    this_op,
)
from domain.games.pacific_storm.rules import operations
from domain.games.pacific_storm.rules.forms import PASS
from domain.games.pacific_storm.scenario import Move, Shot, Unit
from domain.games.pacific_storm.situation import Situation, Zone
from domain.games.pacific_storm.terms import ELIMINATED, GROUND, MAINLAND, PRC, SURFACE, US, WAITING
from domain.rulings import Modifier
from domain.tableside import Answer, Form, choice

CORPS, JUMP_JET = "PRC-MARCORPS", "PRC-JUMPJET"


def surprise_attack(scenario: Scenario) -> None:
    scenario.setup_order = (US, PRC)
    scenario.opening_ops = 3
    scenario.opening_bans.add("28")
    scenario.hooks.nlos.append(caught_unready)


def j13(scenario: Scenario) -> None:
    after(scenario, PRC, "26", second_j13)


def second_j13(war: War) -> None:
    for wing in war.scenario.select(PRC, "J13", start=WAITING) if war.times("26") == 2 else ():
        war.then("arrive", unit=wing.id, areas=MAINLAND, rule="O9")


def sskx(scenario: Scenario) -> None:
    scenario.lone_wolves[PRC, "SSKX"] = 1


def marine_corps(scenario: Scenario) -> None:
    for corps in present(scenario, CORPS):
        corps.steps, corps.factors[GROUND] = 3, (4, 3, 2)
        corps.traits.discard("acv-only")
        # Other values are an owner's, for the counter's two faces. The front now serves for two steps.
        corps.factors |= {name: (v[0], *v) for name, v in corps.factors.items() if name != GROUND}
    scenario.zones["marines-korea"] = Zone(
        "O10", "It is too valuable to send to Korea.", of(PRC, "MARCORPS"), {*KOREAS}
    )
    after(scenario, PRC, "26", refit_marines)
    scenario.hooks.effect_orders.append(_jump_orders)
    scenario.hooks.move_objections.append(_rough_field)
    scenario.hooks.strength.append(_air_ground_team)


def refit_marines(war: War) -> None:
    if war.marked("marines refitted") or not war.state.hits.get(CORPS) or not war.ashore(corps := war.unit(CORPS)):
        return
    if war.at(corps) in MAINLAND:
        form = Form("refit", "Restore a step")
    else:
        seas = [
            sea for sea in war.scenario.seas_by(war.at(corps)) if len(war.units(sea, nation=PRC, kinds=[SURFACE])) > 1
        ]
        form = Form("refit from {area}", "Restore a step", [choice("area", "An adjacent sea with two ships", seas)])
    question = "Does the Marine Corps regain a step? It can do so once in the game."
    if form.can_be_filled and war.offer(PRC, "O10", question, Order(form), PASS, default="pass").verb == "refit":
        war.mark("marines refitted")
        war.repair(corps)


def _jump_orders(war: War, _seat: str) -> list[Order]:
    def obey(war: War, _answer: Answer) -> None:
        jet, to = war.unit(JUMP_JET), war.state.at[CORPS]
        if war.marked("jump-jet moved"):
            war.refuse("O10", "The jump-jet has made its one free move.")
        war.check_move([jet], to)
        war.mark("jump-jet moved")
        war.send([jet], to)

    ashore = any(map(war.ashore, present(war.scenario, CORPS)))
    if not doing(war, PRC, "16") or not ashore or JUMP_JET not in war.scenario.units:
        return []
    return [Order(Form("jump", "Send the jump-jet to the Marine Corps, as a free move", rule="O10"), obey)]


def _rough_field(now: Situation, move: Move) -> Iterator[Refusal]:
    held = now.state.control.get(move.to) == PRC or PRC in now.holders(move.to)
    if not held and not now.scenario.places[move.to].base and any(unit.id == JUMP_JET for unit in move.units):
        yield Refusal("O10", f"{JUMP_JET} needs a base, or ground that China holds or contests.")


def _air_ground_team(now: Situation, shot: Shot) -> Iterator[Modifier]:
    together = now.state.at.get(CORPS) == now.state.at.get(JUMP_JET) == shot.area
    if together and shot.firer.id in (CORPS, JUMP_JET) and shot.factor == GROUND and now.kind_of(shot.area) == "land":
        yield Modifier("O10", "the Marine Corps and its jump-jet together", 1, [CORPS, JUMP_JET], [shot.area])


def missile_depth(scenario: Scenario) -> None:
    provide(scenario, replace_heavy)
    scenario.hooks.use_objections.append(_just_replaced)


def replace_heavy(war: War) -> None:
    units = operations.replaceable(war, operations.is_heavy_brigade)
    if not war.marked("ssm replaced"):
        units += filter(of(PRC, "SSM"), war.units(ELIMINATED))
    chosen = operations.choose_replacement(war, units, "heavy or SSM brigade")
    if chosen and chosen.type == "SSM":
        war.mark("ssm replaced", this_op(war))


def _just_replaced(now: Situation, unit: Unit) -> Iterator[Refusal]:
    if unit.type == "SSM" and now.marked("ssm replaced") > now.state.step_began:
        yield Refusal("O27", f"{unit.id} cannot fire in the step in which it was replaced.")
