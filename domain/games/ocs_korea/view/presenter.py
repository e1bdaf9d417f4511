"""How OCS Korea's option is shown."""

from dataclasses import replace

from domain.events import Fact
from domain.games.ocs_korea.material import Material
from domain.games.ocs_korea.state import State, TableRolled
from domain.games.ocs_korea.terms import IN_BOX, PINNED_MARK
from domain.games.ocs_korea.view import words
from domain.games.ocs_korea.view.scene import decorated
from domain.games.ocs_korea.view.story import YaluTeller
from domain.rulings import Ruling
from domain.tableside import Declaration, TablePresenter, facts
from domain.tableside.counters import ON_THE_MAP
from domain.view.captions import Caption
from domain.view.scene import Scene
from domain.view.seat import SeatView
from domain.view.workings import Working


class OcsPresenter(TablePresenter[State, Material]):
    wordings = words.WORDINGS
    teller = YaluTeller

    def decorate(self, state: State, scene: Scene) -> Scene:
        return decorated(state, self.material, self.setup.readings, scene)

    def seat_view(self, state: State, seat: str | None) -> SeatView | None:
        free = [
            name
            for name, token in state.pieces.items()
            if token.side == seat and token.at not in (IN_BOX, ON_THE_MAP) and PINNED_MARK not in token.marks
        ]
        view = super().seat_view(state, seat)
        return view and replace(view, on_schematic=free)

    def caption(self, fact: Fact[State], ruling: Ruling | None) -> Caption:
        common = super().caption(fact, ruling)
        if isinstance(fact, TableRolled):
            return replace(common, anchor=words.roll_anchor(fact.turn))
        return words.declared(fact.declaration, common) if isinstance(fact, facts.Declared) else common

    def said(self, made: Declaration) -> str:
        return words.said(made)

    def lay_out(self, ruling: Ruling) -> Working:
        return words.working(ruling) or super().lay_out(ruling)
