"""Plausible answers, for a bot that has to invent a war. They follow history loosely, and no rule rests on them."""

from collections.abc import Mapping
from typing import Any

from domain.games.korean_war.rules.war import CROSSING, INVASION, NEITHER, War
from domain.games.korean_war.terms import FULL, LIMITED, NK, NONE, UN

Areas = Mapping[str, Mapping[str, Any]]

HOME = {"north": NK, "south": UN}
HABITS = {
    "end": 1,
    "control": 1.3,
    "check": 0.35,
    "north": 0.05,
    "trace": 0.12,
    "depot": 0.05,
    "claim": 0,
    "concede": 0,
    "intervene": 0,
    "declare": 0.2,
    "remove": 0.2,
}


def news(war: War, phase: int) -> list[str]:
    if war.invasion is None:
        return [NEITHER] if war.terms.turn_of(phase) < 3 else [NEITHER, INVASION]
    retaken = phase > war.invasion.phase + 1
    return [NEITHER, CROSSING] if retaken else [NEITHER]


def results(war: War, roll: int) -> list[str]:
    if war.crossing is None or roll < -2:
        return [NONE]
    return [NONE, FULL] if war.interventions else [LIMITED] if roll > 1 else [NONE, LIMITED]


def advancing(war: War) -> str:
    if war.interventions:
        return NK if war.turn - war.terms.turn_of(war.interventions[0].phase) < 4 else UN
    return UN if war.invasion else NK


def objectives(war: War, areas: Areas) -> list[str]:
    """The two enemy areas nearest to the advancing side's rear. Nobody is driven off the map, or crosses unreported."""
    seat, control = advancing(war), war.state.control
    from_the_rear = sorted(areas, key=lambda name: areas[name]["lat"], reverse=seat == NK)
    within_reach = [
        name for name in from_the_rear[:-3] if seat == NK or war.crossing or areas[name]["region"] == "south"
    ]
    return [name for name in within_reach if control[name] != seat][:2] or from_the_rear[:1]


def cities(war: War, areas: Areas, seat: str) -> int:
    taken = [name for name, holder in war.state.control.items() if holder == seat != HOME[areas[name]["region"]]]
    return (len(taken) + 1) // 2
