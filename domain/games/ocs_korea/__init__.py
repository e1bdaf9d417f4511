"""OCS Korea: option 4.2c, which leaves the Chinese intervention to the dice and to the Communist player."""

from domain.game import About, Traits
from domain.games.ocs_korea import state
from domain.games.ocs_korea.catalogue import RULES
from domain.games.ocs_korea.options import OPTIONS
from domain.games.ocs_korea.readings import READINGS
from domain.games.ocs_korea.referee import OcsReferee
from domain.games.ocs_korea.terms import SEATS
from domain.games.ocs_korea.view.glossary import GLOSSARY
from domain.games.ocs_korea.view.presenter import OcsPresenter
from domain.tableside import TableSideGame

VERBS = {
    "end": "end",
    "occupy": "occupy Hoeryong",
    "vacate": "vacate Hoeryong",
    "protect": "protect SOURCE, SOURCE… | protect none",
    "surprise": "surprise",
    "massive-surprise": "massive-surprise",
    "near": "near COUNT",
    "deploy": "deploy HQ|Main-Body|all to AREA distance HEXES [crossing COUNT]",
    "strength": "strength PRINTED steps LEFT of STEPS [times FRACTION]",
    "sudden-death": "sudden-death COM|UN",
    "result": "result COM|UN|draw",
    "confirm": "confirm",
    "deny": "deny",
}
HABITS = {
    **{"occupy": 0.04, "vacate": 0.1, "strength": 0.06, "surprise": 0.7, "massive-surprise": 8},
    **{"sudden-death": 0.001, "result": 0.15, "deny": 0.1},
    **{"move": 1, "place": 0, "remove": 0, "declare": 0, "roll": 0},
}

ROUTINE = ("roll", "given", "near", "deploy", "deny")

OCS_KOREA = TableSideGame(
    About(
        id="ocs-korea",
        title="OCS Korea: Chinese intervention",
        credit="Option 4.2c for Korea, in the Operational Combat Series. The text does not name its author.",
        seats=SEATS,
        scenarios={"1": "From 1 October 1950"},
        rules_version=1,
        rules=RULES,
        readings=READINGS,
        verbs=VERBS,
        options=OPTIONS,
        habits=HABITS,
        has=Traits(control=True, score=True),
        glossary=GLOSSARY,
        routine=frozenset(ROUTINE),
    ),
    state.State,
    OcsReferee,
    OcsPresenter,
    own_facts=vars(state).values(),
)
