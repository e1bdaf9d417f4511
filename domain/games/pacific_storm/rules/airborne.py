"""Troops that go by air: Ops 4, 7 and 21, and their interception."""

from domain.games.pacific_storm.actions import Order, War
from domain.games.pacific_storm.chances import trial
from domain.games.pacific_storm.rules.effects import shoot
from domain.games.pacific_storm.rules.forms import DONE, PASS, any_area, one_of, some_of
from domain.games.pacific_storm.scenario import Unit
from domain.games.pacific_storm.situation import Situation
from domain.games.pacific_storm.terms import AIR, GROUND, MAINLAND, PRC, SURFACE, US
from domain.tableside import Answer, Form, choice, number

LONGEST_DROP = 2
"""In sea areas, for a Chinese brigade."""
LANDING = trial(lambda die: die < 6, "lands", "is lost")


def _on_land(now: Situation, seat: str, trait: str) -> list[Unit]:
    return [unit for unit in now.units(seat=seat, kinds=[GROUND], trait=trait) if now.kind_of(now.at(unit)) != "sea"]


def taiwan_reserve(now: Situation) -> list[Unit]:
    return [unit for unit in now.units(*MAINLAND, nation=PRC) if not unit.traits.isdisjoint(now.scenario.taiwan_lift)]


def reinforce_taiwan(war: War, seat: str) -> None:
    def obey(war: War, answer: Answer) -> None:
        units = war.named(answer, "units", "op-4")
        if unfit := [unit.id for unit in units if unit not in taiwan_reserve(war)]:
            war.refuse("op-4", f"{unfit[0]} is not a Chinese airborne unit on the mainland.")
        for trait, most in war.scenario.taiwan_lift.items():
            if sum(trait in unit.traits for unit in units) > most:
                war.refuse("op-4", f"Op 4 carries no more than {most} {trait} units.")
        war.check_move(units, "taiwan")
        war.send(units, "taiwan", "airlift")

    form = Form("lift {units}", "Fly them to Taiwan", [some_of(taiwan_reserve(war))])
    war.offer(seat, "op-4", "Which airborne units go to Taiwan?", Order(form, obey), DONE)


def liftable(now: Situation, seat: str) -> list[Unit]:
    units = _on_land(now, seat, "light")
    return units if seat == US else [unit for unit in units if unit.nation == PRC or "airlift" in unit.traits]


def airlift(war: War, seat: str) -> None:
    units = liftable(war, seat)
    friendly = [area for area, master in war.state.control.items() if master == seat]
    landing = war.scenario.areas("land", "box")
    first = [one_of(units), choice("area", "Where it lands", landing, friendly)]
    second = [one_of(units, "other", "The second unit"), choice("elsewhere", "Where that lands", landing, friendly)]
    orders = [Order(Form("airlift {unit} to {area}", "Airlift one unit", first), _airlift)]
    if seat == US:
        both = Form("airlift {unit} to {area} and {other} to {elsewhere}", "Airlift two units", [*first, *second])
        orders.append(Order(both, _airlift))
    orders += [order for offer in war.scenario.hooks.airlift_orders for order in offer(war, seat)]
    war.offer(seat, "op-7", "Which light units are airlifted, and where?", *orders, DONE)


def _airlift(war: War, answer: Answer) -> None:
    flights = [(war.unit(answer.word("unit")), answer.word("area"))]
    if answer.word("other"):
        flights.append((war.unit(answer.word("other")), answer.word("elsewhere")))
        if flights[0][0] is flights[1][0] or flights[0][1] == flights[1][1]:
            war.refuse("op-7", "Two airlifts need two units and two destinations.")
    if answer.seat == US and all(unit.nation != US for unit, _ in flights):
        war.refuse("op-7", "One of the airlifted units must be American.", reading="airlift")
    for unit, to in flights:
        war.check_move([unit], to)
    for unit, to in flights:
        war.then("fly", unit=unit.id, to=to, how="airlift", rule="op-7")


def paratroops(now: Situation, seat: str) -> list[Unit]:
    units = [unit for unit in _on_land(now, seat, "airborne") if unit.nation in now.scenario.para_nations]
    return [unit for unit in units if unit.nation != PRC or now.at(unit) in MAINLAND]


def para_drop(war: War, seat: str) -> None:
    units, area = paratroops(war, seat), any_area(war, "land")
    seas = number("seas", "The sea areas that it crosses", 0, 9, [1, 2])
    chinese, others = [unit for unit in units if unit.nation == PRC], [unit for unit in units if unit.nation != PRC]
    orders = [Order(Form("drop {unit} on {area}", "Drop a brigade", [one_of(others), area]), _drop)] if others else []
    if chinese:
        form = Form("drop {unit} on {area} across {seas}", "Drop a Chinese brigade", [one_of(chinese), area, seas])
        orders.append(Order(form, _drop))
    war.offer(seat, "op-21", "Which airborne unit drops, and where?", *orders, DONE)


def _drop(war: War, answer: Answer) -> None:
    unit, to = war.unit(answer.word("unit")), answer.word("area")
    if unit.nation == PRC:
        if to == "south-korea":
            war.refuse("op-21", "A Chinese brigade may not drop on South Korea.")
        charted = war.seas_between(war.at(unit), to)
        seas = answer.number("seas") if charted is None else charted
        if seas > LONGEST_DROP:
            war.refuse("op-21", f"{war.name(to)} is {seas} sea areas away, and a Chinese drop crosses {LONGEST_DROP}.")
    war.check_move([unit], to)
    war.then("fly", unit=unit.id, to=to, how="drop", rule="op-21")
    war.then("effects", seat=answer.seat)


def interceptors(now: Situation) -> list[Unit]:
    """Whether one is near enough, and of a kind that Op 10 allows, is for the players to judge."""
    able = [unit for unit in now.units(seat=US, kinds=[AIR, SURFACE]) if now.on_map(unit)]
    hooks = now.scenario.hooks.intercept_objections
    return [unit for unit in able if not any(True for hook in hooks for _ in hook(now, unit))]


def fly(war: War, unit: str, to: str, how: str, rule: str) -> None:
    """Only China's own brigades are intercepted, and only they roll on landing."""
    brigade = war.unit(unit)
    if brigade.nation != PRC:
        war.send([brigade], to, how)
        return
    if fighters := interceptors(war):
        form = Form("intercept with {unit}", "Intercept it (Op 10)", [one_of(fighters)])
        question = f"{unit} is flying to {war.name(to)}. Do you intercept it?"
        answer = war.offer(US, rule, question, Order(form), PASS, default="pass")
        if answer.verb == "intercept":
            fighter = war.unit(answer.word("unit"))
            salvo = shoot(war, US, fighter, brigade, rule, factor=AIR)
            salvo.record(war)
            for hook in war.scenario.hooks.intercepted:
                hook(war, fighter)
            if salvo.hit and salvo.die <= 2:
                war.rule(rule, "aborted", [unit], unit=unit, area=war.name(to))
            elif salvo.hit:
                war.eliminate([brigade])
            if salvo.hit:
                return
    war.then("land", unit=unit, to=to, how=how)


def land(war: War, unit: str, to: str, how: str) -> None:
    if how == "drop":
        die, outcome = war.attempt(PRC, "op-21", f"the landing of {unit}", LANDING)
        war.rule("op-21", "landing", [unit], [to], unit=unit, die=die, result=outcome.result)
        if not outcome.worth:
            war.eliminate([war.unit(unit)])
            return
    war.send([war.unit(unit)], to, how)
