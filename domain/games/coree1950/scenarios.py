"""10: the three set-ups."""

from collections.abc import Collection, Mapping

from domain.games.coree1950.data import Data
from domain.games.coree1950.facts.turn import SetUp
from domain.games.coree1950.rules.reinforcement.points import group_of
from domain.games.coree1950.terms import (
    ELIMINATED,
    HQ_X,
    NK_105,
    NO,
    NORTH_ZONE,
    POOL,
    REDUCED,
    SECOND_NAMES,
    SU,
    US_MARINES,
)

TITLES = {"1": "Invasion", "2": "Counter Attack", "3": "Intervention"}
SET_ASIDE = ("NK-HQ-III", "CH-HQ-XIII", "CH-HQ-IX")  # They come with the intervention (9.4).

INVASION = {  # 10.1.1
    "29": "NK-10 NK-15",
    "43": "NK-13",
    "51": "NK-6 NK-1",
    "52": "NK-4 NK-105 NK-HQ-I",
    "53": "NK-3",
    "54": "NK-2 NK-12 NK-12arm NK-HQ-II",
    "55": "NK-5",
    "56": "SK-1",
    "57": "SK-7 SK-CAP SK-HQ-I",
    "59": "SK-6",
    "65": "SK-8",
    "70": "SK-2",
    "74": "SK-HQ-II",
    "82": "SK-5",
    "86": "SK-3",
    "96": "SK-1Mar",
}
COUNTER_ATTACK = {  # 10.2.1
    "93": "NK-6 NK-7",
    "84": "NK-2 NK-4 NK-HQ-II",
    "85": "NK-9 NK-10",
    "77": "NK-1 NK-13",
    "78": "NK-3 NK-8",
    "79": "NK-15 NK-HQ-I",
    "80": "NK-12 NK-5",
    "57": "NK-18",
    "51": "NK-19",
    "46": "NK-27",
    "86": "SK-1 US-1Cav US-70/1Cav",
    "88": "SK-6 SK-8 SK-HQ-I",
    "89": "SK-3 SK-CAP SK-HQ-II",
    "94": "US-25 US-89/25",
    "87": "US-2 US-72/2",
    "95": "US-24 US-6/24 UN-27/CW",
    "96": "SK-1Mar US-1Mar US-1/1Mar",
}
FREELY_PLACED = ("NK-12arm", "NK-16arm", "NK-17arm", "NK-42arm", NK_105, "US-HQ-I", "US-HQ-IX")
INTERVENTION = {  # 10.3.1
    "1": "NK-27 NK-47",
    NORTH_ZONE: "NK-5 NK-12 NK-24 NK-38 NK-41 NK-HQ-I NK-HQ-II NK-HQ-III",
    "3": "CH-HQ-XIII",
    "5": "CH-HQ-IX",
    "6": "CH-20 CH-27",
    "12": "CH-50 CH-66",
    "13": "CH-39 CH-40",
    "14": "CH-38",
    "15": "CH-42",
    "16": "CH-26",
    "8": "US-7",
    "11": "SK-CAP",
    "17": "US-1Mar",
    "19": "SK-1 US-HQ-I US-24 US-6/24 UN-27/CW",
    "20": "US-25 US-2 US-89/25 US-72/2 US-HQ-IX",
    "21": "SK-7 SK-8",
    "27": "SK-3",
    "28": "SK-HQ-I",
    "29": "US-1Cav US-70/1Cav US-187 UN-TU UN-ON1",
    "30": "SK-6 SK-HQ-II",
    "32": "US-3",
    "33": "SK-1Mar US-HQ-X US-1/1Mar US-64/3",
    "34": "US-73/7",
    "57": "SK-2 SK-HQ-III UN-29/CW UN-8/CW",
    "70": "SK-9",
    "77": "SK-11",
    "96": "UN-ON2",
}
NORTH_OF_THE_LINE = [str(zone) for zone in (*range(1, 8), 9, 10, *range(12, 17))]


def set_up(data: Data, scenario: str) -> SetUp:
    return {"1": _invasion, "2": _counter_attack, "3": _intervention}[scenario](data)


def control_by_region(data: Data) -> dict[str, str]:
    return {number: NO if zone.region == "north" else SU for number, zone in data.zones.items()}


def _placed(stacks: Mapping[str, str]) -> dict[str, str]:
    return {piece: zone for zone, pieces in stacks.items() for piece in pieces.split()}


def _with_the_fallen(data: Data, at: Mapping[str, str]) -> dict[str, str]:
    """10.2.2 and 10.3.2: a counter that is not listed has been eliminated."""
    counters = (
        name for name, unit in data.units.items() if not unit.is_intrinsic and name not in SECOND_NAMES.values()
    )
    return {name: at.get(name, ELIMINATED) for name in counters}


def _reduced(units: Collection[str]) -> dict[str, int]:
    return dict.fromkeys(sorted(units), REDUCED)


def _invasion(data: Data) -> SetUp:
    at = _placed(INVASION)
    at |= {name: name.removeprefix("SK-Intr") for name, unit in data.units.items() if unit.is_intrinsic}
    groups = {
        name: "September" if unit.flags == 2 else group_of(data, name)
        for name, unit in data.units.items()
        if name not in at and name not in SECOND_NAMES.values()
    } | dict.fromkeys(SET_ASIDE, "aside")
    return SetUp(
        turn="T0",
        phase="combat",
        seat=NO,
        at=at | dict.fromkeys(groups, POOL),
        groups=groups,
        losses=_reduced(data.incomplete & groups.keys()),
        control=control_by_region(data),
        air="N2",
        op={NO: 2},
    )


def _counter_attack(data: Data) -> SetUp:
    at = _placed(COUNTER_ATTACK)
    groups = {
        name: group_of(data, name)
        for name, unit in data.units.items()
        if name not in at and (unit.flags == 2 or unit.nation == "CH" or name == "US-7")
    }
    groups |= dict.fromkeys((*SET_ASIDE, HQ_X), "aside") | dict.fromkeys(FREELY_PLACED, "deploy")
    held = {zone: data.units[piece].seat for piece, zone in at.items()}
    return SetUp(
        turn="S1",
        phase="deployment",
        seat=None,
        at=_with_the_fallen(data, at | dict.fromkeys(groups, POOL)),
        groups=groups,
        losses=_reduced({NK_105, US_MARINES} | (data.incomplete & groups.keys()) - {"US-7"}),
        control={zone: SU if zone in data.perimeter else NO for zone in data.zones} | held,
        initiative=4,
        vp={NO: 6},
    )


def _intervention(data: Data) -> SetUp:
    return SetUp(
        turn="N3",
        phase="administration",
        seat=None,
        at=_with_the_fallen(data, _placed(INTERVENTION)),
        losses=_reduced(["UN-ON2"]),
        control={zone: NO if zone in NORTH_OF_THE_LINE else SU for zone in data.zones},
        winter=True,
        vp={NO: 8, SU: 5},
        north_entered=True,
        china="entered",
        china_turn="O3",
        waves=3,
        us_hq_entered=True,
        offensive_landings=2,
    )
