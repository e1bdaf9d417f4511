"""Philippine insurgents, Burma, the Strait of Malacca and Brunei."""

from collections.abc import Iterator

from domain.games.pacific_storm.actions import Order, Scenario, War
from domain.games.pacific_storm.options.amending import chinese_landing, of, provide, this_op
from domain.games.pacific_storm.rules import events
from domain.games.pacific_storm.rules.forms import PASS
from domain.games.pacific_storm.scenario import Move, Nation, Place, Points, RandomEvent, Shot
from domain.games.pacific_storm.situation import Situation
from domain.games.pacific_storm.terms import AT_WAR, GROUND, GROUND_AIR_POOL, NEUTRAL, PHILIPPINES, PRC, SEATS, US
from domain.rulings import Modifier
from domain.tableside import Answer, Form, choice
from domain.waiting import Choice

INSURGENT_CHITS = 2


def philippine_subversion(scenario: Scenario) -> None:
    def attacked_in_place(war: War, seat: str, number: str) -> None:
        if seat == US and not scenario.ops[number].procedure and _restive(war):
            war.then("defend-with-insurgents")

    def attacked_by_landing(war: War, move: Move) -> None:
        if war.state.op and war.state.op.seat == move.seat == US and move.to in _restive(war):
            war.then("defend-with-insurgents")

    def unrest(war: War, roll: str) -> None:
        """Judged as the event is rolled, for its declared effects may be what brings the Philippines in."""
        war.then("event-effects", seat=events.roller(war), roll=roll)
        if war.at_war("PH"):
            war.then("philippine-unrest")

    for roll in ("1-1", "1-2"):
        scenario.events[roll].procedure = unrest
    hooks = scenario.hooks
    provide(scenario, defend_with_insurgents, philippine_unrest)
    hooks.effect_orders.append(lambda war, seat: [_rising(war)] if seat == PRC and war.state.op else [])
    hooks.before_op.append(attacked_in_place)
    hooks.entered.append(attacked_by_landing)
    hooks.strength.append(_insurgent_support)
    hooks.panels.append(lambda now: {"Insurgent chits": str(_insurgents_left(now))})


def _insurgents_left(now: Situation) -> int:
    return INSURGENT_CHITS - sum(bool(now.marked(f"insurgents {area}")) for area in PHILIPPINES)


def _restive(now: Situation) -> list[str]:
    """The islands on which an insurgent chit can be played now."""
    unused = [area for area in PHILIPPINES if not now.marked(f"insurgents {area}")] if _insurgents_left(now) else []
    return [area for area in unused if now.contested(area) and now.units(area, nation=PRC, kinds=[GROUND])]


def _rising(war: War) -> Order:
    def obey(war: War, answer: Answer) -> None:
        area = answer.word("area")
        war.mark(f"insurgents {area}", this_op(war))
        war.rule("O11", "insurgents", areas=[area], area=war.name(area))

    areas = _restive(war)
    form = Form("insurgents in {area}", "Play an insurgent chit", [choice("area", "The island", areas)], "O11")
    return Order(
        form, obey, lambda: [Choice(f"insurgents in {area}", f"Insurgents in {war.name(area)}") for area in areas]
    )


def defend_with_insurgents(war: War) -> None:
    if _restive(war):
        question = "The US side may attack in the Philippines in this Op. Do you play an insurgent chit?"
        war.offer(PRC, "O11", question, _rising(war), PASS, default="pass")


def _insurgent_support(now: Situation, shot: Shot) -> Iterator[Modifier]:
    risen = now.state.op and now.marked(f"insurgents {shot.area}") == this_op(now)
    if risen and shot.factor == GROUND and of(PRC, GROUND)(shot.firer) and now.at(shot.firer) == shot.area:
        yield Modifier("O11", "insurgent support", 1, areas=[shot.area])


def philippine_unrest(war: War) -> None:
    if units := [unit.id for unit in war.units(nation="PH") if war.on_map(unit)]:
        drawn = war.draw(PRC, "O11", "the Philippine unit lost to subversion", units)
        war.rule("O11", "subversion", [drawn], unit=drawn)
        war.withdraw([war.unit(drawn)])


def burma(scenario: Scenario) -> None:
    scenario.events["4-3"] = RandomEvent("Burma clashes with Thailand", _burma_clashes, "O15")


def _burma_clashes(war: War, roll: str) -> None:
    if war.rolled(roll) > 1:
        events.no_event(war, roll, "Burma and Thailand clash only once")
        return
    die = war.die(US, "O15", "the US units sent to Thailand")
    count = 1 if die <= 4 else 2
    war.rule("O15", "burma", die=die, count=count)
    war.then("divert", count=count, pools=[GROUND_AIR_POOL], or_map=True)


def malacca(scenario: Scenario) -> None:
    def both_shores(now: Situation) -> Iterator[Points]:
        if all(now.units(shore, nation=PRC, kinds=[GROUND]) for shore in ("singapore", "sumatra")):
            yield Points(1, "Chinese troops stand on both shores of the Strait of Malacca", "O20")

    scenario.hooks.ledger.append(both_shores)


def brunei(scenario: Scenario) -> None:
    def alarms_malaysia(war: War, move: Move) -> None:
        if chinese_landing(move, "brunei") and war.state.nations["MY"] == NEUTRAL:
            war.join("MY", "O31")

    strait = "karimata-strait"
    scenario.nations["BN"] = Nation("BN", "Brunei", US, AT_WAR)
    scenario.places["brunei"] = Place("brunei", "Brunei", "land", (113.5, 4.3), "BN", True, (strait,), {strait})
    scenario.places[strait].borders.add("brunei")
    scenario.points["brunei"] = (1, "printed")
    for seat in SEATS:
        scenario.raids[seat].add(("brunei", "borneo"))
    scenario.hooks.entered.append(alarms_malaysia)
