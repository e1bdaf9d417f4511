"""What every table-side game shows, around what the game itself adds."""

from dataclasses import replace

from domain.tableside.hooks import Hooks
from domain.tableside.play import M, S
from domain.tableside.state import TableState
from domain.tableside.view.sheets import declaration_sheets, standing_sheets
from domain.view.board import Counter
from domain.view.scene import Piece, Scene, Summary

_NEUTRAL = "#8a8a8a"


def summary(state: TableState) -> Summary:
    tracks = dict(state.tracks)
    for posting in state.ledger.values():
        track = f"{posting.book} {posting.seat}".strip()
        tracks[track] = tracks.get(track, 0) + posting.amount
    pieces = {name: Piece(token.at, tuple(token.marks), token.face) for name, token in state.pieces.items()}
    return Summary(state.turn, state.phase, pieces, dict(state.control), tracks, state.result)


def scene_of(game: Hooks[S, M], state: S) -> Scene:
    common, colours = summary(state), {side.seat: side.colour for side in game.board().sides}
    pieces = dict(common.pieces)
    for name, token in state.pieces.items():
        if token.named:
            counter = Counter(name, token.side, colours.get(token.side, _NEUTRAL), "marker", "")
            pieces[name] = replace(pieces[name], counter=counter)
    scene = game.decorate(state, Scene(replace(common, pieces=pieces)))
    return replace(scene, sheets=[*standing_sheets(state), *scene.sheets, *declaration_sheets(state)])
