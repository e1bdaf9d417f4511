"""What the option's codes stand for, what its rules are called, and how its results are told."""

from domain.games.ocs_korea.catalogue import CALENDAR, LATE, RULES, SECRECY, STRENGTH, TRACE, VICTORY
from domain.games.ocs_korea.view.board import SIDES
from domain.view.glossary import Glossary

GLOSSARY = Glossary(
    sides=SIDES,
    codes={
        "COM": "The Communists: North Korea and China",
        "UN": "The United Nations",
        "HQ": "Headquarters",
        "DG": "Disorganized, a mode of the base game",
        "OOS": "Out of supply",
    },
    rule_names={
        **{entry.rule: "rule 4.2c" for entry in RULES if entry.rule.startswith("4.2c")},
        **{rule: rule for rule in (TRACE, LATE, SECRECY)},
        CALENDAR: "the calendar",
        STRENGTH: "proportional strength",
        VICTORY: "the base game's victory",
        "shipping": "the base game's shipping",
        "commentary": "the author's commentary",
    },
    endings={
        "Sudden Death victory": "{winner} won a Sudden Death victory.",
        "declared victory": "{winner} won, as both players declared.",
    },
)
