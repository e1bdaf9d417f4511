"""The open table: a game with no rules, at which any game can be kept."""

from domain.events import facts_among
from domain.game import About, Setup, Traits
from domain.games.open_table.presenter import OpenPresenter, summary
from domain.games.open_table.referee import VERBS, OpenRules
from domain.seating.disputes.facts import Rewound
from domain.seating.state import Created
from domain.table import facts
from domain.table.state import State
from domain.view.scene import Summary

ABOUT = About(
    id="open-table",
    title="The open table",
    credit="The game and its art are their publisher's.",
    seats=(),
    scenarios={"1": "Any game"},
    rules_version=1,
    rules=[],
    readings=[],
    verbs=VERBS,
    has=Traits(rules=False, surfaces=True),
)


class OpenTable:
    about = ABOUT
    facts = facts_among(vars(facts).values())
    state_type = State

    def summary(self, state: State) -> Summary:
        return summary(state)

    def rules(self, setup: Setup) -> OpenRules:
        return OpenRules(setup)

    def presenter(self, setup: Setup) -> OpenPresenter:
        return OpenPresenter(setup)


def played_elsewhere(title: str, name: str = "") -> Created:
    """The first event of an import. ``name`` is that of the game which was played, if it is known."""
    return Created(ABOUT.id, ABOUT.scenario(None), ABOUT.rules_version, {"name": name}, title=title, dice="declared")


def gone_back(to: int, reason: str) -> Rewound:
    """The fact that keeps all that followed position ``to`` as a dropped line. ``reason`` is a sentence."""
    return Rewound(by=(), remedy="drop", to=to, reason=reason)
