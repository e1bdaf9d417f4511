"""What the errata do not give. It comes from an owner's files, or is declared once and remembered."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction

from domain.games.red_beach_one.material import Material, terrain_key
from domain.games.red_beach_one.rules.procedure import Play
from domain.games.red_beach_one.state import State
from domain.games.red_beach_one.terms import FORT, OPEN, TERRAINS, US
from domain.prose import capitalised
from domain.tableside import choice, number, tables
from domain.waiting import Parameter

FACTORS = ("0", "0.25", "0.5", "1", "1.5", "2", "3", "4", "5", "6", "7", "8", "9", "10")
TABLES = {
    "crt": "the CRT",
    "coastal": "the Coastal Defense CRT",
    "amtrac-loss": "the Am Trac Loss Table",
    "engineer-loss": "the Engineer Loss Table",
    "tactical": "the Tactical Table",
    "fire-value": "the Fire Value Chart",
    "fort-fire": "the table of the forts' multipliers",
}
_HEADINGS = {
    "crt": "a roll of {row} at {column}",
    "coastal": "a roll of {row} in column {column}",
    "amtrac-loss": "a roll of {row}",
    "engineer-loss": "a roll of {row}",
    "tactical": "a modified roll of {row} by {column}",
    "fire-value": "{row} firing on {column}",
    "fort-fire": "a Resistance Level of {row}",
}
_FOOT = "foot of the band of "
_ODDS = re.compile(r"([0-9]{1,3}):1")


def given(play: Play, key: str, rule: str, question: str, parameter: Parameter) -> str:
    if owned := play.material.values.get(key.casefold()):
        if parameter.admits(owned[0]):
            play.cite(owned[1], "owner")
            return owned[0]
        question += f" The owner's files have {owned[0]}, which it cannot be."
    return str(play.known(key, US, rule, question, parameter))


def figure(play: Play, key: str, rule: str, question: str, least: int, most: int, likely: Iterable[int]) -> int:
    return int(given(play, key, rule, question, number("value", capitalised(key), least, most, likely)))


def recalled(state: State, material: Material, key: str) -> str | None:
    """A value if it is known, without asking."""
    declared, owned = state.remembered(key), material.values.get(key.casefold())
    return str(declared) if declared is not None else owned[0] if owned else None


def terrain(play: Play, where: str, likely: Iterable[str] = ("clear", "cover")) -> str:
    question = (
        f"What is in hex {where}? Say beach if any of it is beach, or else clear or airfield if any of it is; "
        f"cover is all other land. Add {FORT} for a fortification."
    )
    return given(play, terrain_key(where), "8.713", question, choice("value", "The terrain", TERRAINS, likely))


def known_terrain(play: Play, where: str) -> str:
    return recalled(play.state, play.material, terrain_key(where)) or ""


def is_open(ground: str) -> bool:
    return ground.removesuffix(FORT) in OPEN


def printed(play: Play, name: str) -> int:
    """The strength on the face that is up, less the step loss markers (1.2)."""
    unit = play.state.units[name]
    strength = unit.strength if unit.back is None else unit.back
    if strength is None:
        strength = figure(play, f"strength of {name}", "1.2", f"What is the strength of {name}?", 0, 30, (1, 2, 3))
    elif unit.fact:
        play.rely_on(unit.fact)
    elif unit.back is None:
        play.cite(f"units {name} strength", "owner")
    if unit.markers:
        play.reading("step-losses")
    return max(strength - unit.markers, 0)


def steps_left(play: Play, name: str) -> int:
    unit = play.state.units[name]
    steps = unit.steps or figure(play, f"steps of {name}", "1.2", f"How many steps has {name}?", 1, 9, (2,))
    return steps - unit.lost


def fire_value(play: Play, firer: str, target: str) -> Fraction:
    play.reading("fire-values")
    return Fraction(cell(play, "fire-value", firer, target, "1.2", choice("value", "The value", FACTORS, ("1", "2"))))


def fort_multiplier(play: Play, level: int) -> Fraction:
    """It goes by bands of resistance, so a declared multiplier is remembered down to the foot of its band."""
    parameter = choice("value", "The multiplier", FACTORS, ("1", "2"))
    if tables.cell(_owners(play, "fort-fire"), str(level), "multiplier"):
        return Fraction(cell(play, "fort-fire", level, "multiplier", "8.712", parameter))
    feet = {int(key.split()[-1]): key for key in play.state.known if key.startswith(_FOOT)}
    top = min((top for top, key in feet.items() if int(play.state.remembered(key) or 0) <= level <= top), default=level)
    factor = cell(play, "fort-fire", top, "multiplier", "8.712", parameter)
    figure(
        play, f"{_FOOT}{top}", "8.712", f"Down to which Resistance Level does x{factor} hold?", 1, top, [top // 2 + 1]
    )
    return Fraction(factor)


def dice_for(play: Play, table: str, rule: str) -> int:
    return figure(play, f"dice for {table}", rule, f"How many dice are rolled on {TABLES[table]}?", 1, 3, (1,))


def line_length(play: Play, level: str) -> int:
    question = f"How many hexes long may a line of communication to a {level} HQ be?"
    return figure(play, f"line to a {level} HQ", "6.0", question, 0, 99, (3, 5))


def _owners(play: Play, table: str) -> Mapping[str, Mapping[str, str]]:
    rows: Mapping[str, Mapping[str, str]] = play.setup.data.get("tables", {}).get(table, {})
    return rows


def cell(play: Play, table: str, row: int | str, column: str, rule: str, parameter: Parameter) -> str:
    """Unlike ``Play.look_up`` it takes a typed value, and lets the owner's last odds stand for all higher ones."""
    rows = _owners(play, table)
    odds = [int(found[1]) for cells in rows.values() for heading in cells if (found := _ODDS.fullmatch(heading))]
    if odds and (wanted := _ODDS.fullmatch(column)):
        column = f"{min(int(wanted[1]), max(odds))}:1"
    if parameter.admits(written := tables.cell(rows, str(row), column)):
        play.cite(f"{table} row {row} column {column}", "owner")
        return str(parameter.value(written))
    question = f"What does {TABLES[table]} give for {_HEADINGS[table].format(row=row, column=column)}?"
    return str(play.known(f"{table} {row} {column}", US, rule, question, parameter))
