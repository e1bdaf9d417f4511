"""The scenario as printed, which the options then amend."""

from collections.abc import Callable, Iterator, Mapping

from domain.errors import Refusal
from domain.games.pacific_storm import forces
from domain.games.pacific_storm.actions import Scenario
from domain.games.pacific_storm.options.amending import of
from domain.games.pacific_storm.rules import (
    airborne,
    chits,
    deployment,
    effects,
    events,
    korea,
    operations,
    sequence,
    victory,
)
from domain.games.pacific_storm.scenario import Move, Procedure, Quota, Step, Unit
from domain.games.pacific_storm.situation import Situation, Zone
from domain.games.pacific_storm.terms import (
    AIR,
    GROUND,
    JAPAN,
    MAINLAND,
    NEAR_SEAS,
    NORTH_KOREA,
    OUT,
    PRC,
    SEATS,
    SUB,
    SURFACE,
    US,
    US_BASES,
)
from domain.games.pacific_storm.view.wordings import WORDINGS

PROCEDURES: dict[str, Procedure] = {
    procedure.__name__.replace("_", "-"): procedure
    for procedure in (
        *(deployment.deploy, deployment.arrive, deployment.rebase, deployment.remove, deployment.divert),
        *(sequence.begin, sequence.step, sequence.action, sequence.step_end, sequence.judge),
        *(sequence.op, sequence.conduct, sequence.after_op, sequence.russian_action, sequence.sudden_death),
        *(events.event_check, events.event, events.after_event, effects.effects, effects.event_effects),
        *(chits.draw_chit, chits.c4i, airborne.fly, airborne.land),
        *(operations.replace_heavy, operations.replace_light, operations.replace_air, operations.replace_naval),
    )
}


def printed(data: forces.Data, taken: Mapping[str, str], readings: Mapping[str, str]) -> Scenario:
    forces.check_names(data)
    steps = sorted(forces.rows(data, "steps"), key=lambda step: step[1]["order"])
    scenario = Scenario(
        places=forces.places(data),
        nations=forces.nations(),
        units=forces.units(data, taken),
        points={
            item: (row["points"], forces.source(data, f"points {item} points"))
            for item, row in forces.rows(data, "points")
        },
        chit_names={chit.casefold(): row["name"] for chit, row in forces.rows(data, "chits")},
        cups={seat: {chit.casefold(): row[seat.lower()] for chit, row in forces.rows(data, "chits")} for seat in SEATS},
        steps=[Step(name, row["seat"], row["kind"], row["event_on"] or 0) for name, row in steps],
        options=taken,
        events=events.table(),
        ops=operations.table(),
        endings=victory.endings(),
        procedures=dict(PROCEDURES),
        words=dict(WORDINGS),
    )
    forces.expand_groups(scenario)
    forces.plan_arrivals(scenario)
    _capacities(scenario)
    scenario.quotas, scenario.zones = _quotas(scenario), _zones(scenario)
    both_ways = {("malaya", "singapore"), ("singapore", "malaya")}
    scenario.raids = {PRC: {*both_ways, ("kyushu", "honshu")}, US: {*both_ways, ("honshu", "kyushu")}}
    scenario.barred_raids = {("vietnam", "south-china"), ("south-china", "vietnam"), ("taiwan", "central-china")}
    wolves = {(unit.nation, unit.type) for unit in scenario.select("", "SSX", "SSN", "SSGN")}
    scenario.lone_wolves = {wolf: int(wolf == ("RU", "SSN")) for wolf in sorted(wolves)}
    if readings["last-action"] == "at-once":
        scenario.endings["win-us-b"].moment = "prc-action"
    hooks = scenario.hooks
    hooks.free_orders.append(chits.c4i_orders)
    hooks.entered.append(events.kyushu_invaded)
    hooks.nation_changed.append(events.okinawa_evacuated)
    hooks.use_objections.append(operations.misfits)
    hooks.move_objections.append(_british_arrival)
    return scenario


def _capacities(scenario: Scenario) -> None:
    places = scenario.places
    for area in ("honshu", "vietnam"):
        places[area].air[US] = 10
    for area in (*MAINLAND, "north-korea", "russia"):
        places[area].air[PRC] = 10
    for coast in NORTH_KOREA[1:]:
        places[coast].naval[PRC] = 5
    places["singapore"].naval[US] = 3
    places[US_BASES].air[US] = places[US_BASES].naval[US] = None


def _quotas(scenario: Scenario) -> dict[str, Quota]:
    seas = scenario.areas("sea")
    forward = scenario.areas("sea", "land")
    return {
        "cvl-at-sea": Quota("Chinese CVL at sea", of(PRC, "CVL"), seas, 1),
        "sag-at-sea": Quota("Chinese SAGs at sea", of(PRC, "SAG"), seas, 2),
        "mainland-surface": Quota("surface units in a mainland area", of(PRC, SURFACE), MAINLAND, 6, each=True),
        "taiwan-surface": Quota("surface units in Taiwan", of(PRC, SURFACE), ("taiwan",), 3),
        "ssn-at-sea": Quota("Chinese SSNs at sea", of(PRC, "SSN"), seas, 2),
        "ssk-at-sea": Quota("Chinese SSKs at sea", of(PRC, "SSK", "SSKX"), seas, 2),
        "ssx-at-sea": Quota("Chinese SSX at sea", of(PRC, "SSX"), seas, 1),
        "mainland-subs": Quota("submarines in a mainland area", of(PRC, SUB), MAINLAND, 4, each=True),
        "taiwan-subs": Quota("submarine in Taiwan", of(PRC, SUB), ("taiwan",), 1),
        "australia": Quota("Australian unit forward", of("AU"), forward, 1),
        "north-korean-coasts": Quota(
            "North Korean SSKs on one coast, so that each has one",
            of("NK", "SSK"),
            NORTH_KOREA[1:],
            max(1, len(scenario.select("NK", "SSK")) - 1),
            each=True,
        ),
    }


def _zones(scenario: Scenario) -> dict[str, Zone]:
    def side(seat: str) -> Callable[[Unit], bool]:
        return lambda unit: scenario.seat_of(unit) == seat and unit.kind != AIR

    def kyushu_lost(now: Situation) -> bool:
        return now.state.control.get("kyushu") == PRC and not now.contested("kyushu")

    ashore, strait = ("land", "box"), {"kyushu-strait"}
    return {
        "japanese-air": Zone("H8", "Japan's air units base only in Japan.", of("JP", AIR), {*JAPAN}, only=True),
        "japanese-ground": Zone(
            "areas", "Japan's troops land only in Japan.", of("JP", GROUND), {*JAPAN}, True, ashore
        ),
        "acv": Zone("areas", "It keeps to the four seas off China.", of(PRC, "ACV"), {*NEAR_SEAS}, True, ("sea",)),
        "spratlys": Zone(
            "areas",
            "Only light ground units land there.",
            lambda u: u.kind == GROUND and "light" not in u.traits,
            {"spratlys"},
        ),
        "us-closed": Zone(
            "areas", "The US side's ships and troops never do.", side(US), {*MAINLAND, *NORTH_KOREA, "russia"}
        ),
        "prc-closed": Zone(
            "areas", "China's side's ships and troops never do.", side(PRC), {"honshu", "java", US_BASES, "vietnam"}
        ),
        "lost-korea": Zone(
            "areas",
            "China has won the war there.",
            side(US),
            {"south-korea"},
            when=lambda now: korea.victor(now) == PRC,
        ),
        "north-korean-harbours": Zone("stacking", "Name one of its coasts.", lambda unit: unit.naval, {"north-korea"}),
        "prc-kyushu-strait": Zone(
            "areas",
            "It is closed until Japan leaves the war.",
            side(PRC),
            strait,
            when=lambda now: now.state.nations["JP"] != OUT,
        ),
        "us-kyushu-strait": Zone("kyushu", "China holds Kyushu.", side(US), strait, when=kyushu_lost),
        "russian-ground": Zone(
            "areas",
            "Russia's troops land only on Kyushu.",
            of("RU", GROUND),
            {"russia", "kyushu"},
            True,
            ashore,
            lambda now: now.readings["russian-troops"] == "kyushu",
        ),
    }


def _british_arrival(now: Situation, move: Move) -> Iterator[Refusal]:
    arriving = any(unit.nation in ("UK", "FR") and not now.in_play(unit) for unit in move.units)
    if arriving and move.to == "guam" and PRC in now.holders("guam"):
        yield Refusal("britain", "An intervention force cannot arrive on Saipan/Guam while it is contested.")
