"""What the scenario's codes stand for, what its rules are called, and how its results are told."""

from domain.games.pacific_storm import options
from domain.games.pacific_storm.catalogue import RULES
from domain.games.pacific_storm.view.board import SIDES
from domain.view.glossary import Glossary

_CODES = {
    "PRC": "The People's Republic of China, with its allies",
    "Op": "Operation: one of the numbered things that a side may do as its action",
    "VP": "Victory points, which only China counts",
    "C4I": "The Hyperwar chit for command, control, communications, computers and intelligence: one more Op",
    "DMZ": "The demilitarised zone between the two Koreas",
    "CVN": "Nuclear-powered aircraft carrier",
    "CVX": "Aircraft carrier of the next generation",
    "CVL": "Light aircraft carrier",
    "SAG": "Surface action group: warships without a carrier",
    "SSK": "Diesel-electric submarine",
    "SSN": "Nuclear-powered attack submarine",
    "SSGN": "Nuclear-powered missile submarine",
    "SSX": "Submarine of the next generation",
    "SAM": "Surface-to-air missiles",
    "STL": "Stealthy",
    "nlos": "Non-line-of-sight: a unit with precision weapons of long range",
}
_NUMBERED = {"H": "house rule ", "op-": "Op "}
_TOPICS = {
    "setup": "the set-up",
    "chits": "Hyperwar chits",
    "arrivals": "entering the war",
    "britain": "British intervention",
    "neutrality": "neutrality",
    "control": "control of areas",
    "areas": "limits on movement",
    "basing": "air basing",
    "stacking": "naval stacking",
    "transport": "sea transport",
    "kyushu": "the rule for Kyushu",
    "malaya": "the rule for Malaya",
    "malaysia": "the rule for Malaysia",
    "robots": "robot aircraft",
    "stealth": "stealth aircraft",
    "opening": "China's opening",
    "events": "random events",
    **{f"event-{dice}": f"event {dice}" for dice in ("2-1", "2-2", "4-4")},
    "event-draws": "draws for events",
    "drop-outs": "events 6-2 and 6-3",
    "base-events": "the base game's events",
    "base-ops": "the base game's Ops",
    "combat": "the base game's combat",
    "points": "victory points",
    "base-points": "the base game's points",
    **{f"win-prc-{letter}": f"China's victory condition {letter}" for letter in "abcd"},
    **{f"win-us-{letter}": f"the US victory condition {letter}" for letter in "abcde"},
    "draw": "mutual loss",
}


def _rule_names() -> dict[str, str]:
    """The text numbers its house rules and Ops, but not its options, which go by their titles."""
    titles = {option.rule: option.title for option in options.OPTIONS}
    numbered = {
        entry.rule: name + entry.rule.removeprefix(prefix)
        for entry in RULES
        for prefix, name in _NUMBERED.items()
        if entry.rule.startswith(prefix)
    }
    optional = {entry.rule: f"the option “{titles[entry.rule.partition('.')[0]]}”" for entry in options.RULES}
    return _TOPICS | numbered | optional


GLOSSARY = Glossary(
    sides=SIDES,
    codes=_CODES,
    rule_names=_rule_names(),
    endings={
        "carriers": "{winner} won, as no US carrier was left on the map.",
        "Guam": "{winner} won by taking Saipan/Guam.",
        "points": "{winner} won on points.",
        "conquest": "{winner} won by conquest.",
        "time": "{winner} won, as China ran out of time.",
        "annihilation": "{winner} won, as no Chinese unit was left on the map.",
        "concession": "{loser} conceded, so {winner} won.",
        "sudden death": "{winner} won by sudden death.",
        "nuclear war": "{winner} won, as China's side provoked a nuclear war.",
        "mutual loss": "Both sides lost the war.",
    },
)
