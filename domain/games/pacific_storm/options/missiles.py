"""Missiles fired at Japan: North Korea's, the defences that meet them, and a nuclear Japan's answer."""

from collections.abc import Iterator

from domain.errors import Refusal
from domain.games.pacific_storm.actions import Order, Scenario, War
from domain.games.pacific_storm.chances import by_height, trial
from domain.games.pacific_storm.options.amending import doing, of, pick_loss, provide
from domain.games.pacific_storm.options.japan import SEA_CONTROL
from domain.games.pacific_storm.rules import chits
from domain.games.pacific_storm.rules.effects import shoot
from domain.games.pacific_storm.rules.forms import PASS, one_of
from domain.games.pacific_storm.scenario import Unit
from domain.games.pacific_storm.situation import Situation
from domain.games.pacific_storm.terms import AIR, GROUND, JAPAN, PRC, SURFACE, US
from domain.rulings import Modifier, total
from domain.tableside import Answer, Form, choice
from domain.tableside.waits import Risk
from domain.waiting import Choice

NORTH = "North Korea"
"""As the firer of a missile. Any other firer is a unit."""
FLIGHT = ("japanese-defence", "american-defence", "impact", "missile-outrage")
"""The stages of a strike. Those that no option provides are left out."""
SHOT_DOWN, BMD_SPENT = "missile shot down", "japanese bmd spent"
NUCLEAR_SEAS = ("yellow-sea", "sea-of-japan", "north-pacific-ocean")
OUTRAGES = {"okinawa": 10, "kyushu": 9}
"""The least roll on which the loss of each brings a nuclear answer."""


def nk_missiles(scenario: Scenario) -> None:
    def offer(war: War, seat: str, number: str) -> None:
        if seat == PRC and number in ("2", "11", "29") and war.times("2") and _targets(war):
            war.then("northern-strike")

    provide(scenario, northern_strike, american_defence, impact)
    scenario.hooks.after_op.append(offer)


def japanese_bmd(scenario: Scenario) -> None:
    _follow_op_25(scenario)
    provide(scenario, japanese_defence)
    scenario.hooks.panels.append(lambda now: {"Japan's BMD chit": "spent" if now.marked(BMD_SPENT) else "held"})


def nuclear_japan(scenario: Scenario) -> None:
    _follow_op_25(scenario)
    provide(scenario, missile_outrage, nuclear_roll, nuclear_answer, tactical_strike)
    scenario.hooks.control_changed.append(_island_lost)
    scenario.hooks.step_end.append(_sea_lost)


def _targets(now: Situation) -> list[Unit]:
    return [unit for unit in now.units(*JAPAN) if now.seat_of(unit) == US]


def _launching(war: War, firer: str, rule: str) -> Order:
    def obey(war: War, answer: Answer) -> None:
        target = war.unit(answer.word("target"))
        if firer != NORTH:
            war.check_use(war.unit(firer))
        area = war.at(target)
        war.rule(rule, "missile", [target], [area], firer=firer, target=target.id, area=war.name(area))
        war.attack(PRC, target)
        war.mark(SHOT_DOWN, 0)
        for stage in FLIGHT:
            if stage in war.scenario.procedures:
                war.then(stage, firer=firer, target=target.id)

    return Order(
        Form("launch at {target}", "Fire a missile at Japan", [one_of(_targets(war), "target", "The target")], rule),
        obey,
    )


def northern_strike(war: War) -> None:
    war.offer(
        PRC, "O12", "Does North Korea fire a missile at Japan?", _launching(war, NORTH, "O12"), PASS, default="pass"
    )


def _follow_op_25(scenario: Scenario) -> None:
    """An SSM attack on Japan becomes an order of its own, so that the defence comes before the hit."""
    if _ssm_orders not in scenario.hooks.effect_orders:
        provide(scenario, american_defence, impact)
        scenario.hooks.effect_orders.append(_ssm_orders)
        scenario.hooks.target_objections.append(_unlaunched)


def _defends(now: Situation) -> bool:
    return "japanese-bmd" in now.scenario.options


def _op_25_rule(now: Situation) -> str:
    return "O26" if _defends(now) else "O25"


def _ssm_orders(war: War, _seat: str) -> list[Order]:
    brigades = filter(of(PRC, "SSM"), war.units()) if doing(war, PRC, "25") else ()
    return [_launching(war, brigade.id, _op_25_rule(war)) for brigade in brigades][:1]


def _unlaunched(now: Situation, target: Unit) -> Iterator[Refusal]:
    if doing(now, PRC, "25") and target in _targets(now):
        yield Refusal(
            _op_25_rule(now), "A missile fired at Japan may be intercepted.", f"Write 'launch at {target.id}'."
        )


def _interception(least: int) -> Risk:
    return trial(lambda die: die >= least, "shoots it down", "misses it")


def _defended(war: War, rule: str, defence: str, die: int, down: bool) -> None:
    war.rule(rule, "missile-defence", defence=defence, die=die, result="shoots it down" if down else "misses it")
    war.mark(SHOT_DOWN, int(down))


def japanese_defence(war: War, **_strike: str) -> None:
    if not war.marked(BMD_SPENT):
        die, outcome = war.attempt(US, "O26", "Japan's missile defence", _interception(3))
        war.mark(BMD_SPENT)
        _defended(war, "O26", "Japan's BMD chit", die, bool(outcome.worth))


def american_defence(war: War, firer: str, target: str) -> None:
    """The text gives the chit's roll only against North Korea. Against Op 25 it is the base game's."""

    def obey(war: War, _answer: Answer) -> None:
        war.check_chit(US, "bmd")
        risk = _interception(2) if firer == NORTH else by_height(high=True, note="The players declare the result.")
        die, outcome = war.attempt(US, rule, "the US missile defence", risk)
        down = bool(outcome.worth) if firer == NORTH else _declared_down(war, rule, die)
        war.spend(US, "bmd")
        _defended(war, rule, "The US BMD chit", die, down)

    rule = "O12" if firer == NORTH else _op_25_rule(war)
    form = chits.playing(war, US, ("bmd",), "Try to shoot it down")
    if form.can_be_filled and not war.marked(SHOT_DOWN):
        play = Order(form, obey, lambda: chits.in_hand(war, US, ("bmd",)))
        war.offer(US, rule, f"{firer} fires at {target}. Do you play BMD?", play, PASS, default="pass")


def _declared_down(war: War, rule: str, die: int) -> bool:
    result = choice("result", "The result", ["hit", "miss"], ["hit" if die >= 2 else "miss"])
    form = Form("result {result}", "The result", [result], declares="shot")
    listed = [Choice("result hit", "It is shot down"), Choice("result miss", "It gets through")]
    question = f"The BMD chit rolled {die}. By the base game, does it hit the missile?"
    return war.ask(US, rule, question, form, listed=lambda: listed).word("result") == "hit"


def impact(war: War, firer: str, target: str) -> None:
    victim = war.unit(target)
    if war.marked(SHOT_DOWN):
        return
    if firer == NORTH:
        risk = trial(lambda die: die <= (2 if victim.kind == GROUND else 1), "a hit", "a miss")
        die, outcome = war.attempt(PRC, "O12", f"the missile strike on {target}", risk)
        hit = bool(outcome.worth)
        war.rule("O12", "strike", [victim], [war.at(victim)], unit=target, die=die, result=outcome.result)
    else:
        salvo = shoot(war, PRC, war.unit(firer), victim)
        salvo.record(war)
        hit = salvo.hit
    if hit:
        war.hit(victim)


def missile_outrage(war: War, firer: str, target: str) -> None:
    if firer == NORTH or not war.unit(target).naval:
        least = 11 if firer == NORTH else 10
        war.then("nuclear-roll", cause=f"{firer}'s missile", least=least, blunted=bool(war.marked(SHOT_DOWN)))


def _first_time(war: War, outrage: str) -> bool:
    first = not war.marked(f"outrage {outrage}")
    war.mark(f"outrage {outrage}")
    return first


def _island_lost(war: War, area: str, seat: str) -> None:
    if seat == PRC and area in OUTRAGES and _first_time(war, area):
        war.then("nuclear-roll", cause=f"the loss of {war.name(area)}", least=OUTRAGES[area])


def _sea_lost(war: War, _seat: str) -> None:
    if war.marked(SEA_CONTROL) and _first_time(war, SEA_CONTROL):
        most = 11 if war.reading("sea-of-japan-roll") == "eleven" else 12
        war.then("nuclear-roll", cause="the loss of the Sea of Japan", least=11, most=most)


def nuclear_roll(war: War, cause: str, least: int, most: int = 12, blunted: bool = False) -> None:
    dice = war.roll(US, "O25", f"Japan's answer to {cause}", dice=2)
    modifiers = [Modifier("O26", "the missile was shot down", -1)] if blunted and _defends(war) else []
    roll = sum(dice) + total(modifiers)
    answers = least <= roll <= most
    result = "Japan answers with nuclear weapons" if answers else "Japan holds back"
    war.rule("O25", "nuclear-roll", modifiers=modifiers, cause=cause, roll=roll, least=least, result=result)
    if answers:
        war.then("nuclear-answer")


def nuclear_answer(war: War) -> None:
    die = war.die(US, "O25", "how far the nuclear exchange goes")
    if die >= 5:
        war.end(US, "nuclear war", "China's side provoked Japan into a wider nuclear war", "O25")
        return
    war.rule("O25", "tactical-strike", die=die)
    war.award(1, "Japan used nuclear weapons", "O25")
    war.then("tactical-strike")


def tactical_strike(war: War) -> None:
    airfields = war.units("north-china", nation=PRC, kinds=[AIR])
    if war.at_war("NK"):
        airfields += [unit for unit in war.units("north-korea", kinds=[AIR]) if unit.nation in (PRC, "NK")]
    if targets := war.units(*NUCLEAR_SEAS, nation=PRC, kinds=[SURFACE]) or airfields:
        war.eliminate([pick_loss(war, US, "O25", "Which unit does Japan's strike destroy?", targets)])
