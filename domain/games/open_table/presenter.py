"""Shows an open table. Nothing here costs more with more pieces on it."""

from functools import cached_property

from domain.events import Fact
from domain.game import Setup
from domain.games.open_table.cards import discards
from domain.prose import possessive
from domain.rulings import Ruling
from domain.table.captions import caption
from domain.table.facts import Changes
from domain.table.kit import Kit, Pile
from domain.table.opening import Card, cards_of, colours_of
from domain.table.state import State
from domain.table.typed_kit import kit_of
from domain.view.board import Board, Side
from domain.view.captions import Caption
from domain.view.scene import Scene, Summary
from domain.view.seat import HeldCard, PileCount, RemovedPiece, SeatView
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
        result=state.result,
        tabletop=state.tabletop,
        sides=dict(state.sides),
    )


class OpenPresenter:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup

    @cached_property
    def _kit(self) -> Kit:
        return kit_of(self._setup)

    @cached_property
    def _cards(self) -> dict[str, Card]:
        return cards_of(self._kit)

    def board(self) -> Board:
        """The sides and nothing more, since surfaces come and go in play."""
        sides = [Side(side, side, colour) for side, colour in colours_of(self._setup.data.get("sides", ())).items()]
        return Board(sides, areas=[], lines=[], borders=[], counters={}, area_noun="place", area_plural="places")

    def scene(self, state: State) -> Scene:
        panels = {"Log": state.log, "Revealed": _REVEALED if state.revealed else ""}
        panels |= {pile: f"{state.left_in(pile)} left" for pile in state.unseen}
        holders = (seat for counts in state.held.values() for seat in counts)
        panels |= {f"{possessive(seat)} hand": f"{state.holding(seat)} held" for seat in holders}
        return Scene(summary(state), panels={title: text for title, text in panels.items() if text})

    def seat_view(self, state: State, seat: str | None) -> SeatView:
        kit, cards = self._kit, self._cards
        hand = {card: cards[card] for card in state.hands.get(seat or "", ())}
        return SeatView(
            hand=[HeldCard(one, card.face.name, card.pile, card.face) for one, card in hand.items()],
            hands={side: state.holding(side) for side in kit.sides},
            piles=[self._count(state, pile) for pile in kit.piles if pile.name in state.unseen],
            removed=[RemovedPiece(piece, one.face.name) for piece, one in state.removed.items()],
            tray=state.tray,
            mapless=not kit.surfaces,
            to_move=state.to_move or None,
            offers={side: f"{winner} wins" if winner else "drawn" for side, winner in state.offers.items()},
            remarks=kit.remarks,
        )

    def _count(self, state: State, pile: Pile) -> PileCount:
        out = [one for one, card in self._cards.items() if card.pile == pile.name and one in state.tabletop.spots]
        discarded = discards(state, self._cards, pile.name)
        return PileCount(pile.name, pile.kind, state.left_in(pile.name), len(discarded), out)

    def caption(self, fact: Fact[State], ruling: Ruling | None) -> Caption:
        return caption(fact)

    def change(self, fact: Fact[State]) -> Change | None:
        return fact.change if isinstance(fact, Changes) else None

    def working(self, ruling: Ruling) -> Working:
        return Working([])
