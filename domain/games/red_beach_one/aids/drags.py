"""What can be dragged where: units into wave boxes and onto the beach, and stacks from hex to hex."""

from collections.abc import Iterator

from domain.games.red_beach_one import hexes
from domain.games.red_beach_one.rules.knowledge import known_terrain
from domain.games.red_beach_one.rules.landings import come_ashore
from domain.games.red_beach_one.rules.procedure import Play
from domain.games.red_beach_one.rules.segments import ways_on
from domain.games.red_beach_one.rules.waves import afloat, assemble_waves
from domain.games.red_beach_one.state import State
from domain.games.red_beach_one.terms import BATTALIONS, BEACH, BEACHES, BOXES, RESERVE
from domain.tableside.waits import Question
from domain.view.aids import Focus, Group, Tray
from domain.view.board import Board

VERBS = ("embark", "unload")
"""The orders that the page gives only from a tray."""
_EMBARK = {place: [f"embark {{pieces}} in {place.replace(':', ' ')}"] for place in BOXES}
_RECALL = "recall {pieces}"
_UNDER_THE_BOXES = "2012"
"""A hex of the drawn grid that, kept in view, puts the wave boxes at the top of the map."""
_MARGIN = 4
"""How many hexes are shown around the beaches."""


def trays(play: Play, question: Question) -> list[Tray]:
    if question.remembered_as:
        return []
    if play.call.name == assemble_waves.__name__:
        return list(_assembly(play.state))
    if play.call.name == come_ashore.__name__:
        hint = "Drag a unit or the whole box onto a hex, or click one and then the other."
        wave = play.state.hqs_last(play.state.stack(play.call.args[0]))
        return [Tray([Group("Whole box", wave)], anywhere=["unload {pieces} at {area}"], hint=hint)]
    return list(_stacks(play, question))


def _assembly(state: State) -> Iterator[Tray]:
    reserve = state.hqs_last(state.stack(RESERVE))
    battalions = {one: [name for name in reserve if state.units[name].formation == one] for one in BATTALIONS}
    groups = [Group(one, names) for one, names in battalions.items() if state.combat_units(names)]
    grouped = {name for group in groups for name in group.pieces}
    hint = "Drag a unit or a battalion into a wave box, or click some and then the box."
    yield Tray([*groups, Group("", [name for name in reserve if name not in grouped])], _EMBARK, hint=hint)
    transfers = {place: [_RECALL, *orders] for place, orders in _EMBARK.items()}
    for place in dict.fromkeys(map(state.at, afloat(state))):
        elsewhere = {other: orders for other, orders in transfers.items() if other != place}
        yield Tray([Group("", state.stack(place))], elsewhere | {RESERVE: [_RECALL]})


def _stacks(play: Play, question: Question) -> Iterator[Tray]:
    """A stack that has yet to begin its segment begins it by being dragged."""
    listed = list(question.listed())
    for start in (one for one in listed if one.verb == "activate"):
        drops = {way.target: [start.order, way.order] for way in ways_on(play, start.pieces) if way.target}
        yield Tray([Group("", start.pieces)], drops, together=True)
    if moves := {one.target: [one.order] for one in listed if one.target}:
        yield Tray([Group("", listed[0].pieces)], moves, together=True)


def focus(play: Play, board: Board) -> Focus | None:
    """The boxes while the waves are assembled, and then the shore, or all the hexes if none of it is known."""
    state, drawn = play.state, [area.id for area in board.areas if not area.off_map]
    if play.call.name == assemble_waves.__name__:
        below = [] if state.table.tabletop.surfaces else [_UNDER_THE_BOXES]
        return Focus(f"{state.turn} boxes", [*BEACHES, *BOXES, *below])
    if state.phase not in ("landings", "ground phase"):
        return None
    known = [*play.material.terrain, *state.surveyed()]
    shore = state.held_hexes() or [where for where in known if known_terrain(play, where).startswith(BEACH)]
    if shore:
        columns, rows = (
            range(min(one) - _MARGIN, max(one) + _MARGIN + 1)
            for one in zip(*map(hexes.column_and_row, shore), strict=True)
        )
        drawn = [where for where in drawn if int(where[:2]) in columns and int(where[2:]) in rows]
    return Focus(f"{state.turn} shore", [min(drawn), max(drawn)]) if drawn else None
