"""Random events: those that the scenario changes or names. The players declare the effects of the rest."""

from itertools import product

from domain.games.pacific_storm import facts
from domain.games.pacific_storm.actions import Order, War
from domain.games.pacific_storm.chances import by_height, trial
from domain.games.pacific_storm.scenario import Move, RandomEvent
from domain.games.pacific_storm.terms import ELIMINATED, GROUND, NEUTRAL, OUT, PRC, US
from domain.tableside import Form

DEFECTIONS = {"6-2": ("JP", 2), "6-3": ("AU", 1), "2-1": ("VN", 1)}
"""By roll, the ally that drops out, and what China gains if the US side keeps it in (H7)."""
LOYALTY = trial(lambda die: die < 5, "loyal", "lost")


def event_check(war: War, seat: str, highest: int) -> None:
    if war.die(seat, "sequence", f"a random event (on {highest} or less)") > highest:
        return
    roll = "-".join(map(str, war.roll(seat, "events", "which random event", dice=2)))
    war.emit(facts.EventRolled(roll), war.play.ruling(war.scenario.events[roll].rule, "event", roll=roll))
    war.then("event", roll=roll)
    war.then("after-event", roll=roll)


def roller(war: War) -> str:
    """The seat whose event step it is."""
    return war.state.phase.partition(" ")[0]


def event(war: War, roll: str) -> None:
    if procedure := war.scenario.events[roll].procedure:
        procedure(war, roll)
    else:
        war.then("event-effects", seat=roller(war), roll=roll)


def after_event(war: War, roll: str) -> None:
    for hook in war.scenario.hooks.after_event:
        hook(war, roll)


def no_event(war: War, roll: str, why: str) -> None:
    war.rule(war.scenario.events[roll].rule, "no-event", roll=roll, why=why)


def drop_out(war: War, roll: str) -> None:
    nation, price = DEFECTIONS[roll]
    ally = war.scenario.nations[nation]
    if not war.at_war(nation):
        no_event(war, roll, f"{ally.name} is not in the war")
    elif war.marked(f"committed {nation}"):
        no_event(war, roll, f"{ally.name} is in the war to its end")
    elif ally.seat == US and not war.marked("superpower diplomacy") and _cancelled(war, ally.name, price):
        war.mark("superpower diplomacy")
        war.rule("H7", "kept-in", nation=ally.name, points=price)
        war.award(price, f"US diplomacy keeps {ally.name} in the war", "H7")
    else:
        war.leave(nation, war.scenario.events[roll].rule)


def _cancelled(war: War, name: str, price: int) -> bool:
    question = f"{name} is about to drop out. Once in the game you may cancel that, and China gains {price}."
    orders = Order(Form("cancel", f"Keep {name} in the war")), Order(Form("pass", f"Let {name} go"))
    return war.offer(US, "H7", question, *orders, default="pass").verb == "cancel"


def kyushu_invaded(war: War, move: Move) -> None:
    if move.to == "kyushu" and move.seat == PRC and any(unit.kind == GROUND for unit in move.units):
        war.mark("committed JP")


def okinawa_evacuated(war: War, nation: str, status: str) -> None:
    if (nation, status) == ("JP", OUT) and war.state.control.get("okinawa") == PRC:
        war.award(1, "China held Okinawa when Japan left the war", "H2")


def land_front(war: War, roll: str) -> None:
    if war.state.nations["VN"] == OUT:
        no_event(war, roll, "Vietnam has dropped out")
        return
    die = war.die(PRC, "event-2-2", "the units drawn off to the Vietnamese front", by_height(high=False))
    war.reading("land-front")
    war.rule("event-2-2", "land-front", die=die)
    war.then("remove", seat=PRC, count=die, rule="event-2-2")


def taiwan_revolts(war: War, _roll: str) -> None:
    turncoats = war.units(trait="ex-taiwan")
    if not turncoats:
        war.then("remove", seat=US, count=1, areas=["taiwan"], fate=ELIMINATED, rule="event-4-4", may=True)
        return
    rolling = [unit.id for unit in turncoats if unit.kind != GROUND]
    rolls = {name: war.attempt(PRC, "event-4-4", f"the loyalty of {name}", LOYALTY) for name in rolling}
    for unit in turncoats:
        if unit.id in rolls:
            die, outcome = rolls[unit.id]
            war.rule("event-4-4", "loyalty", [unit], unit=unit.id, die=die, result=outcome.result)
            war.eliminate([] if outcome.worth else [unit])
        elif war.steps_left(unit) == 1 and war.reading("revolt") == "eliminates":
            war.rule("event-4-4", "mutiny", [unit], unit=unit.id)
            war.eliminate([unit])
        else:
            war.rule("event-4-4", "unrest", [unit], unit=unit.id)
            war.hit(unit)


def british(war: War, roll: str) -> None:
    if war.state.nations["UK"] == NEUTRAL:
        war.join("UK", "britain")
    else:
        war.then("event-effects", seat=roller(war), roll=roll)


def double_action(war: War, roll: str) -> None:
    war.rule("sequence", "double-action", seat=roller(war), cause=f"event {roll}")
    war.mark(f"double {roller(war)}")


def table() -> dict[str, RandomEvent]:
    events = {
        f"{first}-{second}": RandomEvent("", rule="base-events") for first, second in product(range(1, 7), repeat=2)
    }
    for rolls, title, procedure, rule in (
        ("1-3 1-4", "Britain intervenes", british, "britain"),
        ("2-1", "Vietnam drops out", drop_out, "event-2-1"),
        ("2-2 3-1", "The Vietnamese front heats up", land_front, "event-2-2"),
        ("4-4 4-5", "Taiwan revolts", taiwan_revolts, "event-4-4"),
        ("5-1 5-2 5-3 5-4", "A double action", double_action, "sequence"),
        ("6-2", "Japan drops out", drop_out, "drop-outs"),
        ("6-3", "Australia drops out", drop_out, "drop-outs"),
    ):
        events |= {roll: RandomEvent(title, procedure, rule) for roll in rolls.split()}
    return events
