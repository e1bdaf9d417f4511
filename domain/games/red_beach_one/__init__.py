"""Red Beach One (Strategy & Tactics 142), a solitaire game of an amphibious assault, as far as its errata define it."""

from domain.game import About, Traits
from domain.games.red_beach_one import state
from domain.games.red_beach_one.catalogue import RULES
from domain.games.red_beach_one.options import OPTIONS
from domain.games.red_beach_one.readings import READINGS
from domain.games.red_beach_one.referee import BeachReferee
from domain.games.red_beach_one.terms import US
from domain.games.red_beach_one.view.glossary import GLOSSARY
from domain.games.red_beach_one.view.presenter import BeachPresenter
from domain.tableside import TableSideGame

_ORDERS = {  # How each is written, and how often a bot gives it.
    "muster NAME of BATTALION strength N steps N": 7,
    "attach NAME as tank|artillery strength N steps N": 1.5,
    "load UNIT in BEACH amtrac|lcvp WAVE": 7,
    "embark UNIT, … in BEACH amtrac|lcvp WAVE": 0,
    "recall UNIT": 0.05,
    "end": 0.4,
    "coastal COLUMN": 2,
    "unopposed": 1,
    "land UNIT at HEX": 5,
    "unload UNIT, … at HEX": 0,
    "lose UNIT": 1,
    "activate HEX [with UNIT, …]": 8,
    "enter HEX": 2,
    "attack HEX": 8,
    "drop UNIT": 0.2,
    "stop": 2,
    "support air|destroyer|engineer|UNIT": 2,
    "adjust by N": 0.05,
    "fire": 2,
    "first US|JP|both": 1,
    "fort destroyed|stands costing N": 1,
    "advance": 1,
    "stay": 1,
    "retreat HEX [despite ZOC]": 1,
    "hold": 1,
    "lone eliminated|disrupted|unharmed, or lone displaced to HEX": 1,
    "assault HEX strength N [with tank]": 2,
    "japanese left N costing N [tank loses N]": 1,
    "shoot HEX from FORT": 1,
    "inflict RESULT on HEX": 0.1,
    "done": 1.5,
    "general": 0.5,
    "coordinated": 2,
    "coordinate FORMATION": 0.3,
    "release": 0.5,
    "consolidate UNIT, UNIT…": 1,
    "impulse": 0.1,
    "supply UNIT from HEX": 0.05,
    "survey HEX": 0,
    "paint TERRAIN HEX…": 0,
    "rally UNIT": 0.2,
    "flip UNIT to STRENGTH": 0,
    "set air strikes|destroyers to N": 0,
    "resistance by N": 0.05,
    "day": 1,
    "night": 1,
}

ROUTINE = (
    *("roll", "given", "paint", "embark", "coastal", "unopposed", "land", "unload", "lose", "activate", "enter"),
    *("attack", "drop", "stop", "support", "adjust", "fire", "first", "fort", "advance", "stay", "retreat", "hold"),
    *("lone", "assault", "japanese", "shoot", "inflict", "done", "impulse"),
)

RED_BEACH_ONE = TableSideGame(
    About(
        id="red-beach-one",
        title="Red Beach One",
        credit="Refereed from Keith R. Schlesinger's errata (1991) for the game in Strategy & Tactics 142.",
        seats=(US,),
        scenarios={"1": "The landing, from 20 November"},
        rules_version=1,
        rules=RULES,
        readings=READINGS,
        verbs={usage.split()[0]: usage for usage in _ORDERS},
        options=OPTIONS,
        habits={usage.split()[0]: habit for usage, habit in _ORDERS.items()},
        has=Traits(score=True),
        glossary=GLOSSARY,
        routine=frozenset(ROUTINE),
    ),
    state.State,
    BeachReferee,
    BeachPresenter,
    vars(state).values(),
)
