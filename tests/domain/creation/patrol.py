"""A tiny solitaire game played by prompts, with options and asides. With ``rival`` a second seat takes turns.

Each turn the seat reports an even number of miles, or rolls for them. Either seat may ``declare`` anything.
"""

from dataclasses import dataclass, field

import pytest

from config import games as data
from domain.errors import Refusal, Unreadable, UnusableInput
from domain.events import Event, Fact, facts_among
from domain.game import About, Reading, RuleEntry
from domain.games import GAMES
from domain.options import Option
from domain.view.board import Board
from domain.view.captions import Caption
from domain.view.scene import Result, Scene, Summary
from domain.view.workings import Working
from domain.waiting import Decision, Parameter, Prompt, Roll

OPTIONS = [
    Option("rival", "4", "A rival", "A second seat.", "Favours B", seats=("A", "B")),
    Option("map", "5", "A map", "Shows the way.", "Favours A"),
    Option("compass", "6", "A compass", "Needs a map.", "Favours A", requires={"map": "It is laid on one."}),
    Option("fog", "7", "Fog", "Hides the way.", "Favours B", excludes={"map": "Nobody could read it."}),
    Option("turns", "8", "Length", "How long.", typed=Parameter("turns", "Turns", "number", 1, 200), usual="4"),
    Option("motto", "9", "Motto", "Any words.", typed=Parameter("motto", "Motto", "text")),
]
REPORT = Prompt("report {miles}", "Report", (Parameter("miles", "Miles", "number", 1, 9),))
ROLL = Prompt("roll 2d6 for {purpose}", "Roll", (Parameter("purpose", "Purpose", "text", likely=("miles",)),))
DECLARE = Prompt("declare {text}", "Declare", (Parameter("text", "What", "text"),))


@dataclass
class State:
    turns: int = 0
    miles: list[int] = field(default_factory=list)
    said: list[str] = field(default_factory=list)
    rolling: str = ""


@dataclass(frozen=True)
class Began(Fact[State], name="began"):
    turns: int

    def apply(self, state):
        state.turns = self.turns


@dataclass(frozen=True)
class Marched(Fact[State], name="marched"):
    miles: int

    def apply(self, state):
        state.miles.append(self.miles)
        state.rolling = ""


@dataclass(frozen=True)
class Said(Fact[State], name="said"):
    text: str
    rolling: str = ""

    def apply(self, state):
        state.said.append(self.text)
        state.rolling = self.rolling


class PatrolRules:
    def __init__(self, setup):
        self.options, self.seats = setup.options, Patrol.about.seats_for(setup.options)

    def open(self):
        if self.options.get("motto") == "Retreat":
            raise UnusableInput("No patrol has that motto.")
        return [Event(Began(int(self.options.get("turns", 4))))]

    def waiting(self, state):
        seat = self.seats[len(state.miles) % len(self.seats)]
        if state.rolling:
            return Roll(seat, "2", state.rolling, dice=2)
        if len(state.miles) < state.turns:
            return Decision(seat, "1", "How far?", prompts=(REPORT, ROLL), asides=(DECLARE,))
        return None

    def choices(self, state):
        return []

    def spell(self, order):
        return order

    def aside(self, state, seat, order, waive=frozenset()):
        return [Event(Said(f"{seat}: {order.removeprefix('declare ')}"))] if order.startswith("declare ") else None

    def decide(self, state, order, waive=frozenset()):
        match order.split(maxsplit=3):
            case ["report", miles] if miles.isdigit():
                if int(miles) % 2:
                    raise Refusal("1", "Miles come in pairs.")
                return [Event(Marched(int(miles)))]
            case ["roll", "2d6", "for", purpose]:
                return [Event(Said(purpose, rolling=purpose))]
        raise Unreadable(f"'{order}' is no order.")

    def resolve(self, state, outcome):
        return [Event(Marched(sum(outcome)))]

    def correct(self, state, correction):
        return [Event(Said(f"corrected: {correction}"))]

    def stakes(self, state):
        return None


class PatrolPresenter:
    def board(self):
        return Board([], [], [], [], {})

    def scene(self, state):
        return Scene(Patrol().summary(state))

    def caption(self, fact, ruling):
        return Caption(fact.name, "move")

    def working(self, ruling):
        return Working()


class Patrol:
    about = About(
        "patrol",
        "Patrol",
        "",
        ("A",),
        {"1": "Out"},
        1,
        [RuleEntry("1", "Report the miles.", "declared")],
        [Reading("pace", "1", "How fast?", {"slow": "Slowly.", "fast": "Fast."}, "")],
        options=OPTIONS,
        habits={"roll": 0.25},
    )
    facts = facts_among([Began, Marched, Said])
    state_type = State

    def summary(self, state):
        over = state.turns and len(state.miles) == state.turns
        return Summary("1", "march", {}, {}, {"miles": sum(state.miles)}, Result("A", "home") if over else None)

    def rules(self, setup):
        return PatrolRules(setup)

    def presenter(self, setup):
        return PatrolPresenter()


@pytest.fixture(autouse=True)
def patrol(monkeypatch):
    """Importing this registers the game, with no data of its own."""
    monkeypatch.setitem(GAMES, "patrol", Patrol())
    for name, stand_in in (("_version", "1"), ("_bundled_json", '{"version": "1"}'), ("_files", {})):
        monkeypatch.setattr(data, name, _for_patrol(getattr(data, name), stand_in))
    for module in ("replay.export.record.text", "replay.export.record.omissions", "service.api.catalogue"):
        monkeypatch.setattr(f"{module}.differences", _for_patrol(data.differences, []))


def _for_patrol(function, stand_in):
    return lambda game, *more: stand_in if game == "patrol" else function(game, *more)
