"""The register of procedures, and the way that every phase takes its orders."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from domain.errors import Refusal
from domain.games.red_beach_one import hexes
from domain.games.red_beach_one.material import Material
from domain.games.red_beach_one.options import TWO_PLAYER
from domain.games.red_beach_one.state import State
from domain.games.red_beach_one.terms import JP, US
from domain.options import ON
from domain.rulings import Ruling
from domain.tableside import Answer, Form, Procedures, facts, text
from domain.tableside import Play as AnyPlay
from domain.waiting import Choice, Parameter

Play = AnyPlay[State, Material]
Handler = Callable[[Play, Answer], None]

procedure = Procedures()


class _Barred(Refusal):
    """An order that turned out to be illegal only when a later question had been answered."""


def serve(
    play: Play,
    seat: str,
    rule: str,
    question: str,
    forms: Sequence[Form],
    handlers: Mapping[str, Handler],
    listed: Callable[[], Iterable[Choice]] = tuple,
) -> str:
    """Take one order and obey it. The answer is its verb, or nothing if it was barred. A verb may have no handler."""
    answer = play.ask(seat, rule, question, *forms, listed=listed)
    try:
        if answer.verb in handlers:
            handlers[answer.verb](play, answer)
    except _Barred as barred:
        play.rule(barred.rule, "barred", order=answer.order, reason=barred.reason)
        return ""
    return answer.verb


def bar(play: Play, rule: str, reason: str, hint: str = "", *, reading: str | None = None) -> None:
    """Refuse the order in hand. If it has been logged already, keep what was declared since, and let the order drop."""
    if not play.state.agenda[0].held:
        play.refuse(rule, reason, hint, reading=reading)
    elif rule not in play.call.waived:
        raise _Barred(rule, reason)


def uses(play: Play, option: str) -> bool:
    return play.option(option) == ON


def japanese(play: Play) -> str:
    """The seat that speaks for the Japanese."""
    return JP if uses(play, TWO_PLAYER) else US


def hex_parameter(label: str, likely: Iterable[str] = (), name: str = "hex") -> Parameter:
    return text(name, label, likely)


def hex_in(answer: Answer, name: str = "hex") -> str:
    return checked_hex(answer.word(name))


def checked_hex(number: str) -> str:
    if not hexes.is_hex(number):
        raise Refusal("map", f"There is no hex '{number}'.", "Write its column and row, like 3215.")
    return number


def mark(play: Play, pieces: Iterable[str], sign: str, on: bool = True, ruling: Ruling | None = None) -> None:
    if changed := [piece for piece in pieces if play.state.has(piece, sign) != on]:
        play.emit(facts.Marked(changed, sign, on), ruling)


def set_track(play: Play, track: str, value: int, ruling: Ruling | None = None) -> None:
    if ruling or play.state.tracks.get(track) != value:
        play.emit(facts.TrackSet(track, value), ruling)
