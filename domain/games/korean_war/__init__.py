"""Brandon Einhorn's variant rules for The Korean War (Victory Games), refereed at the table's side."""

from domain.game import About, Traits
from domain.games.korean_war import state
from domain.games.korean_war.catalogue import RULES
from domain.games.korean_war.likely import HABITS
from domain.games.korean_war.readings import READINGS
from domain.games.korean_war.referee import KoreanWarReferee
from domain.games.korean_war.terms import NK, OPTIONS, UN
from domain.games.korean_war.view.glossary import GLOSSARY
from domain.games.korean_war.view.presenter import KoreanWarPresenter
from domain.tableside import TableSideGame

ROUTINE = ("roll", "given", "check", "result", "report", "attacks", "distant", "cities", "contest")

KOREAN_WAR = TableSideGame(
    About(
        id="korean-war",
        title="The Korean War: variant rules",
        credit="Variant rules by Brandon Einhorn for The Korean War (Victory Games). Play needs a copy of that game.",
        seats=(NK, UN),
        scenarios={"campaign": "The campaign"},
        rules_version=1,
        rules=RULES,
        readings=READINGS,
        verbs={
            "trace": "trace UNIT costs MP [+ MP…] | none",
            "depot": "depot PLACE on road|rail|city|open by STRETCH… to production|elsewhere",
            "north": "north DE",
            "check": "check MODIFIER [column COLUMN]",
            "result": "result none|limited|full",
            "intervene": "intervene limited|full",
            "control": "control AREA for SIDE",
            "claim": "claim GROUND",
            "concede": "concede",
            "contest": "contest",
            "end": "end",
            "report": "report neither|invasion|crossing|both",
            "attacks": "attacks DE of DE marched DE",
            "distant": "distant DE marched DE",
            "cities": "cities NUMBER worth POINTS",
        },
        options=OPTIONS,
        habits=HABITS,
        has=Traits(control=True, score=True),
        glossary=GLOSSARY,
        routine=frozenset(ROUTINE),
    ),
    state.State,
    KoreanWarReferee,
    KoreanWarPresenter,
    own_facts=vars(state).values(),
)
