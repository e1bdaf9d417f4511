"""Multiple Ops: how many a step holds, and the chits that add to them or break in on them."""

from dataclasses import replace

from domain.games.pacific_storm.actions import Order, Scenario, War
from domain.games.pacific_storm.options.amending import caught_unready, provide
from domain.games.pacific_storm.options.multiple_ops.limits import SPEC_OPS, impose_limits, spec_ops_played
from domain.games.pacific_storm.rules import chits, events
from domain.games.pacific_storm.rules.chits import C4I
from domain.games.pacific_storm.rules.forms import PASS
from domain.games.pacific_storm.scenario import RandomEvent
from domain.games.pacific_storm.situation import Situation
from domain.games.pacific_storm.state import OPS_CLOSED
from domain.games.pacific_storm.terms import PRC, SEATS, US, enemy
from domain.rulings import Modifier, total
from domain.tableside import Answer, Form, choice
from domain.waiting import Choice

ALLOWANCE = "ops allowed"


def multiple_ops(scenario: Scenario) -> None:
    scenario.steps = [replace(step, event_on=4) if step.kind == "event" else step for step in scenario.steps]
    scenario.action_limit = 20
    scenario.opening_chits = dict.fromkeys(SEATS, 3)
    scenario.opening_bans.discard(C4I)
    scenario.ops["28"] = replace(scenario.ops["28"], procedure=_assassins_mace, rule="O22.10", habit=1)
    for roll in ("5-1", "5-2", "5-3", "5-4"):
        scenario.events[roll] = RandomEvent("One more Op", _windfall, "O22.1")
    provide(scenario, fourth_chit, action, offer_c4i, contest_c4i, roll_for_ops, offer_interruption, late_spec_ops)
    hooks = scenario.hooks
    hooks.free_orders.remove(chits.c4i_orders)
    hooks.free_orders.append(_spec_ops_orders)
    hooks.after_setup.append(lambda war: war.then("fourth-chit"))
    hooks.nlos.append(caught_unready)
    hooks.step_end.append(lambda war, _seat: war.mark(ALLOWANCE, 0))
    hooks.panels.append(_panel)
    impose_limits(scenario)


def _panel(now: Situation) -> dict[str, str]:
    begun = sum(done.seat == now.state.acting for done in now.state.step_ops)
    return {"Ops in this step": f"{begun} of {now.marked(ALLOWANCE)}"} if now.marked(ALLOWANCE) else {}


def fourth_chit(war: War) -> None:
    die = war.die(None, "O22.13", "a fourth Hyperwar chit")
    lucky = PRC if die <= 2 else US if die <= 4 else ""
    war.rule("O22.13", "fourth-chit", die=die, side=lucky or "neither side")
    if lucky:
        war.then("draw-chit", seat=lucky)


def _assassins_mace(war: War, seat: str) -> None:
    sides = (enemy(seat), seat, "neither")
    form = Form("loser {side}", "Say who lost", [choice("side", "The loser", sides)], declares="mace")
    question = "Resolve Assassin's Mace by the base game. Who lost?"
    answer = war.ask(seat, "O22.10", question, form, listed=lambda: [Choice(f"loser {side}", side) for side in sides])
    war.rule("O22.10", "mace", side=answer.word("side").replace("neither", "neither side"))


def _blinded(now: Situation, seat: str) -> bool:
    """Whether the seat has lost an Assassin's Mace. It is read from the declarations, so it follows a correction."""
    return any(made.answer.word("side") == seat for made in now.state.declared("mace"))


def _windfall(war: War, roll: str) -> None:
    seat = events.roller(war)
    if _blinded(war, seat):
        events.no_event(war, roll, f"{seat} lost Assassin's Mace")
    else:
        war.mark(f"double {seat}")


def action(war: War, seat: str) -> None:
    war.then("offer-c4i", seat=seat, interrupting=False)
    war.then("roll-for-ops", seat=seat)
    war.then("late-spec-ops", seat=seat)


def offer_c4i(war: War, seat: str, interrupting: bool) -> None:
    """Whoever holds enough chits of any kind is asked, so that the question tells nothing."""

    def obey(war: War, _answer: Answer) -> None:
        if needed > 1 and not could_hold():
            war.refuse("O22.10", f"{seat} lost Assassin's Mace, and must play both of its C4I chits together.")
        for _ in range(needed):
            war.spend(seat, C4I)
        war.then("contest-c4i", seat=seat, played=needed, interrupting=interrupting)

    def could_hold() -> bool:
        return hand.count(C4I) + war.state.held.get(seat, 0) - len(hand) >= needed

    needed, hand = 2 if _blinded(war, seat) else 1, war.state.hands.get(seat, [])
    form = chits.playing(war, seat, (C4I,), "Play both C4I chits" if needed > 1 else "Play C4I")
    unplayed = war.scenario.cups[seat].get(C4I, 0) - war.state.spent.get(seat, []).count(C4I)
    if min(unplayed, war.state.held.get(seat, 0)) >= needed:
        play = Order(form, obey, lambda: chits.in_hand(war, seat, (C4I,)) if could_hold() else [])
        rule, gain = (
            ("O22.8", "to break in with an Op") if interrupting else ("O22.1", "for one more Op, before you roll")
        )
        war.offer(seat, rule, f"Do you play C4I {gain}?", play, PASS, default="pass")


def contest_c4i(war: War, seat: str, played: int, interrupting: bool) -> None:
    if not chits.countered(war, seat):
        if interrupting:
            war.rule("O22.8", "interruption", seat=seat)
            war.then("op", seat=seat)
        else:
            war.mark(f"c4i op {seat}")
    elif played > 1:
        war.then("contest-c4i", seat=seat, played=played - 1, interrupting=interrupting)
    else:
        war.rule("chits", "c4i-cancelled", seat=seat)


def roll_for_ops(war: War, seat: str) -> None:
    war.play.declared("mace")  # So that this roll is listed if the loser is corrected later.
    die = war.die(seat, "O22.1", "the number of Ops")
    modifiers = [Modifier("O22.1", "the opening of the war", 2)] if war.opening else []
    if _blinded(war, seat):
        modifiers.append(Modifier("O22.10", "losing Assassin's Mace", -1))
    roll, bonuses = die + total(modifiers), (f"double {seat}", f"c4i op {seat}")
    rolled, extra = 1 if roll <= 2 else 2 if roll <= 5 else 3, sum(map(war.marked, bonuses))
    war.rule("O22.1", "ops", modifiers=modifiers, seat=seat, die=die, roll=roll, extra=extra, ops=rolled + extra)
    for bonus in bonuses:
        war.mark(bonus, 0)
    war.mark(ALLOWANCE, rolled + extra)
    war.then("op", seat=seat)
    for _ in range(rolled + extra - 1):
        war.then("offer-interruption", seat=enemy(seat))
        war.then("op", seat=seat)


def offer_interruption(war: War, seat: str) -> None:
    if all(done.seat != seat for done in war.state.step_ops):
        war.then("offer-c4i", seat=seat, interrupting=True)


def _spec_ops_orders(war: War, seat: str) -> list[Order]:
    def obey(war: War, _answer: Answer) -> None:
        war.spend(seat, SPEC_OPS)
        war.mark(OPS_CLOSED, len(war.state.ops))
        war.then("effects", seat=seat)

    form = chits.playing(war, seat, (SPEC_OPS,), "Play Spec Ops, at no cost")
    return [Order(form, obey, lambda: chits.in_hand(war, seat, (SPEC_OPS,)))]


def late_spec_ops(war: War, seat: str) -> None:
    [play] = _spec_ops_orders(war, seat)
    unplayed = war.scenario.cups[seat].get(SPEC_OPS, 0) > war.state.spent.get(seat, []).count(SPEC_OPS)
    if unplayed and play.form.can_be_filled and not spec_ops_played(war, seat):
        war.offer(seat, "O22.7", "Your Ops are done. Do you play Spec Ops?", play, PASS, default="pass")
