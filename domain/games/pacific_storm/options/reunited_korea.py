"""One Korea, neutral until China attacks it, and the table on which that war is fought."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from domain.errors import Refusal
from domain.games.pacific_storm.actions import Order, Scenario, War
from domain.games.pacific_storm.options.amending import KOREAS, of, pick_loss, present, provide, restart
from domain.games.pacific_storm.options.us_forces import KOREAN_SEAS
from domain.games.pacific_storm.rules import korea
from domain.games.pacific_storm.rules.forms import one_of
from domain.games.pacific_storm.scenario import Place, Unit
from domain.games.pacific_storm.situation import Situation, Zone
from domain.games.pacific_storm.terms import AIR, GROUND, NAVAL, NORTH_KOREA, PRC, US, US_BASES
from domain.rulings import Modifier, total
from domain.tableside import Answer, Form, number

KOREA, NORTH_CHINA = "korea", "north-china"
RAIDS = {US: (KOREA, NORTH_CHINA), PRC: (NORTH_CHINA, KOREA)}
KIMIST_FACTORS = 3


@dataclass(frozen=True)
class Result:
    chinese_ground: int
    chinese_air: int = 0
    allied: int = 0
    """Units or steps in Korea."""
    allied_kinds: tuple[str, ...] = (GROUND,)
    winner: str = ""


TABLE = (
    Result(3, 1, winner=US),
    Result(2, 1),
    Result(1, 1),
    Result(2, allied=1, allied_kinds=(GROUND, AIR)),
    Result(1, allied=2, allied_kinds=(GROUND, AIR)),
    Result(1, allied=1),
    Result(1, allied=2),
    Result(1, winner=PRC),
)
"""By the modified roll, from 0."""


def reunited_korea(scenario: Scenario) -> None:
    _redraw(scenario)
    for unit in [*scenario.select("NK"), *scenario.select("SK", "MARINE")]:
        del scenario.units[unit.id]
    del scenario.nations["NK"]
    scenario.nations["SK"].name = "Korea"
    restart(scenario, {"US-MECH-1": US_BASES, "US-F16-1": "honshu"})
    restart(
        scenario, {unit.id: KOREA if unit.nation == "SK" else US_BASES for unit in scenario.select(start="south-korea")}
    )
    for wing in present(scenario, "US-F16-1"):
        wing.allowed = ("guam", US_BASES)

    scenario.zones["one-korea"] = Zone(
        "O28", "No unit of China's side stays there.", lambda unit: scenario.seat_of(unit) == PRC, {KOREA}
    )
    scenario.points |= {"korea-won": (3, "printed"), "korea-lost": (-2, "printed")}
    ops = scenario.ops
    ops["2"].seats, ops["11"].procedure = (PRC,), _resolve
    ops["29"].bar, ops["29"].rule = lambda _now, _seat: "No North Korea is left to make the threat.", "O28"
    for seat, way in RAIDS.items():
        scenario.raids[seat].add(way)
    provide(scenario, korean_losses)
    scenario.hooks.raid_objections.append(_raid_objections)
    scenario.hooks.target_objections.append(_at_peace)
    scenario.hooks.airlift_orders.append(_prepositioned)


def _redraw(scenario: Scenario) -> None:
    places, old = scenario.places, {"south-korea", *NORTH_KOREA}
    borders = {*KOREAN_SEAS, NORTH_CHINA}
    for area in old:
        del places[area]
    for place in places.values():
        place.borders -= old
        # An area with no borders is one whose neighbours are unknown, and one known neighbour would hide the rest.
        if place.borders and place.id in borders:
            place.borders.add(KOREA)
    places[KOREA] = Place(KOREA, "Korea", "land", (127.2, 38), "SK", True, KOREAN_SEAS, borders, air={US: 10})


def _raid_objections(now: Situation, way: tuple[str, str]) -> Iterator[Refusal]:
    if way in RAIDS.values() and (why := korea.resolve_bar(now, now.state.acting)):
        yield Refusal("O28", f"{why} Raids across the border run only while it is being fought.")


def _at_peace(now: Situation, target: Unit) -> Iterator[Refusal]:
    if now.at(target) in KOREAS and korea.victor(now) == US:
        yield Refusal("O28", "China's side has lost the Korean war, and may no longer attack into Korea.")


def _prepositioned(war: War, seat: str) -> list[Order]:
    def obey(war: War, answer: Answer) -> None:
        brigade = war.unit(answer.word("unit"))
        if war.marked("korean depots"):
            war.refuse("O28", "The depots in Korea equip only one brigade.")
        if korea.victor(war) == PRC:
            war.refuse("O28", "China has won in Korea, which is now closed.")
        war.check_use(brigade)
        war.mark("korean depots")
        war.send([brigade], KOREA, "airlift")

    brigades = one_of(filter(of(US, "MECH"), war.units(US_BASES)))
    form = Form("equip {unit} in korea", "Fly a mechanised brigade to its depots in Korea", [brigades], "O28")
    return [Order(form, obey)] if seat == US else []


def _factors(war: War, unit: Unit) -> int:
    """Its anti-ground value. One that the text lacks is declared once for each type of counter."""
    if "kimist" in unit.traits:
        return KIMIST_FACTORS
    if (known := war.factor(unit, GROUND)) is not None:
        return known
    counter = f"{unit.nation} {unit.type}{' reduced' * (war.steps_left(unit) < unit.steps)}"
    value = number("value", "Its anti-ground value", 0, 12, [1, 2, 3])
    question = f"What is the anti-ground value of a {counter} counter?"
    return int(war.play.known(f"{counter} ground", war.seat_of(unit), "O28", question, value))


def _weight(war: War, units: Sequence[Unit], whose: str, per: int, by: int) -> Modifier:
    factors = sum(_factors(war, unit) for unit in units)
    return Modifier("O28", f"{factors} {whose} anti-ground factors", by * (factors // per), [unit.id for unit in units])


def _row(roll: int) -> int:
    return max(0, min(roll, len(TABLE) - 1))


def _resolve(war: War, seat: str) -> None:
    chinese = [unit for unit in war.units(NORTH_CHINA, nation=PRC, kinds=[GROUND, AIR]) if unit.type != "MARCORPS"]
    allied = [
        *war.units(KOREA, seat=US, kinds=[GROUND, AIR]),
        *war.units("honshu", "kyushu", seat=US, kinds=[AIR]),
        *war.units(*KOREAN_SEAS, seat=US, trait="korea-support"),
    ]
    modifiers = [_weight(war, chinese, "Chinese", 10, 1), _weight(war, allied, "allied", 5, -1)]
    risk = korea.risk(seat, modifiers, lambda roll: TABLE[_row(roll)].winner or korea.STALEMATE)
    die = war.die(seat, "O28", "the Korean war", risk)
    roll = die + total(modifiers)
    war.reading("korean-table-ends")
    result = TABLE[_row(roll)]
    outcome = result.winner or korea.STALEMATE
    told = korea.in_words(outcome)
    war.rule("O28", "korea", areas=[KOREA], modifiers=modifiers, die=die, roll=roll, result=outcome, told=told)
    war.then("korean-losses", seat=PRC, count=result.chinese_ground, kinds=[GROUND])
    war.then("korean-losses", seat=PRC, count=result.chinese_air, kinds=[AIR])
    war.then("korean-losses", seat=US, count=result.allied, kinds=result.allied_kinds)
    if result.winner:
        korea.decide(war, result.winner)
    if result.winner == US:
        war.withdraw(war.units(nation="SK"))
    elif result.winner == PRC:
        war.eliminate([*war.units(KOREA, kinds=[GROUND, AIR]), *war.units(nation="SK", kinds=NAVAL)])
        war.leave("SK", "O28")


def korean_losses(war: War, seat: str, count: int, kinds: Sequence[str]) -> None:
    """China loses whole units, the Kimists first. The US side loses steps."""
    units = war.units(NORTH_CHINA, nation=PRC, kinds=kinds) if seat == PRC else war.units(KOREA, seat=US, kinds=kinds)
    if not count or not units:
        return
    kimists = [unit for unit in units if "kimist" in unit.traits]
    unit = pick_loss(war, seat, "O28", f"The Korean war takes {count} more. Which is next?", kimists[:1] or units)
    if seat == US and war.steps_left(unit) > 1:
        war.hit(unit)
    else:
        war.eliminate([unit])
    war.then("korean-losses", seat=seat, count=count - 1, kinds=kinds)
