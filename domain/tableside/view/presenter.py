"""The ``Presenter`` of any table-side game. A game extends it with its own wordings and sheets."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar, Generic

from domain.events import Fact
from domain.game import About, Setup
from domain.owners_map import kit_of, shown_on
from domain.rulings import Ruling
from domain.tableside.facts import Handled, MapLaid
from domain.tableside.play import M, S, declaration_in
from domain.tableside.state import Declaration
from domain.tableside.view import words
from domain.tableside.view.scene import summary
from domain.tableside.view.sheets import declaration_sheets, fact_anchor, overtaken_sheets
from domain.tableside.view.story import Teller
from domain.view.board import Board, Counter
from domain.view.captions import Caption
from domain.view.scene import Scene
from domain.view.seat import RemovedPiece, SeatView
from domain.view.story import Happening, Item
from domain.view.surfaces import Change
from domain.view.workings import Figure, Working

_NEUTRAL = "#8a8a8a"


class TablePresenter(Generic[S, M]):
    wordings: ClassVar[words.Wordings] = {}
    """By the kind of a ruling."""
    teller: ClassVar[type[Teller[Any, Any]]] = Teller

    def __init__(self, about: About, setup: Setup, material: M, board: Board) -> None:
        """``setup`` names every reading and option, and ``material`` is what the game's referee prepared from it."""
        self.about = about
        self.setup = setup
        self.material = material
        self._board = board

    @cached_property
    def _shown(self) -> Board:
        return shown_on(self._board, kit_of(self.setup.data))

    def board(self) -> Board:
        return self._shown

    def change(self, fact: Fact[Any]) -> Change | None:
        return fact.step.change if isinstance(fact, MapLaid | Handled) else None

    def seat_view(self, state: S, seat: str | None) -> SeatView | None:
        """On the owner's map there is a tray and there are removed counters, but no hands or piles."""
        table = state.table
        if not table.tabletop.surfaces:
            return None
        removed = [RemovedPiece(piece, one.face.name) for piece, one in table.removed.items()]
        return SeatView([], {}, [], removed, table.tray, mapless=False, to_move=None, offers={}, remarks=())

    def scene(self, state: S) -> Scene:
        common, colours = summary(state, self.about.seats), {side.seat: side.colour for side in self._board.sides}
        pieces = dict(common.pieces)
        for name, token in state.pieces.items():
            if token.named:
                counter = Counter(name, token.side, colours.get(token.side, _NEUTRAL), "marker", "")
                pieces[name] = replace(pieces[name], counter=counter)
        scene = self.decorate(state, Scene(replace(common, pieces=pieces)))
        return replace(scene, sheets=[*overtaken_sheets(state), *scene.sheets, *declaration_sheets(state)])

    def working(self, ruling: Ruling) -> Working:
        anchors = {given.name: fact_anchor(number) for given in ruling.inputs if (number := declaration_in(given))}
        return replace(self.lay_out(ruling), anchors=anchors)

    def story(self, happenings: Sequence[Happening], state: S) -> Iterable[Item]:
        return self.teller(self._board, self.material, happenings, state).items()

    def retold(self, fact: Fact[Any], caption: Caption) -> Caption:
        if isinstance(fact, words.NumberedFact):
            return replace(caption, text=words.sentence(fact, self.said, numbered=False))
        return caption

    # What a game may extend

    def decorate(self, state: S, scene: Scene) -> Scene:
        """The scene with the game's own sheets, panels and series."""
        return scene

    def caption(self, fact: Fact[S], ruling: Ruling | None) -> Caption:
        return words.caption(fact, ruling, self.wordings, self._board, self.said)

    def said(self, made: Declaration) -> str:
        """What a declaration says, after "declares". By default, its order as it was typed."""
        return words.as_typed(made)

    def lay_out(self, ruling: Ruling) -> Working:
        """A ruling's arithmetic. By default, each of its values in turn."""
        values = {name: ", ".join(map(str, v)) if isinstance(v, list) else str(v) for name, v in ruling.values.items()}
        return Working([Figure(name.replace("_", " ").capitalize(), value) for name, value in values.items() if value])
