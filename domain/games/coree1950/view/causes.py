"""Why each column shift applied, in a few words."""

from domain.games.coree1950.data import Data
from domain.games.coree1950.state import State
from domain.games.coree1950.terms import month_of
from domain.prose import listed
from domain.rulings import Modifier, Ruling

GROUND = {1: "open ground", 2: "hills", 3: "mountains"}


def shift_causes(data: Data, state: State, ruling: Ruling) -> list[str]:
    """Outside a combat, a modifier's name is its cause, and only its pieces or zones are added."""
    if ruling.kind == "combat":
        return [_cause(data, state, ruling, shift) for shift in ruling.modifiers]
    return [listed(one.pieces) or listed(map(data.place, one.areas)) for one in ruling.modifiers]


def _cause(data: Data, state: State, ruling: Ruling, shift: Modifier) -> str:
    pieces, places = listed(shift.pieces), listed(map(data.place, shift.areas))
    match shift.reason:
        case "quality":
            given = {one.name: one.value for one in ruling.inputs}
            attacker, defender = (*shift.pieces, "an empty beach")[:2]
            ours, theirs = given["attacker's quality"], given["defender's quality"]
            return f"{attacker} has quality {ours}, and {defender} has {theirs}"
        case "air":
            return f"air is {state.air}, and {places} is in the {data.region(shift.areas[0])}"
        case "terrain":
            return f"{GROUND[-shift.by]} in {places}"
        case "event" if state.turn.event:
            return f"the event is {state.turn.event}, {data.events[state.turn.event].name}"
        case "armour" | "defending armour":
            return f"{pieces} {'are' if len(shift.pieces) > 1 else 'is'} fresh"
    return {
        "initiative": f"the initiative is {state.initiative}",
        "OP": "the attack's order spent one",
        "tactical support": f"{pieces} in {places}",
        "terrain doubled": "it counts twice against a landing",
        "capital": f"{places} is a capital",
        "Pusan perimeter": f"{places} is inside it",
        "fatigue": f"{pieces} leads, and is fatigued",
        "attacker isolated": f"{pieces} has no line of communication",
        "defender isolated": f"{pieces} has no line of communication",
        "winter": "winter has come",
        "landing": f"{pieces} attacks from the sea",
        "SK marines": f"{pieces} is in the landing",
        "surprise": "it is turn T0",
        "commandos": "the attack's order sent them",
        "Task Force Smith": "SU gave the order 'smith'",
        "FEC": f"{pieces} leads, and is unready in {month_of(state.turn.name)}",
    }.get(shift.reason, pieces or places)
