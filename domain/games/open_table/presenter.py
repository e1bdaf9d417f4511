"""Shows an open table. Nothing here costs more with more pieces."""

from domain.events import Fact
from domain.games.open_table.captions import caption
from domain.games.open_table.facts import Changes
from domain.games.open_table.state import State
from domain.rulings import Ruling
from domain.view.board import Board
from domain.view.captions import Caption
from domain.view.scene import Scene, Summary
from domain.view.surfaces import Change
from domain.view.workings import Working

_REVEALED = "Hands, decks and hidden pieces are shown to every reader."


def summary(state: State) -> Summary:
    return Summary(
        state.turn,
        state.phase,
        pieces={},
        control={},
        tracks=dict(state.tracks),
        result=None,
        tabletop=state.tabletop,
        sides=dict(state.sides),
    )


class OpenPresenter:
    def board(self) -> Board:
        """An empty board, since surfaces come and go in play."""
        return Board(sides=[], areas=[], lines=[], borders=[], counters={}, area_noun="place", area_plural="places")

    def scene(self, state: State) -> Scene:
        panels = {"Log": state.log, "Revealed": _REVEALED if state.revealed else ""}
        return Scene(summary(state), panels={title: text for title, text in panels.items() if text})

    def caption(self, fact: Fact[State], ruling: Ruling | None) -> Caption:
        return caption(fact)

    def change(self, fact: Fact[State]) -> Change | None:
        return fact.change if isinstance(fact, Changes) else None

    def working(self, ruling: Ruling) -> Working:
        return Working([])
