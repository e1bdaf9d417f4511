"""Corée 1950: the first seven months of the Korean War, in ten-day turns on a map of 96 zones."""

from collections.abc import Mapping
from typing import Any

from domain.game import About, Setup, Traits
from domain.games.coree1950.catalogue import RULES
from domain.games.coree1950.facts import FACTS
from domain.games.coree1950.orders import GRAMMAR
from domain.games.coree1950.position.values import data_in_force
from domain.games.coree1950.readings import READINGS
from domain.games.coree1950.referee import Referee
from domain.games.coree1950.scenarios import TITLES
from domain.games.coree1950.standing_orders import StandingOrderPolicy
from domain.games.coree1950.state import State
from domain.games.coree1950.terms import SEATS
from domain.games.coree1950.view.glossary import GLOSSARY
from domain.games.coree1950.view.presenter import CoreePresenter
from domain.games.coree1950.view.scene import summary
from domain.view.scene import Summary


class Coree1950:
    about = About(
        id="coree1950",
        title="Corée 1950",
        credit="Refereed from the game's English rulebook, which does not name its designer.",
        seats=SEATS,
        scenarios=TITLES,
        rules_version=1,
        rules=RULES,
        readings=READINGS,
        verbs={verb: usage for verb, (usage, _) in GRAMMAR.items()},
        has=Traits(control=True, combat=True, score=True),
        glossary=GLOSSARY,
        routine=frozenset(("call", "lead", "smith", "hold", "retreat", "advance", "displace", "disband", "place")),
    )
    facts = FACTS
    state_type = State

    def summary(self, state: State) -> Summary:
        return summary(state)

    def data_in_force(self, setup: Setup) -> Mapping[str, Any]:
        return data_in_force(setup)

    def rules(self, setup: Setup) -> Referee:
        return Referee(setup)

    def presenter(self, setup: Setup) -> CoreePresenter:
        return CoreePresenter(setup)

    def standing_policy(self, rules: Referee) -> StandingOrderPolicy:
        return StandingOrderPolicy(rules)
