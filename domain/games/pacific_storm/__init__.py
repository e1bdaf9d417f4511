"""Pacific Storm 2020: a scenario for Red Dragon Rising, refereed beside the players' own copy of that game."""

from domain.game import About, Traits
from domain.games.pacific_storm import facts, options
from domain.games.pacific_storm.catalogue import RULES
from domain.games.pacific_storm.readings import READINGS
from domain.games.pacific_storm.referee import StormReferee
from domain.games.pacific_storm.state import State
from domain.games.pacific_storm.terms import SEATS
from domain.games.pacific_storm.view.glossary import GLOSSARY
from domain.games.pacific_storm.view.presenter import StormPresenter
from domain.games.pacific_storm.view.scene import with_units
from domain.tableside import TableSideGame
from domain.view.scene import Summary

USAGES = (
    "deploy UNIT[, UNIT…] to AREA",
    "ready",
    "op NUMBER",
    "play CHIT",
    "reveal CHIT",
    "concede yes",
    "send UNIT[, UNIT…] to AREA",
    "fire UNIT at UNIT [needing DIE]",
    "result hit|miss|survives|defeat",
    "hit UNIT",
    "repair UNIT",
    "score POINTS for REASON",
    "done",
    "pass",
    "lift UNIT[, UNIT]",
    "raid AREA from AREA",
    "airlift UNIT to AREA [and UNIT to AREA]",
    "naval COUNT",
    "court NATION",
    "modifier NUMBER",
    "drop UNIT on AREA [across SEAS]",
    "intercept with UNIT",
    "wolf UNIT at UNIT [needing DIE]",
    "replace UNIT",
    "strike UNIT and UNIT",
    "cancel",
    "lose UNIT",
    "recall UNIT",
    "divert COUNT",
    "join NATION",
    "leave NATION",
    "mutual-loss yes",
)
HABITS = {
    **dict.fromkeys(("concede", "mutual-loss", "reveal", "score", "leave", "join", "recall"), 0.0),
    **{"hit": 0.05, "divert": 0.05, "repair": 0.2, "send": 0.5, "fire": 0.3, "play": 0.3},
}

ROUTINE = (
    *("roll", "given", "deploy", "fire", "result", "hit", "lose", "pass", "lift", "raid"),
    *("airlift", "naval", "court", "modifier", "drop", "intercept", "wolf", "replace", "strike", "divert"),
    *("down", "drone", "launch"),
)

ABOUT = About(
    id="pacific-storm",
    title="Pacific Storm 2020",
    credit="A scenario and house rules by Joe Bisio for Red Dragon Rising, whose own rules and map you need.",
    seats=SEATS,
    scenarios={"2020": "Pacific Storm 2020"},
    rules_version=1,
    rules=(*RULES, *options.RULES),
    readings=(*READINGS, *options.READINGS),
    verbs={usage.split()[0]: usage for usage in (*USAGES, *options.USAGES)},
    options=options.OPTIONS,
    habits=HABITS,
    has=Traits(control=True, score=True),
    glossary=GLOSSARY,
    routine=frozenset(ROUTINE),
)


class PacificStorm(TableSideGame[State]):
    def summary(self, state: State) -> Summary:
        return with_units(state, super().summary(state))


PACIFIC_STORM = PacificStorm(ABOUT, State, StormReferee, StormPresenter, vars(facts).values())
