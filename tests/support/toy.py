"""A tiny game that uses every part of the kernel: a die, a draw, a sealed secret, a waivable check and a prompt.

A and B take turns to ``walk N`` (at most 3, by rule 1), ``dash`` (a die and the pinned bonus), ``hide`` a chit worth
one more than their square, ``show`` it and walk that far, or ``pick`` from a bag that holds one thing.
"""

from dataclasses import dataclass, field

import msgspec
import pytest

from domain.errors import Refusal, Unreadable
from domain.events import Event, Fact, Secret, facts_among
from domain.game import About, RuleEntry
from domain.games import GAMES
from domain.rulings import Modifier, Ruling
from domain.seating.state import Created, Joined
from domain.view.board import Board
from domain.view.captions import Caption
from domain.view.scene import Piece, Scene, Summary
from domain.view.workings import Outcome, Stakes, Working
from domain.waiting import Choice, Decision, Draw, Parameter, Prompt, Roll
from replay.log.entry import GENESIS
from workers.engine.dice import DiceCup
from workers.engine.log_writer import LogWriter


@dataclass
class State:
    at: dict[str, int] = field(default_factory=dict)
    seat: str = "A"
    doing: str = ""
    chits: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Placed(Fact[State], name="placed"):
    seat: str
    at: int

    def apply(self, state):
        state.at[self.seat] = self.at


@dataclass(frozen=True)
class Walked(Fact[State], name="walked"):
    """Version 1 called ``by`` ``steps``."""

    version = 2
    seat: str
    by: int

    def apply(self, state):
        state.at[self.seat] += self.by

    @classmethod
    def upgrade(cls, version, data):
        if version != 1:
            return super().upgrade(version, data)
        return {"seat": data["seat"], "by": data["steps"]}


@dataclass(frozen=True)
class Began(Fact[State], name="began"):
    doing: str

    def apply(self, state):
        state.doing = self.doing


@dataclass(frozen=True)
class Chit(Fact[State], name="chit"):
    seat: str
    worth: int

    def apply(self, state):
        state.chits[self.seat] = self.worth


@dataclass(frozen=True)
class Passed(Fact[State], name="passed"):
    to: str

    def apply(self, state):
        state.seat, state.doing = self.to, ""


WALK = Prompt("walk {paces}", "Walk", (Parameter("paces", "How far", "number", 1, 3),))


@dataclass
class ToyRules:
    bonus: int

    def open(self):
        return [Event(Placed(seat, 0)) for seat in "AB"]

    def waiting(self, state):
        if state.doing == "dash":
            return Roll(state.seat, "2", "a dash")
        if state.doing == "pick":
            return Draw(state.seat, "4", "a pick", ("pebble",))
        return Decision(state.seat, "1", "What now?", prompts=(WALK,))

    def choices(self, state):
        return [Choice(order, order) for order in ("dash", "hide", "pick")]

    def spell(self, order):
        return " ".join(order.lower().split())

    def decide(self, state, order, waive=frozenset()):
        match order.split():
            case ["walk", paces] if paces.isdigit():
                if int(paces) > 3 and "1" not in waive:
                    raise Refusal("1", "Nobody walks more than 3.")
                return [Event(Walked(state.seat, int(paces)), Ruling("1", "walk")), _pass(state)]
            case ["dash" | "pick"]:
                return [Event(Began(order))]
            case ["hide"]:
                chit = Chit(state.seat, state.at[state.seat] + 1)
                return [Event(Began("hide"), secret=Secret((state.seat,), chit)), _pass(state)]
            case ["show"]:
                if state.seat not in state.chits:
                    raise Refusal("3", "There is no chit to show.")
                return [Event(Walked(state.seat, state.chits[state.seat]), Ruling("3", "show")), _pass(state)]
        raise Unreadable(f"'{order}' is no order.")

    def resolve(self, state, outcome):
        if state.doing == "pick":
            return [_pass(state)]
        by = outcome[0] + self.bonus
        wind = Modifier("2.1", "wind", self.bonus)
        ruling = Ruling("2", "dash", {"die": outcome[0], "by": by}, modifiers=[wind], sources={"wind": "reconstructed"})
        return [Event(Walked(state.seat, by), ruling), _pass(state)]

    def odds(self, state, order):
        return None

    def stakes(self, state):
        outcomes = {die: Outcome(f"a dash of {die + self.bonus}", die + self.bonus) for die in range(1, 7)}
        return Stakes(state.seat, outcomes, "paces", "A dash is worth its length.")


def _pass(state):
    return Event(Passed("B" if state.seat == "A" else "A"))


class ToyPresenter:
    def board(self):
        return Board([], [], [], [], {})

    def scene(self, state):
        return Scene(Toy().summary(state))

    def caption(self, fact, ruling):
        return Caption(f"{fact.seat} walks {fact.by}." if isinstance(fact, Walked) else fact.name, "move")

    def working(self, ruling):
        return Working()


class Toy:
    about = About("toy", "Toy", "", ("A", "B"), {"1": "A stroll"}, 1, [RuleEntry("1", "Walk up to 3.")], [])
    facts = facts_among([Placed, Walked, Began, Chit, Passed])
    state_type = State

    def summary(self, state):
        pieces = {seat: Piece(str(at)) for seat, at in state.at.items()}
        return Summary("1", f"{state.seat} to play", pieces, {}, {}, None)

    def rules(self, setup):
        return ToyRules(setup.data["bonus"])

    def presenter(self, setup):
        return ToyPresenter()


@pytest.fixture(autouse=True, name="toy")
def registered_toy(monkeypatch):
    """Importing this into a test module registers the game for that module's tests."""
    monkeypatch.setitem(GAMES, "toy", Toy())


def play(*orders, dice="declared", links=8, join="", title=""):
    """A scribe that has taken each order from the seat awaited. A number is a rewind to that position."""
    seeds = (f"{number:064x}" for number in range(1, 100))
    cup = DiceCup({}, lambda: next(seeds), links) if dice == "server" else None
    log_writer = LogWriter.create(Created("toy", "1", 1, {"bonus": 1}, dice=dice, title=title, umpire=True), cup)
    for seat in join:
        log_writer.note(Joined(seat, "", f"luck of {seat}"), seat)
    for order in orders:
        if isinstance(order, int):
            rewind(log_writer, order)
        else:
            log_writer.order(log_writer.match.state.seat, order)
    return log_writer


def rewind(log_writer, to):
    log_writer.order("umpire", f"rewind {to}")


def first(log, name):
    return next(entry for entry in log if entry.type == name)


def changed(log, position, /, **fields):
    """The log with one entry altered and its hashes left alone."""
    return [msgspec.structs.replace(entry, **fields) if entry.position == position else entry for entry in log]


def rechained(log):
    """What a careful forger leaves: every position and hash worked out anew."""
    forged, head = [], GENESIS
    for position, entry in enumerate(log, 1):
        forged.append(msgspec.structs.replace(entry, position=position).chained_to(head))
        head = forged[-1].hash
    return forged


def forged(log, entry, /, envelope=None, **data):
    return rechained(changed(log, entry.position, data={**entry.data, **data}, **(envelope or {})))
