"""Cups, decks and hands.

A pile has no order to hide: each draw is a random pick of what is left. No refusal and no public fact depends on which
cards another seat holds, only on how many.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from domain.errors import Refusal, did_you_mean
from domain.events import Event, Secret
from domain.pieces import Handling, Verb
from domain.pieces.notation import RULE, first_fit, items, key, miswritten, splits, unquote
from domain.pieces.state import point_of
from domain.prose import counted
from domain.table import facts
from domain.table.deeds import ordered
from domain.table.opening import Card, discards_box, in_play_box
from domain.table.state import DrawDue, State
from domain.view.surfaces import Spot
from domain.waiting import Draw

VERBS = {
    "draw": "draw [N] from PILE [to hand | to PLACE]",
    "play": "play CARDS [at PLACE]",
    "discard": "discard CARDS",
    "return": "return CARDS",
    "reshuffle": "reshuffle PILE",
}
MOST_DRAWN = 50
_DRAW = re.compile(r"(?:([0-9]{1,4}) )?from (.+)", re.IGNORECASE)
_HAND = re.compile(r"(my |the )?hand", re.IGNORECASE)


def awaited_draw(state: State, seats: tuple[str, ...]) -> Draw:
    """The next draw. Even an open one is sealed while hands hold any of its pile, as what is left would betray them."""
    due = state.draws[0]
    unseen = state.unseen[due.pile]
    holders = {card: seat for seat, hand in state.hands.items() for card in hand}
    own = set(state.hands.get(due.seat, ()))
    is_sealed = due.to is None or state.left_in(due.pile) < len(unseen)
    return Draw(
        due.seat,
        RULE,
        f"a pick from {due.pile}",
        among=tuple(card for card in unseen if card not in holders),
        secret=(seats if due.to else (due.seat,)) if is_sealed else (),
        hidden=tuple(card for card in unseen if card in holders and card not in own),
    )


def redealt(state: State) -> list[Event]:
    held = ((seat, pile, number) for pile, counts in state.held.items() for seat, number in counts.items())
    draws = [DrawDue(seat, pile) for seat, pile, number in held for _ in range(number)]
    return [Event(facts.HandsReturned(draws))] if draws else []


def discards(state: State, cards: Mapping[str, Card], pile: str) -> list[str]:
    """The pile's cards that lie in its box of discards, however they came there."""
    lying = state.stacks.get(point_of(state.boxes[key(discards_box(pile))]), ())
    return [piece for piece in lying if piece in cards and cards[piece].pile == pile]


@dataclass
class Dealer:
    """Judges one of a seat's orders about cards, or one of its draws."""

    state: State
    cards: Mapping[str, Card]
    handling: Handling
    seat: str
    _shown: dict[str, str] = field(default_factory=dict)
    """The cards that have left the hand, each with the id that it had there."""

    def decide(self, verb: str, words: str) -> Event:
        if not words:
            raise miswritten(VERBS[verb])
        orders = {"draw": self._draw, "play": self._play, "discard": self._discard, "return": self._return}
        return Event(orders.get(verb, self._reshuffle)(words))

    def deal(self, card: str) -> Event:
        due = self.state.draws[0]
        if due.to is None:
            return Event(
                facts.CardTaken(due.seat, due.pile), secret=Secret((due.seat,), facts.CardSeen(due.seat, card))
            )
        self._lay_down(card, due.to, "draw")
        return Event(replace(ordered(self.handling, self.seat), drawn={card: due.pile}))

    def _draw(self, words: str) -> facts.DrawCalled:
        if not (found := _DRAW.fullmatch(words)):
            raise miswritten(VERBS["draw"])
        readings = [*splits(found[2], "(?:in)?to"), (found[2], "")]
        pile, where = first_fit(readings, lambda pile, where: (self._pile(pile), where), VERBS["draw"])
        count, left = int(found[1] or 1), self.state.left_in(pile)
        if not 1 <= count <= MOST_DRAWN:
            raise Refusal(RULE, f"One order draws from 1 to {MOST_DRAWN}, not {count}.")
        if count > left:
            discarded = len(discards(self.state, self.cards, pile))
            hint = f"'reshuffle {pile}' puts back its {counted(discarded, 'discard')}." if discarded else ""
            raise Refusal(RULE, f"{pile} has {f'only {left}' if left else 'nothing'} left.", hint)
        to = None if _HAND.fullmatch(where) else self._spot(where, pile)
        return facts.DrawCalled(change=self.handling.change(), draw=DrawDue(self.seat, pile, to), count=count)

    def _play(self, words: str) -> facts.Ordered:
        readings = [*splits(words, "at"), (words, "")]
        cards, where = first_fit(readings, lambda what, where: (self._held(what), where), VERBS["play"])
        for card in cards:
            self._show(card, self._spot(where, self.cards[card].pile), "play")
        return self._played()

    def _discard(self, words: str) -> facts.Ordered:
        held: list[str] = []
        for name in [words] if self._matches(words, []) or self.handling.called(words) else items(words) or [words]:
            lying = []
            if not self._matches(name, held):
                with suppress(Refusal):
                    lying = self.handling.find(name)
            for card, pile in self._piles_of(lying).items():
                self.handling.move(card, self._discards(pile), "discard")
            if not lying:
                held.append(card := self._one_held(name, held, " in your hand or on the table"))
                self._show(card, self._discards(self.cards[card].pile), "discard")
        return self._played()

    def _return(self, words: str) -> facts.Ordered:
        return self._put_back(self.handling.find(words))

    def _reshuffle(self, words: str) -> facts.Ordered:
        pile = self._pile(words)
        if not (cards := discards(self.state, self.cards, pile)):
            raise Refusal(RULE, f"{pile} has no discards to put back.", "What is left in it is always shuffled.")
        return self._put_back(cards)

    def _put_back(self, cards: list[str]) -> facts.Ordered:
        returned = self._piles_of(cards)
        for card in cards:
            self.handling.remove(card, "return")
        return replace(ordered(self.handling, self.seat), returned=returned)

    def _lay_down(self, card: str, spot: Spot, verb: Verb) -> None:
        self.handling.add(card, self.cards[card].face, spot, verb, self.cards[card].side)

    def _show(self, card: str, spot: Spot, verb: Verb) -> None:
        """Lay down a card from the hand. If another seat declared the same one and has shown it, a twin stands in."""
        shown = card
        if card not in (unseen := self.state.unseen[self.cards[card].pile]):
            taken = [*self._shown, *self.state.hands[self.seat]]
            shown = next((one for one in unseen if self.cards[one] == self.cards[card] and one not in taken), "")
        if not shown:
            hint = "It was declared as drawn twice. Rewind to before the draw that was wrong."
            raise Refusal(RULE, f"{card} has been shown already.", hint)
        self._lay_down(shown, spot, verb)
        self._shown[shown] = card

    def _played(self) -> facts.Ordered:
        held_as = {shown: card for shown, card in self._shown.items() if shown != card}
        return replace(ordered(self.handling, self.seat), played=self._piles_of(list(self._shown)), held_as=held_as)

    def _discards(self, pile: str) -> Spot:
        return replace(self.handling.places.box(discards_box(pile)), in_deck=True)

    def _spot(self, where: str, pile: str) -> Spot:
        return self.handling.places.find(where) if where else self.handling.places.box(in_play_box(pile))

    def _pile(self, text: str) -> str:
        name, piles = unquote(text), self.state.unseen
        if pile := next((one for one in piles if key(one) == key(name)), None):
            return pile
        hint = did_you_mean(name, piles) or (f"There are: {', '.join(piles)}." if piles else "This table has none.")
        raise Refusal(RULE, f"There is no cup or deck called '{name}'.", hint)

    def _piles_of(self, pieces: list[str]) -> dict[str, str]:
        if stray := next((piece for piece in pieces if piece not in self.cards), None):
            raise Refusal(RULE, f"{stray} belongs to no cup or deck.", "Use 'remove' to take it off the table.")
        return {card: self.cards[card].pile for card in pieces}

    def _held(self, text: str) -> list[str]:
        cards: list[str] = []
        for name in [text] if self._matches(text, []) else items(text) or [text]:
            cards.append(self._one_held(name, cards, " in your hand"))
        return cards

    def _one_held(self, text: str, taken: list[str], where: str) -> str:
        if found := self._matches(text, taken):
            return found[0]
        names = (self.cards[card].face.name for card in self.state.hands.get(self.seat, ()) if card not in taken)
        raise Refusal(RULE, f"There is no '{unquote(text)}'{where}.", did_you_mean(unquote(text), names))

    def _matches(self, text: str, taken: list[str]) -> list[str]:
        """The cards in the seat's own hand that have this id or name."""
        hand = (card for card in self.state.hands.get(self.seat, ()) if card not in taken)
        return [card for card in hand if key(unquote(text)) in (key(card), key(self.cards[card].face.name))]
