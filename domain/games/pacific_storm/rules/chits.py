"""Hyperwar chits, drawn and held in secret. No question depends on which are held, only on how many."""

from collections import Counter

from domain.events import Secret
from domain.games.pacific_storm import facts
from domain.games.pacific_storm.actions import Order, War
from domain.games.pacific_storm.rules.forms import PASS
from domain.games.pacific_storm.situation import Situation
from domain.games.pacific_storm.terms import PRC, enemy
from domain.tableside import Answer, Form, choice
from domain.waiting import Choice

C4I = "c4i"
ANTI_SATELLITE = ("asat", "bmd")


def left_in_cup(now: Situation, seat: str) -> int:
    gone = now.state.held.get(seat, 0) + len(now.state.spent.get(seat, ()))
    return sum(now.scenario.cups[seat].values()) - gone


def draw_chit(war: War, seat: str) -> None:
    if left_in_cup(war, seat) <= 0:
        return
    cup = Counter(war.scenario.cups[seat]) - Counter([*war.state.hands.get(seat, ()), *war.state.spent.get(seat, ())])
    drawn = war.draw(seat, "chits", f"a Hyperwar chit for {seat}", cup.elements(), secret=[seat])
    war.emit(facts.ChitDrawn(seat), secret=Secret((seat,), facts.ChitSeen(seat, drawn)))


def playing(war: War, seat: str, kinds: tuple[str, ...], label: str) -> Form:
    """It offers every kind that the seat could hold, so that it tells nothing."""
    possible = [chit for chit in kinds if war.scenario.cups[seat].get(chit) and war.state.held.get(seat)]
    return Form("play {chit}", label, [choice("chit", "The chit", possible)], "chits")


def in_hand(war: War, seat: str, kinds: tuple[str, ...]) -> list[Choice]:
    hand = war.state.hands.get(seat, ())
    playable = [chit for chit in kinds if chit in hand and not war.chit_objections(seat, chit)]
    return [Choice(f"play {chit}", f"Play {war.scenario.chit_names[chit]}") for chit in playable]


def c4i_bar(now: Situation, seat: str) -> tuple[str, str] | None:
    """The rule and the reason, if the seat cannot play C4I now."""
    if now.opening and seat == PRC and C4I in now.scenario.opening_bans:
        return "opening", "China cannot play C4I in its opening action."
    if now.state.step_ops or now.marked(f"c4i {seat}") == now.state.round:
        return "chits", "C4I is played once in an action step, before its first Op."
    return None


def c4i_orders(war: War, seat: str) -> list[Order]:
    def obey(war: War, _answer: Answer) -> None:
        if bar := c4i_bar(war, seat):
            war.refuse(*bar)
        war.spend(seat, C4I)
        war.mark(f"c4i {seat}", war.state.round)
        war.then("c4i", seat=seat)

    form = playing(war, seat, (C4I,), "Play C4I, for one more Op")
    return [Order(form, obey, lambda: [] if c4i_bar(war, seat) else in_hand(war, seat, (C4I,)))]


def check_reveal(war: War, seat: str, chit: str) -> None:
    if chit == C4I and (bar := c4i_bar(war, seat)) and bar[0] == "opening":
        war.refuse(*bar)
    war.check_chit(seat, chit)


def reveal(war: War, seat: str, chit: str) -> None:
    """Spend a chit on an effect that the players then declare."""
    check_reveal(war, seat, chit)
    war.spend(seat, chit)


def countered(war: War, seat: str) -> bool:
    """Whether the seat's enemy knocks out the C4I chit that it has played. Anyone who holds a chit is asked."""
    other = enemy(seat)
    form = playing(war, other, ANTI_SATELLITE, "Cancel it")
    if not form.can_be_filled:
        return False
    cancel = Order(form, lambda w, a: w.spend(other, a.word("chit")), lambda: in_hand(war, other, ANTI_SATELLITE))
    return (
        war.offer(other, "chits", f"{seat} plays C4I. Do you cancel it?", cancel, PASS, default="pass").verb == "play"
    )


def c4i(war: War, seat: str) -> None:
    if countered(war, seat):
        war.rule("chits", "c4i-cancelled", seat=seat)
    else:
        war.rule("chits", "double-action", seat=seat, cause="its C4I chit")
        war.then("op", seat=seat)
