"""The register of readings: how each unclear rule is taken, and why."""

from domain.game import Reading
from domain.games.ocs_korea import catalogue as rule

READINGS = [
    Reading(
        "turn-order",
        rule.CALENDAR,
        "Which side moves first in a turn?",
        {"roll-between": "The log does not say. The UN's step is whatever comes before the Communist's roll."},
        "Initiative belongs to the base game, and the text needs only one roll in each turn.",
    ),
    Reading(
        "twelve",
        rule.TABLE,
        "May a result of 12 or more be taken as plain Surprise?",
        {"as-printed": "No: it is Limited or Massive Surprise."},
        "The table's last row names only those two.",
    ),
    Reading(
        "empty-limited",
        rule.MODIFIERS,
        "Does a Limited that protects no source still give +1?",
        {"counts": "Yes, and the UN may try to cancel it."},
        "The +1 is tied to the result, and protecting is left to the player.",
    ),
    Reading(
        "cancellation",
        rule.MODIFIERS,
        "Is a cancelled Limited worth 0 or -1?",
        {"nets-zero": "0: its +1 and the -1 are both counted."},
        "The UN's roll is said to cancel the +1, not to reverse it.",
    ),
    Reading(
        "sources",
        rule.PROTECTION,
        "Which are the supply sources?",
        {"five": "Hoeryong and four crossings of the Yalu. An owner's supply.csv can rename and move them."},
        "The limit of 5 HQs gives their number, but the text names only Hoeryong.",
    ),
    Reading(
        "hoeryong",
        rule.HOERYONG,
        'Is "UNoccupied" Hoeryong empty, or held by the UN?',
        {"un-held": "Held by the UN. It can be protected again once the UN has left."},
        "A hyphen was lost at a line's end: an empty source is just the kind that needs protecting.",
    ),
    Reading(
        "lost-hq",
        rule.ONCE,
        "May a source be protected again after its HQ is lost?",
        {"never": "No, and the lost HQ is no longer counted for the UN's roll."},
        "Each source is protected once, and the limit of 5 HQs is for the whole game.",
    ),
    Reading(
        "lin",
        rule.CANCELLING,
        'Who is "the LIN" that may cancel the +1?',
        {"un": "The UN. It declares the count and throws the die, once for each Limited."},
        "It is a misprint: the commentary gives this chance to the UN.",
    ),
    Reading(
        "full-includes-limited",
        rule.BASE_RULES,
        "Does 2.7c apply after a full intervention that no Limited came before?",
        {"yes": "Yes."},
        "The text lists what Limited lacks beside full intervention, and nothing the other way round.",
    ),
    Reading(
        "distance",
        rule.DEPLOYMENT,
        "What does the infiltration distance measure?",
        {"hexes": "The longest trace, in hexes, by which a unit may be deployed under 2.5."},
        "We lack 2.5, but option 1 speaks of a distance traced through hexes.",
    ),
    Reading(
        "secret-scope",
        rule.SECRECY,
        "Which rolls are secret?",
        {"all": "All three kinds. Once an HQ is out, the count and the cancelling die come every turn, needed or not."},
        "An open cancelling die, or one thrown only after a Limited, would give the modifier away.",
    ),
    Reading(
        "unseen-limited",
        rule.SECRECY,
        "Does a secret Limited that protects nothing bring in 2.7c?",
        {"when-seen": "Not until Chinese units are on the map."},
        "The UN cannot play by a rule without learning the result that started it.",
    ),
    Reading(
        "fork",
        rule.SECRECY,
        "What becomes of secret rolls in a fork by someone who has not seen them?",
        {"thrown-again": "They are thrown again, and raised where needed to allow what the table saw happen."},
        "A fork must not show them, and must not contradict the map.",
    ),
    Reading(
        "rounding",
        rule.STRENGTH,
        "How is proportional strength rounded?",
        {
            "half-up": "Printed strength × steps left ÷ full steps, to the nearest whole number, a half going up.",
            "half-down": "The same, a half going down.",
        },
        "The text asks for a whole number, and gives neither the sum nor the direction.",
    ),
]
