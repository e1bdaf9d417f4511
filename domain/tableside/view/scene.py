"""The summary of any table-side game."""

from collections.abc import Container

from domain.tableside.state import TableState
from domain.view.scene import Piece, SeatTrack, Summary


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
        tabletop=state.table.tabletop if state.table.tabletop.surfaces else None,
    )
