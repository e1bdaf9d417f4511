"""The faces of the counters, the status tracks and the chain of command."""

from collections.abc import Container
from dataclasses import replace

from domain.games.red_beach_one.hexes import is_hex
from domain.games.red_beach_one.material import Material
from domain.games.red_beach_one.rules.combat.fire import ASSAULT
from domain.games.red_beach_one.rules.knowledge import on_counter, recalled
from domain.games.red_beach_one.rules.resistance import marker_is_flipped
from domain.games.red_beach_one.rules.segments import COORDINATING
from domain.games.red_beach_one.rules.waves import afloat
from domain.games.red_beach_one.state import State
from domain.games.red_beach_one.terms import (
    AIR_STRIKES,
    AMTRAC,
    AMTRAC_POINTS,
    BATTALIONS,
    BEACHES,
    BOXES,
    CRAFT_NAMES,
    DESTROYED,
    DESTROYERS,
    ENGINEER_LEVEL,
    ENGINEERS,
    JP,
    RESERVE,
    RESISTANCE,
    TRACK_TOP,
    US,
    fort_at,
    hq_of,
    regiment_of,
    terrain_key,
)
from domain.games.red_beach_one.values import FORTS, TURNS, strength_of
from domain.games.red_beach_one.view import board
from domain.view.scene import Piece, Row, Scene, Sheet


def decorate(state: State, material: Material, drawn: Container[str], scene: Scene) -> Scene:
    # Where only the top of a stack is drawn, it should be the company and not its HQ or a ruin.
    ranked = sorted(scene.summary.pieces, key=lambda name: (name not in state.units, name.startswith("HQ-")))
    pieces = {name: _dressed(state, material, name, scene.summary.pieces[name]) for name in ranked}
    pieces = {name: replace(one, strength=int(one.face or 0)) for name, one in pieces.items()}
    pieces = {name: one if one.at in drawn else replace(one, at=board.BEYOND) for name, one in pieces.items()}
    summary = replace(scene.summary, pieces=pieces, terrain=_declared_terrain(state))
    if not state.number:
        return replace(scene, summary=summary)
    panels = {"Date": f"{state.date} November, {'night' if state.night else 'day'}"}
    if COORDINATING in state.flags:
        panels["Tactical Coordination"] = state.flags[COORDINATING]
    series = {"Resistance": {JP: state.resistance}, "Forts destroyed": {US: len(state.forts(destroyed=True))}}
    sheets = [*_wave_tracks(state), *_chain_of_command(state), _status(state, material)]
    return replace(scene, summary=summary, panels=panels, series=series, sheets=sheets, score="Resistance")


def _declared_terrain(state: State) -> dict[str, tuple[str, str]]:
    return {where: board.ground(str(state.remembered(terrain_key(where)))) for where in state.surveyed()}


def _dressed(state: State, material: Material, name: str, piece: Piece) -> Piece:
    if unit := state.units.get(name):
        strength = recalled(state, material, on_counter(state, material, strength_of, name).key)
        face = next((str(one) for one in (unit.back, unit.strength, strength) if one is not None), "")
        counter = board.counter(name, unit.kind, unit.formation) if state.pieces[name].side == US else None
        marks = (*piece.marks, "reduced") if unit.lost else piece.marks
        return replace(piece, face=face and str(max(int(face) - unit.markers, 0)), marks=marks, counter=counter)
    if name == ASSAULT and state.combat:
        return replace(piece, face=str(state.combat.infantry), counter=board.ASSAULT)
    if name == fort_at(piece.at):
        if DESTROYED in piece.marks:  # Its counter says so, and the mark's badge would read as a disruption.
            return replace(piece, face="", marks=(), counter=board.RUIN)
        return replace(piece, face=recalled(state, material, f"strength of {name}") or "", counter=board.FORT)
    return piece


def _wave_tracks(state: State) -> list[Sheet]:
    rows = []
    for place in dict.fromkeys(sorted(map(state.at, afloat(state)), key=BOXES.index)):
        beach, craft, wave = place.split(":")
        rows.append(Row([BEACHES[beach], wave, CRAFT_NAMES[craft], ", ".join(state.stack(place))]))
    return [Sheet("Wave tracks", ["Beach", "Wave", "Box", "Units"], rows)] if rows else []


def _status(state: State, material: Material) -> Sheet:
    tracks, level = state.tracks, state.resistance
    afloat_by_amtrac = len(state.combat_units(afloat(state, craft=AMTRAC)))
    marker = f" (marker on +{TRACK_TOP}, track at {level - TRACK_TOP})" if marker_is_flipped(state) else ""
    lines = {
        "Turn": f"{state.number} of {recalled(state, material, TURNS.key)}",
        "Resistance": f"{level}{marker}",
        "Forts destroyed": f"{len(state.forts(destroyed=True))} of {recalled(state, material, FORTS.key)}",
        "Am Trac points": f"{tracks[AMTRAC_POINTS]}" + f" ({afloat_by_amtrac} in use)" * bool(afloat_by_amtrac),
        "Air strikes": f"{tracks[AIR_STRIKES]}",
        "Destroyers": "none at night" if state.night else f"{tracks[DESTROYERS]}",
        "Engineers": f"{tracks[ENGINEERS]} of {tracks[ENGINEER_LEVEL]}",
    }
    rows = [Row([track, value], strong=track.casefold() == RESISTANCE) for track, value in lines.items()]
    return Sheet("Status tracks", ["Track", "Now"], rows)


def _chain_of_command(state: State) -> list[Sheet]:
    """The battalions that have a company out of the reserve."""
    rows = []
    for battalion in BATTALIONS:
        units = [name for name in state.marines() if state.units[name].formation == battalion]
        companies = [f"{name} {_where(state, name)}" for name in state.combat_units(units)]
        if any(state.at(name) != RESERVE for name in state.combat_units(units)):
            mark = f"{board.COLOUR_NAMES[regiment_of(battalion)]}, {board.QUADRANTS[battalion[0]]}"
            rows.append(Row([battalion, mark, _where(state, hq_of(battalion)), ", ".join(companies)]))
    return [Sheet("Chain of command", ["Battalion", "Mark", "HQ", "Companies"], rows)] if rows else []


def _where(state: State, name: str) -> str:
    at = state.at(name)
    return "afloat" if at in BOXES else "in reserve" if at == RESERVE else f"at {at}" if is_hex(at) else at
