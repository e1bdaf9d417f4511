"""The ``Rules`` of a table that has none. Every order is an aside, so either seat may give it at any time."""

import re
from collections.abc import Sequence
from functools import cached_property

from domain import pieces
from domain.chance.throws import dice_in, is_throw
from domain.errors import Refusal, Unreadable, Untimely, UnusableInput, did_you_mean
from domain.events import Event, Fact
from domain.game import PositionError, Setup, TypedSetup
from domain.games.open_table import cards
from domain.games.open_table.cards import Dealer
from domain.pieces import Handling
from domain.pieces.notation import RULE, key, miswritten, new_name, splits, unquote
from domain.spelling import spelt_as
from domain.table import facts
from domain.table.deeds import ordered
from domain.table.opening import MOST_TRACKS, Card, cards_of, colours_of, laid
from domain.table.state import RollDue, State
from domain.table.typed_kit import kit_of, lines_for
from domain.view.captions import Talk
from domain.waiting import LONGEST_TEXT, Choice, Decision, Parameter, Prompt, Roll, Waiting

VERBS = {
    **pieces.VERBS,
    "roll": "roll [NdS] for PURPOSE",
    "say": "say TEXT",
    "turn": "turn NAME",
    "phase": "phase NAME",
    "set": "set TRACK to N",
    "your": "your turn",
    "result": "result SIDE wins | result drawn",
    **cards.VERBS,
}
_CORRECTIONS = (*pieces.VERBS, "turn", "phase", "set", "return")
"""None of these reads a hand, so proposing one can reveal nothing."""
_ROLL = re.compile(r"(?:(?!for )(\S+) )?for (.+)", re.IGNORECASE)
_PIECE, _PLACE = Parameter("piece", "The piece", "text"), Parameter("place", "Where it should be", "text")
_CORRECTION_FORMS = (
    Prompt("move {piece} to {place}", "Move a piece", (_PIECE, _PLACE)),
    Prompt("place {piece} at {place}", "Add a piece", (_PIECE, _PLACE)),
    Prompt("remove {piece}", "Remove a piece", (_PIECE,)),
    Prompt("restore {piece}", "Bring back a removed piece", (_PIECE,)),
    Prompt("flip {piece}", "Flip a piece", (_PIECE,)),
    Prompt(
        "set {track} to {value}",
        "Set a track",
        (Parameter("track", "The track", "text"), Parameter("value", "What it should be", "number")),
    ),
)
_ASIDES = (
    Prompt("say {text}", "Say something", (Parameter("text", "What you say", "text"),)),
    Prompt(
        "roll {dice} for {purpose}",
        "Roll dice",
        (Parameter("dice", "The dice", "text", likely=("2d6", "1d6")), Parameter("purpose", "What it is for", "text")),
    ),
)


class OpenRules:
    def __init__(self, setup: Setup) -> None:
        self._position = setup.position
        self._kit = kit_of(setup)
        self._seats = tuple(self._kit.sides)

    @cached_property
    def _cards(self) -> dict[str, Card]:
        return cards_of(self._kit)

    @cached_property
    def _card_names(self) -> dict[str, Card]:
        return {key(name): card for one, card in self._cards.items() for name in (one, card.face.name)}

    def open(self) -> list[Event]:
        try:
            return [Event(laid(self._kit))] if self._seats else []
        except UnusableInput as fault:
            raise fault if self._position is None else PositionError(None, str(fault)) from None

    def typed_setup(self) -> TypedSetup:
        lines = lines_for(self._kit) if self._position is None else self._position
        has_map = any(layer.picture for surface in self._kit.surfaces[:1] for layer in surface.layers)
        return TypedSetup(self._kit.name, has_map, lines)

    def waiting(self, state: State) -> Waiting:
        if state.result or not state.to_move:
            return None
        if state.draws:
            return cards.awaited_draw(state, self._seats)
        if roll := state.roll:
            return Roll(roll.seat, RULE, roll.purpose, roll.dice, roll.sides)
        return Decision(state.to_move, RULE, "It is your turn.", asides=_ASIDES)

    def choices(self, state: State) -> list[Choice]:
        return [Choice("your turn", "Your turn")] if len(self._seats) > 1 else []

    def spell(self, order: str) -> str:
        verb, *words = order.split() or [""]
        if verb.casefold() not in VERBS:
            hint = did_you_mean(verb, VERBS) or f"An order begins with one of: {', '.join(VERBS)}."
            raise Unreadable(f"There is no order '{verb[:40]}' at this table.", hint)
        return " ".join([verb.casefold(), *words])

    def decide(self, state: State, order: str, waive: frozenset[str] = frozenset()) -> list[Event]:
        if not self._seats:
            raise Untimely("sequence", "This game was played elsewhere, so it takes no orders.")
        return [self._judge(state, state.to_move, self.spell(order))]

    def aside(self, state: State, seat: str, order: str, waive: frozenset[str] = frozenset()) -> list[Event] | None:
        if not is_throw(order):
            return [self._judge(state, seat, self.spell(order))]
        if state.roll or state.draws:
            return None
        usage = VERBS[order.split()[0].casefold()]
        raise Untimely(RULE, f"Found '{order}', but no roll or draw is due.", f"To call for one, write: {usage}")

    def resolve(self, state: State, outcome: Sequence[int] | str) -> list[Event]:
        if isinstance(outcome, str):
            return [Dealer(state, self._cards, self._handling(state), state.draws[0].seat).deal(outcome)]
        assert state.roll
        return [Event(facts.RollMade(state.roll, list(outcome)))]

    def correct(self, state: State, correction: str) -> list[Event]:
        order = self.spell(correction)
        if order.split()[0] not in _CORRECTIONS:
            raise Refusal(RULE, f"A correction is one order that begins with one of: {', '.join(_CORRECTIONS)}.")
        return [self._judge(state, "", order)]

    def declared_facts(self, state: State) -> tuple[()]:
        return ()

    def board_corrections(self, state: State) -> tuple[Prompt, ...]:
        return _CORRECTION_FORMS

    def redeal(self, state: State) -> list[Event]:
        return cards.redealt(state)

    def odds(self, state: State, order: str) -> None:
        return None

    def stakes(self, state: State) -> None:
        return None

    def _handling(self, state: State) -> Handling:
        return Handling(state, colours_of(self._seats), makes_boxes=not self._kit.surfaces)

    def _judge(self, state: State, seat: str, order: str) -> Event:
        verb, _, words = order.partition(" ")
        due = state.draws[0] if state.draws else state.roll
        if due and verb in ("roll", "result", *cards.VERBS):
            raise Untimely(RULE, f"{due.seat} has yet to declare a roll or draw, and that comes first.")
        if verb in cards.VERBS:
            return Dealer(state, self._cards, self._handling(state), seat).decide(verb, words)
        if verb in pieces.VERBS:
            return Event(self._handle(state, seat, order))
        if not words:
            raise miswritten(VERBS[verb])
        return Event(self._announce(state, seat, verb, words))

    def _handle(self, state: State, seat: str, order: str) -> facts.Ordered:
        handling = self._handling(state)
        pieces.handle(handling, seat, order)
        for piece in handling.done:
            if not state.face_of(piece) and (card := self._card_names.get(key(piece))):
                raise Refusal(RULE, f"{piece} belongs to {card.pile}.", "Draw it, or play it from your hand.")
        return ordered(handling, seat)

    def _announce(self, state: State, seat: str, verb: str, words: str) -> Fact[State]:
        match verb:
            case "say":
                return facts.Ordered(player=seat, talk=[Talk(words, seat)])
            case "turn":
                return facts.Ordered(player=seat, turn=new_name(words, "a turn"), phase="")
            case "phase":
                return facts.Ordered(player=seat, phase=new_name(words, "a phase"))
            case "set":
                return facts.Ordered(player=seat, tracks=_track(state, words))
            case "roll":
                return facts.RollCalled(_roll(seat, words))
            case "result":
                winner = self._winner(words)
                others = (other for other in self._seats if other != seat)
                return facts.ResultGiven(seat, winner, all(state.offers.get(other) == winner for other in others))
        if words.casefold() != "turn":
            raise miswritten(VERBS[verb])
        if len(self._seats) == 1:
            raise Refusal(RULE, "This table has one side, so there is nobody to hand over to.")
        return facts.HandedOver(seat, next(other for other in self._seats if other != seat))

    def _winner(self, words: str) -> str:
        if words.casefold() in ("drawn", "draw"):
            return ""
        if not (found := re.fullmatch("(.+) wins?", words, re.IGNORECASE)):
            raise miswritten(VERBS["result"])
        if side := spelt_as(unquote(found[1]), self._seats):
            return side
        raise Refusal(RULE, f"There is no side called '{found[1]}'.", f"The sides are {' and '.join(self._seats)}.")


def _track(state: State, words: str) -> dict[str, int]:
    text, value = next(iter(splits(words, "to")), ("", ""))
    if not re.fullmatch("[+-]?[0-9]{1,9}", value):
        raise miswritten(f"{VERBS['set']}, with a whole number for N")
    name = next((one for one in state.tracks if key(one) == key(unquote(text))), None) or new_name(text, "a track")
    if name not in state.tracks and len(state.tracks) >= MOST_TRACKS:
        raise Refusal(RULE, f"The table has {MOST_TRACKS} tracks already.")
    return {name: int(value)}


def _roll(seat: str, words: str) -> RollDue:
    if not (found := _ROLL.fullmatch(words)):
        raise miswritten(VERBS["roll"])
    if len(found[2]) > LONGEST_TEXT:
        raise Refusal(RULE, f"Give the purpose in at most {LONGEST_TEXT} characters.")
    return RollDue(seat, found[2], *dice_in(found[1] or "1d6", RULE))
