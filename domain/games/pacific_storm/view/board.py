"""The board: its sides, its chart and its counters."""

from domain.games.pacific_storm.actions import Scenario
from domain.games.pacific_storm.scenario import Unit
from domain.games.pacific_storm.terms import PRC, US
from domain.games.pacific_storm.view.chart import Site, chart
from domain.view.board import WEAKENED, Board, Counter, Side

SIDES = (
    Side(PRC, "China and its allies", "#c0392b", "China"),
    Side(US, "The US and its allies", "#2563a8", "the US side"),
)
_NATIONS = {
    **{
        PRC: "#e0584b",
        "RU": "#c98a5a",
        "NK": "#b56576",
        US: "#6fa3dc",
        "JP": "#f1f1ec",
        "SK": "#a5d3e6",
        "VN": "#e6c850",
    },
    **{"AU": "#8fc48a", "UK": "#c9b58a", "FR": "#9d9de0", "IN": "#f0a552"},
}
_OTHERS = "#b9c7a5"
_SYMBOLS = {
    "carrier": "CVN CVX CVG CVL",
    "transport": "AMPH",
    "landing-craft": "ACV EKRANOPLAN",
    "paras": "PARA",
    "marines": "MARINE MARCORPS",
    "mechanised": "MECH FCS DD",
    "armour": "ARMOR",
    "cavalry": "RECON STRYKER",
    "artillery": "ARTY",
    "air-defence": "SAM",
    "missile": "SSM ASM",
    "helicopter": "AA",
    "special-forces": "SPECOPS COMMANDO",
    "drone": "J6 J7 DRONE",
}
_BY_TYPE = {kind: symbol for symbol, kinds in _SYMBOLS.items() for kind in kinds.split()}
_BY_KIND = {"surface": "ship", "sub": "submarine", "air": "aircraft", "ground": "infantry"}


def draw(scenario: Scenario) -> Board:
    areas, borders = chart(tuple(Site(p.id, p.name, p.kind, p.centre, p.base) for p in scenario.places.values()))
    counters = {unit.id: _counter(scenario, unit) for unit in scenario.units.values()}
    credit = "A schematic of the areas that the scenario names. It does not show which areas touch on the printed map."
    return Board(SIDES, areas, [], borders, counters, credit, marks={"reduced": WEAKENED}, forces=_forces(scenario))


def _forces(scenario: Scenario) -> dict[str, str]:
    named = (nation for nation in scenario.nations.values() if nation.id in _NATIONS)
    return {_NATIONS[one.id]: one.name.removeprefix("the ") for one in named} | {_OTHERS: "other nations"}


def _counter(scenario: Scenario, unit: Unit) -> Counter:
    symbol = _BY_TYPE.get(unit.type) or ("bomber" if "long-range" in unit.traits else _BY_KIND[unit.kind])
    size = "" if unit.kind != "ground" else "XXX" if "CORPS" in unit.type else "XX" if unit.steps > 1 else "X"
    label = unit.id.removeprefix(f"{unit.nation}-") if unit.nation in (PRC, US) else unit.id
    return Counter(label, scenario.seat_of(unit), _NATIONS.get(unit.nation, _OTHERS), symbol, size)
