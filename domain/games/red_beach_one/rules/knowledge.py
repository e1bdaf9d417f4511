"""Finding a value that the errata do not give. It comes from an owner's files, or is declared once and remembered."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from fractions import Fraction

from domain.games.red_beach_one import values
from domain.games.red_beach_one.material import Material
from domain.games.red_beach_one.rules.procedure import Play
from domain.games.red_beach_one.state import State
from domain.games.red_beach_one.terms import FORT, HQ, INFANTRY, OPEN, REGIMENTS, US, terrain_key
from domain.games.red_beach_one.values import FIRE_VALUE, FORT_FIRE, Table, Value, figure, steps_of, strength_of
from domain.tableside import tables

ODDS = re.compile(r"([0-9]{1,3}):1")
_FOOT = "foot of the band of "


def given(play: Play, value: Value) -> str:
    question = value.question
    if owned := play.material.values.get(value.key.casefold()):
        if value.parameter.admits(owned[0]):
            play.cite(owned[1], "owner")
            return owned[0]
        question += f" The owner's files have {owned[0]}, which it cannot be."
    return str(play.known(value.key, US, value.rule, question, value.parameter))


def count(play: Play, value: Value) -> int:
    return int(given(play, value))


def recalled(state: State, material: Material, key: str) -> str | None:
    """A value if it is known, without asking."""
    declared, owned = state.remembered(key), material.values.get(key.casefold())
    return str(declared) if declared is not None else owned[0] if owned else None


def owned(play: Play, value: Value) -> str:
    """What the owner's files give for a value or a table's cell, if it will do."""
    table, *place = value.key.split(" ", 2)
    if table in values.TABLES:
        written = tables.cell(owners_table(play, table), place[0], last_odds(play, table, place[1]))
    else:
        written = play.material.values.get(value.key.casefold(), ("",))[0]
    return written if value.parameter.admits(written) else ""


def terrain(play: Play, where: str, likely: Iterable[str] = ("clear", "cover")) -> str:
    return given(play, values.terrain_of(where).suggesting(likely))


def known_terrain(play: Play, where: str) -> str:
    return recalled(play.state, play.material, terrain_key(where)) or ""


def is_open(ground: str) -> bool:
    return ground.removesuffix(FORT) in OPEN


def on_counter(state: State, material: Material, value_of: Callable[[str], Value], name: str) -> Value:
    """A unit's own strength or steps or, if only that is known, what is usual for its kind."""
    own, unit = value_of(name), state.units[name]
    level = values.REGIMENTAL_HQ if unit.formation in REGIMENTS else values.BATTALION_HQ
    usual = value_of({INFANTRY: values.COMPANY, HQ: level}.get(unit.kind, name))
    return usual if usual.key in state.known and recalled(state, material, own.key) is None else own


def printed(play: Play, name: str) -> int:
    """The strength on the face that is up, less the step loss markers (1.2)."""
    unit = play.state.units[name]
    strength = unit.strength if unit.back is None else unit.back
    if strength is None:
        strength = count(play, on_counter(play.state, play.material, strength_of, name))
    elif unit.fact:
        play.rely_on(unit.fact)
    elif unit.back is None:
        play.cite(f"units {name} strength", "owner")
    if unit.markers:
        play.reading("step-losses")
    return max(strength - unit.markers, 0)


def steps_left(play: Play, name: str) -> int:
    unit = play.state.units[name]
    return (unit.steps or count(play, on_counter(play.state, play.material, steps_of, name))) - unit.lost


def fire_value(play: Play, firer: str, target: str) -> Fraction:
    play.reading("fire-values")
    return Fraction(cell(play, FIRE_VALUE, firer, target))


def fort_multiplier(play: Play, level: int) -> Fraction:
    """It goes by bands of resistance, so a declared multiplier is remembered down to the foot of its band."""
    if tables.cell(owners_table(play, FORT_FIRE.id), str(level), "multiplier"):
        return Fraction(cell(play, FORT_FIRE, level, "multiplier"))
    feet = {int(key.split()[-1]): key for key in play.state.known if key.startswith(_FOOT)}
    top = min((top for top, key in feet.items() if int(play.state.remembered(key) or 0) <= level <= top), default=level)
    factor = cell(play, FORT_FIRE, top, "multiplier")
    question = f"Down to which Resistance Level does x{factor} hold?"
    given(play, figure(f"{_FOOT}{top}", "8.712", question, 1, top, [top // 2 + 1]))
    return Fraction(factor)


def line_length(play: Play, level: str) -> int:
    question = f"How many hexes long may a line of communication to a {level} HQ be?"
    return count(play, figure(f"line to a {level} HQ", "6.0", question, 0, 99, (3, 5)))


def owners_table(play: Play, table: str) -> Mapping[str, Mapping[str, str]]:
    rows: Mapping[str, Mapping[str, str]] = play.setup.data.get("tables", {}).get(table, {})
    return rows


def last_odds(play: Play, table: str, column: str) -> str:
    """The column, or the last of the owner's table if it is of higher odds than that."""
    headings = {heading for cells in owners_table(play, table).values() for heading in cells}
    odds = [int(found[1]) for heading in headings if (found := ODDS.fullmatch(heading))]
    return f"{min(int(wanted[1]), max(odds))}:1" if odds and (wanted := ODDS.fullmatch(column)) else column


def cell(play: Play, table: Table, row: int | str, column: str, rule: str = "", likely: Iterable[str] = ()) -> str:
    """Unlike ``Play.look_up`` it takes a typed value, and lets the owner's last odds stand for all higher ones."""
    column = last_odds(play, table.id, column)
    value = table.cell(row, column)
    if written := owned(play, value):
        play.cite(f"{table.id} row {row} column {column}", "owner")
        return str(value.parameter.value(written))
    parameter = replace(value.parameter, likely=tuple(likely) or value.parameter.likely)
    return str(play.known(value.key, US, rule or value.rule, value.question, parameter))
