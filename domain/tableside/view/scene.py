"""What every table-side game shows, around what the game itself adds."""

from collections.abc import Container
from dataclasses import replace

from domain.tableside.hooks import Hooks
from domain.tableside.play import M, S
from domain.tableside.state import TableState
from domain.tableside.view.sheets import declaration_sheets, standing_sheets
from domain.view.board import Counter
from domain.view.scene import Piece, Scene, SeatTrack, Summary

_NEUTRAL = "#8a8a8a"


def summary(state: TableState, seats: Container[str]) -> Summary:
    """A phase is stored by its name alone, so a seat's own phase is one that is named like ``UN movement``."""
    tracks, seat_tracks = dict(state.tracks), {}
    for posting in state.ledger.values():
        track = SeatTrack(posting.book, posting.seat)
        name = track.name if posting.seat else posting.book
        tracks[name] = tracks.get(name, 0) + posting.amount
        if posting.seat:
            seat_tracks[name] = track
    first, _, rest = state.phase.partition(" ")
    phase_seat, phase_label = (first, rest) if first in seats and rest else (None, state.phase)
    return Summary(
        turn=state.turn,
        phase=state.phase,
        pieces={name: Piece(token.at, tuple(token.marks), token.face) for name, token in state.pieces.items()},
        control=dict(state.control),
        tracks=tracks,
        result=state.result,
        turn_label=state.turn_label,
        phase_seat=phase_seat,
        phase_label=phase_label,
        seat_tracks=seat_tracks,
        victory=state.victory,
    )


def scene_of(game: Hooks[S, M], state: S) -> Scene:
    common, colours = summary(state, game.about.seats), {side.seat: side.colour for side in game.board().sides}
    pieces = dict(common.pieces)
    for name, token in state.pieces.items():
        if token.named:
            counter = Counter(name, token.side, colours.get(token.side, _NEUTRAL), "marker", "")
            pieces[name] = replace(pieces[name], counter=counter)
    scene = game.decorate(state, Scene(replace(common, pieces=pieces)))
    return replace(scene, sheets=[*standing_sheets(state), *scene.sheets, *declaration_sheets(state)])
