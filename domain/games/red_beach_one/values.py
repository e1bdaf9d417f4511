"""The values that the errata lack, each with the question that asks for it. A player may also give them beforehand.

A declared fact keeps its question and parameter, so their wording is a stored format.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from domain.games.red_beach_one.results import COASTAL_RESULTS, COMBAT_RESULTS
from domain.games.red_beach_one.terms import (
    AIR_STRIKES,
    ARTILLERY,
    DAY,
    DESTROYERS,
    FORT,
    HQ,
    INFANTRY,
    MORE_AMTRACS,
    NIGHT,
    TANK,
    TERRAINS,
    TRACK_TOP,
    terrain_key,
)
from domain.prose import capitalised
from domain.tableside import choice, number
from domain.waiting import Parameter


@dataclass(frozen=True, slots=True)
class Value:
    key: str
    rule: str
    question: str
    parameter: Parameter

    def suggesting(self, likely: Iterable[str]) -> "Value":
        return replace(self, parameter=replace(self.parameter, likely=tuple(likely)))


def figure(key: str, rule: str, question: str, least: int, most: int, likely: Iterable[int]) -> Value:
    return Value(key, rule, question, number("value", capitalised(key), least, most, likely))


# The set-up

START = figure(
    "starting resistance", "11.0", "At what level does Japanese resistance start?", 1, TRACK_TOP, (30, 60, 100)
)
FORTS = figure("forts on the map", "11.0", "How many fortifications are on the map?", 1, 500, (2, 3))
TURNS = figure("game turns", "11.0", "How many turns, day and night, has the game?", 1, 99, (3, 4))
SUPPORT = {
    track: figure(f"{track} a turn", rule, f"How many {track} has a turn?", 0, 30, (2, 3))
    for track, rule in ((AIR_STRIKES, "8.93"), (DESTROYERS, "8.94"))
}
PLATOONS = figure("engineer platoons", "8.951", "How many engineer platoons are there at the start?", 0, 30, (3, 6))
SET_UP = (START, FORTS, TURNS, *SUPPORT.values(), PLATOONS)

# Counters

COMPANY, BATTALION_HQ, REGIMENTAL_HQ = "a company", "a battalion HQ", "a regimental HQ"


def strength_of(name: str) -> Value:
    return figure(f"strength of {name}", "1.2", f"What is the strength of {name}?", 0, 30, (1, 2, 3))


def steps_of(name: str) -> Value:
    return figure(f"steps of {name}", "1.2", f"How many steps has {name}?", 1, 9, (2,))


USUAL = (strength_of(COMPANY), steps_of(COMPANY), strength_of(BATTALION_HQ), strength_of(REGIMENTAL_HQ))
"""What holds for each counter of a kind that has no value of its own."""


def terrain_of(where: str) -> Value:
    question = (
        f"What is in hex {where}? Say beach if any of it is beach, or else clear or airfield if any of it is; "
        f"cover is all other land. Add {FORT} for a fortification."
    )
    return Value(terrain_key(where), "8.713", question, choice("value", "The terrain", TERRAINS))


# Tables

FACTORS = ("0", "0.25", "0.5", "1", "1.5", "2", "3", "4", "5", "6", "7", "8", "9", "10")
IMPULSES = {
    "none": "nothing happens",
    "assault": "a Ground Assault",
    "coordinated": "a Coordinated Assault",
    "other": "the Japanese act",
}
"""What the referee needs to know of a cell of the Tactical Table."""


@dataclass(frozen=True, slots=True)
class Table:
    id: str
    name: str
    heading: str
    """A cell in words, with holes for its ``{row}`` and ``{column}``."""
    rule: str
    parameter: Parameter
    columns: Sequence[str] = ()
    """None are listed if the players' own table decides them."""
    rows: Sequence[str] = ()
    """None are listed if they are numbers."""

    def cell(self, row: int | str, column: str) -> Value:
        question = f"What does {self.name} give for {self.heading.format(row=row, column=column)}?"
        return Value(f"{self.id} {row} {column}", self.rule, question, self.parameter)

    @property
    def dice(self) -> Value:
        return figure(f"dice for {self.id}", self.rule, f"How many dice are rolled on {self.name}?", 1, 3, (1,))


CRT = Table("crt", "the CRT", "a roll of {row} at {column}", "8.712", choice("value", "The result", COMBAT_RESULTS))
COASTAL = Table(
    "coastal",
    "the Coastal Defense CRT",
    "a roll of {row} in column {column}",
    "7.33",
    choice("value", "The result", COASTAL_RESULTS, ("-", "1", "*", "1*")),
)
AMTRAC_LOSS = Table(
    "amtrac-loss",
    "the Am Trac Loss Table",
    "a roll of {row}",
    "3.223",
    number("value", "Points lost", 0, MORE_AMTRACS, (0, 1)),
    ["lost"],
)
ENGINEER_LOSS = Table(
    "engineer-loss",
    "the Engineer Loss Table",
    "a roll of {row}",
    "3.14",
    number("value", "Platoons lost", 0, 12, (0, 1, 2)),
    ["lost"],
)
TACTICAL = Table(
    "tactical",
    "the Tactical Table",
    "a modified roll of {row} by {column}",
    "9.2",
    choice("value", "Result", IMPULSES),
    [DAY, NIGHT],
)
FIRE_VALUE = Table(
    "fire-value",
    "the Fire Value Chart",
    "{row} firing on {column}",
    "1.2",
    choice("value", "The value", FACTORS, ("1", "2")),
    ["fort", "troops"],
    [INFANTRY, TANK, ARTILLERY, HQ, "japanese-infantry", "japanese-tank"],
)
FORT_FIRE = Table(
    "fort-fire",
    "the table of the forts' multipliers",
    "a Resistance Level of {row}",
    "8.712",
    choice("value", "The multiplier", FACTORS, ("1", "2")),
    ["multiplier"],
)
TABLES = {one.id: one for one in (CRT, COASTAL, AMTRAC_LOSS, ENGINEER_LOSS, TACTICAL, FIRE_VALUE, FORT_FIRE)}
UNKNOWN_DICE = (COASTAL, ENGINEER_LOSS, TACTICAL)
"""The tables for which the errata do not say how many dice are rolled."""
