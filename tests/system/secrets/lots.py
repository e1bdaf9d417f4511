"""A tiny game of secret throws.

A and B take turns to ``peek`` (two dice that only the thrower sees), ``take`` a chit from a common bag, ``play CHIT``
from the hand, or ``toss`` a die in the open.
"""

from collections import Counter
from dataclasses import dataclass, field

from config.games import load_data
from domain.errors import Refusal, Unreadable
from domain.events import Event, Fact, Secret, facts_among
from domain.game import About, RuleEntry
from domain.rulings import Ruling
from domain.seating.state import Created, Joined
from domain.view.board import Area, Board, Side
from domain.view.captions import Caption
from domain.view.scene import Scene, Summary
from domain.view.workings import Outcome, Stakes, Working
from domain.waiting import Choice, Decision, Draw, Roll
from workers.engine.dice import DiceCup
from workers.engine.log_writer import LogWriter

BAG = ("anchor", "bugle", "compass", "drum", "ensign")
TABLE = Area("table", "Table", [[(0, 0), (90, 0), (90, 60), (0, 60), (0, 0)]], (45, 30), "baize", "#336633")


@dataclass
class State:
    seat: str = "A"
    due: list[tuple[str, str]] = field(default_factory=list)
    totals: dict[str, int] = field(default_factory=dict)
    hands: dict[str, list[str]] = field(default_factory=dict)
    sizes: dict[str, int] = field(default_factory=dict)
    played: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Asked(Fact[State], name="asked"):
    seat: str
    what: str

    def apply(self, state):
        state.due.append((self.seat, self.what))


@dataclass(frozen=True)
class Done(Fact[State], name="done"):
    def apply(self, state):
        seat, what = state.due.pop(0)
        state.sizes[seat] = state.sizes.get(seat, 0) + (what == "take")


@dataclass(frozen=True)
class Saw(Fact[State], name="saw"):
    seat: str
    total: int

    def apply(self, state):
        state.totals[self.seat] = self.total


@dataclass(frozen=True)
class Got(Fact[State], name="got"):
    seat: str
    chit: str

    def apply(self, state):
        state.hands.setdefault(self.seat, []).append(self.chit)


@dataclass(frozen=True)
class Played(Fact[State], name="played"):
    seat: str
    chit: str

    def apply(self, state):
        state.played.append(self.chit)
        state.sizes[self.seat] -= 1
        state.hands[self.seat] = [chit for chit in state.hands.get(self.seat, []) if chit != self.chit]


@dataclass(frozen=True)
class Returned(Fact[State], name="returned"):
    seat: str

    def apply(self, state):
        state.sizes[self.seat] -= 1


@dataclass(frozen=True)
class Passed(Fact[State], name="passed"):
    def apply(self, state):
        state.seat = "B" if state.seat == "A" else "A"


class LotsRules:
    def open(self):
        return []

    def waiting(self, state):
        if not state.due:
            return Decision(state.seat, "1", "What now?")
        seat, what = state.due[0]
        if what == "take":
            gone = Counter(state.played) + sum(map(Counter, state.hands.values()), Counter())
            return Draw(seat, "3", "a chit", tuple(chit for chit in BAG if chit not in gone), secret=(seat,))
        return Roll(seat, "2", "a peek", 2, secret=(seat,)) if what == "peek" else Roll(seat, "4", "a toss")

    def choices(self, state):
        plays = [f"play {chit}" for chit in state.hands.get(state.seat, [])]
        return [Choice(order, order) for order in ("peek", "take", "toss", *plays)]

    def spell(self, order):
        return " ".join(order.lower().split())

    def decide(self, state, order, waive=frozenset()):
        match order.split():
            case ["peek" | "take" | "toss"]:
                return [Event(Asked(state.seat, order)), Event(Passed())]
            case ["play", chit]:
                if chit not in state.hands.get(state.seat, []):
                    raise Refusal("3", f"{state.seat} does not hold that chit.")
                return [Event(Played(state.seat, chit)), Event(Passed())]
        raise Unreadable(f"'{order}' is no order.")

    def resolve(self, state, outcome):
        seat, what = state.due[0]
        if what == "toss":
            return [Event(Done())]
        told = Got(seat, outcome) if what == "take" else Saw(seat, sum(outcome))
        return [Event(Done(), secret=Secret((seat,), told, Ruling("2", what, {"outcome": str(told)})))]

    def odds(self, state, order):
        return None

    def stakes(self, state):
        seat, what = state.due[0]
        outcomes = {total: Outcome(f"a total of {total}", total) for total in range(2, 13)}
        return Stakes(seat, outcomes, "pips", "A peek is worth its total.") if what == "peek" else None


class RedealingRules(LotsRules):
    def redeal(self, state):
        unseen = {seat: size - len(state.hands.get(seat, [])) for seat, size in state.sizes.items()}
        seats = Counter(unseen).elements()
        return [Event(fact) for seat in seats for fact in (Returned(seat), Asked(seat, "take"))]


class LotsPresenter:
    def board(self):
        return Board([Side(seat, seat, "#333333") for seat in "AB"], [TABLE], [], [], {})

    def scene(self, state):
        return Scene(Lots().summary(state))

    def caption(self, fact, ruling):
        return Caption(f"{fact}.", "move")

    def working(self, ruling):
        return Working()


class Lots:
    about = About("lots", "Lots", "", ("A", "B"), {"1": "Plain", "2": "Redealt"}, 1, [RuleEntry("1", "Act.")], [])
    facts = facts_among([Asked, Done, Saw, Got, Played, Returned, Passed])
    state_type = State

    def summary(self, state):
        known = {**state.totals, **{f"{seat} holds": ", ".join(hand) for seat, hand in state.hands.items() if hand}}
        return Summary("1", f"{state.seat} to play", {}, known, {}, None)

    def rules(self, setup):
        return RedealingRules() if setup.scenario == "2" else LotsRules()

    def presenter(self, setup):
        return LotsPresenter()


def play(*orders, dice="server", scenario="1", links=8, time=None):
    """A scribe that has taken each order from the seat awaited, or from the one that it names."""
    seeds = (f"{number:064x}" for number in range(1, 100))
    cup = DiceCup({}, lambda: next(seeds), links) if dice == "server" else None
    log_writer = LogWriter.create(Created("lots", scenario, 1, load_data("lots"), dice=dice, umpire=True), cup, time)
    for seat in "AB":
        log_writer.note(Joined(seat, "", f"luck of {seat}"), seat)
    for order in orders:
        named, _, rest = order.rpartition(": ")
        log_writer.order(named or log_writer.match.waiting().seat, rest)
    return log_writer


def seen_by(log, seats):
    return [entry.seen_by(seats) for entry in log]
