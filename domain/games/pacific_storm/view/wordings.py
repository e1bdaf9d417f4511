"""The game's rulings in words, by their kind."""

from domain.tableside import Wording

WORDINGS = {
    "capture": Wording("{side} takes control of {area}.", "control", "{side} took {area}"),
    "victory": Wording("{outcome}: {why}.", "score", "{outcome}: {why}"),
    "spared": Wording("{unit} keeps its last step, which only a ground unit can take.", "combat"),
    "shot": Wording("{firer} rolls {die} against {target}: a {result}.", "combat"),
    "double-action": Wording("{seat} gains one more Op by {cause}."),
    "c4i-cancelled": Wording("The C4I chit of {seat} is cancelled."),
    "russian-action": Wording("That was Russian action {count}. China rolls for sudden death from action {first}."),
    "no-event": Wording("Event {roll} has no effect: {why}."),
    "kept-in": Wording(
        "The US side cancels the event, and {nation} stays in the war.",
        "score",
        "US diplomacy kept {nation} in the war",
    ),
    "land-front": Wording(
        "China must give up ground or air units to the Vietnamese front: {die}.",
        "loss",
        "Fighting on the Vietnamese border drew off Chinese forces",
    ),
    "loyalty": Wording("{unit} rolls {die} in the revolt, and is {result}."),
    "unrest": Wording("The revolt spreads to {unit}."),
    "korea-stands": Wording("A roll for Korea already resolved on that result stands. Only a rewind changes it."),
    "mutiny": Wording("{unit} breaks up in the revolt.", "loss", "The garrison raised in Taiwan broke up in revolt"),
    "korean-war": Wording("{seat} starts the ground war in Korea.", "attack", "War broke out in Korea"),
    "nuclear-threat": Wording(
        "North Korea's nuclear threat will weigh on the next roll for Korea.",
        "admin",
        "North Korea made its nuclear threat",
    ),
    "korea": Wording(
        "The roll for Korea is {die}, modified to {roll}: {told}.", "combat", "The fighting in Korea ended in {told}"
    ),
    "aborted": Wording(
        "{unit} is turned back from {area}.", "retreat", "An interception turned a flight back from {area}"
    ),
    "landing": Wording("{unit} rolls {die} for its drop, and {result}.", "combat"),
    "raid": Wording("{seat} raids {target} from {base}, as {basis}.", "attack"),
    "reinforcements": Wording(
        "A roll of {die} calls for {count} units, {naval} of them naval. The pools give {drawn}.",
        "reinforcement",
        "US reinforcements reached the theatre",
    ),
    "diplomacy": Wording("Diplomacy rolls {die}, needing {needed} or less: {nation} {result}."),
    "strike": Wording("The missile strike on {unit} rolls {die}: {result}.", "combat"),
}
