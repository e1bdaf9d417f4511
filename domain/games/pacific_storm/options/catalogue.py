"""What the referee does about each option, and how it takes what the options leave unclear."""

from domain.game import Reading, RuleEntry
from domain.games.pacific_storm.options.register import AS_PRINTED
from domain.games.pacific_storm.readings import fixed

_POINTS = {
    "O10": (
        RuleEntry("O10.3", "For the refit, which seas are next to an area is declared, if no file says.", "declared"),
    ),
    "O13": (RuleEntry("O13.b", "Which seas are Vietnam's own is declared, if no file says.", "declared"),),
    "O17": (RuleEntry("O17.6", "The seas that the Ekranoplan can reach are declared.", "declared"),),
    "O21": (
        RuleEntry(
            "O21.3",
            "Which fighter leads which drone is checked; whether its target is in range is declared.",
            "declared",
        ),
    ),
    "O22": (
        RuleEntry(
            "O22.1", "A die gives 1 to 3 Ops, with +2 in the opening. Events 5-1 to 5-4 and a C4I chit each add one."
        ),
        RuleEntry("O22.2", "A unit moves or fights in only one Op of its side's step."),
        RuleEntry("O22.3", "A side cannot do both Op 2 and Op 11 in one step."),
        RuleEntry("O22.4", "Ops 3, 6 to 9, 11, 21, 22 and 24 to 27 are each done at most once a step by a side."),
        RuleEntry("O22.5", "A random event comes on a roll of 1 to 4."),
        RuleEntry("O22.6", "A chit drawn by Op 27 waits for a later step."),
        RuleEntry("O22.7", "One Spec Ops chit may be played in a side's own step, before or after an Op, at no cost."),
        RuleEntry("O22.8", "Between enemy Ops, an uncancelled C4I chit buys one Op other than 27, once a step."),
        RuleEntry("O22.9", "Interceptions cost the US its next Op, as Op 10. Each unit intercepts once a step."),
        RuleEntry("O22.10", "The loser of Op 28 rolls at -1, gains nothing by events and needs both of its C4I chits."),
        RuleEntry("O22.11", "The US side has no nlos in the opening step, and the surprise attack is ruled out."),
        RuleEntry("O22.12", "The US side wins if China has not won after 20 action steps."),
        RuleEntry("O22.13", "Each side draws three chits, and a die may give one of them a fourth."),
    ),
}

RULES = tuple(
    entry
    for option in AS_PRINTED
    for entry in (
        RuleEntry(option.rule, f"{option.title} ({option.id}). {option.summary}"),
        *_POINTS.get(option.rule, ()),
    )
)


READINGS = (
    fixed(
        "us-cvl-values",
        "O2",
        "In what order are the CVL's four values?",
        "Anti-submarine, surface, ground, air.",
        "That is the order spelt out for the Arsenal Ship just before.",
    ),
    Reading(
        "fifth-fleet-events",
        "O3",
        "Does one of events 2-3 and 2-4 keep the 5th Fleet away, or only both?",
        {"either": "Either of them does.", "both": "It takes both."},
        "The list joins the two with an ampersand, as the text does elsewhere for two rolls that share one event.",
    ),
    fixed(
        "two-japans",
        "O5",
        "May Japan's build-up be taken with a neutral Japan?",
        "No.",
        "The text does not forbid it, but each option gives Japan its own forces, and the US its own places in Japan.",
    ),
    fixed(
        "marine-corps-values",
        "O10",
        "What is the Marine Corps's ground strength at full strength?",
        "4, then 3 and 2.",
        "The text gives 3 for the front of the counter under a -1 marker.",
    ),
    fixed(
        "insurgent-events",
        "O11",
        "Does the Philippine loss on 1-1 or 1-2 replace that event?",
        "No: it comes on top of it.",
        "The option adds a loss, where other options say that they change an event.",
    ),
    fixed(
        "missile-timing",
        "O12",
        "Does North Korea's strike come before or after the Op that allows it?",
        "After it, so it does not change that roll for Korea.",
        "The text ties the strike to the declaring of the Op, and gives no order for the two.",
    ),
    fixed(
        "captured-ships-setup",
        "O14",
        "Do the captured ships raise Taiwan's set-up limits?",
        "No: they start in Taiwan within those limits, or on the mainland.",
        "They are added to the forces that may start in Taiwan, and no limit is said to change.",
    ),
    fixed(
        "russian-carrier",
        "O17",
        "Is rearmed Russia's carrier a CVG, as in the scenario, or a CVL, as among the 26 counters?",
        "A CVG. An owner's units.csv can make it a CVL.",
        "The two lists disagree. The option only adds units and names no exchange; the total is 26 either way.",
    ),
    fixed(
        "failed-wolves",
        "O17",
        "What follows from a failed Lone Wolf attack?",
        "After a miss, that nation's submarines make no more. The other nation's may, until they miss too.",
        "The option lets each go on until it fails, and leaves the meaning of failure to the base game.",
    ),
    fixed(
        "russian-harbour",
        "O17",
        "May the whole rearmed fleet start in Russia, over the stacking limit of ten?",
        "Yes. Russia holds its twelve warships and the Ekranoplan.",
        "The option adds them all to the forces there, and leaves the other starting places to the player's choice.",
    ),
    fixed(
        "ekranoplan-range",
        "O17",
        "Where may the Ekranoplan go?",
        "Wherever the players declare, but never into the off-map base.",
        "The option adds two seas to a list that is in a magazine, and not in this text.",
    ),
    fixed(
        "french-return",
        "O18",
        "Do the French come back on yet another 1-3 or 1-4?",
        "No.",
        "The text has them enter once and leave once.",
    ),
    fixed(
        "drone-setup",
        "O21",
        "Where do the US wings start if Japan is neutral, or Korea reunited?",
        "Where that option puts them. Beside a neutral Japan, the F-16 stays in South Korea.",
        "The drone set-up names Honshu and Kyushu, which a neutral Japan closes.",
    ),
    fixed(
        "taking-part",
        "O22.2",
        "What counts as a unit's taking part in an Op?",
        "Moving, firing, being fired on or losing a step in its own side's Op, and for the SSM brigade any Op 25. "
        "Answering an enemy Op, or only being counted for Op 11, does not.",
        "The text speaks of movement and combat in the Ops that a side selects, and defines neither.",
    ),
    fixed(
        "interrupted-player",
        "O22.8",
        "Whose Op is resolved before the step goes on?",
        "That of the side which played the C4I chit.",
        "The text calls that side the interrupted one, a sentence after calling it the interrupting one.",
    ),
    fixed(
        "twenty-actions",
        "O22.12",
        "Are the 20 actions Ops or steps?",
        "Action steps, however many Ops each holds.",
        "The limit is halved because each step now holds about two Ops.",
    ),
    fixed(
        "missile-provokes",
        "O24",
        "Does a missile fired at a neutral Japan bring it into the war?",
        "Yes, at the cost of 1 VP, even if the missile is shot down or misses.",
        "It is an attack on Japanese forces by the PRC's side.",
    ),
    Reading(
        "sea-of-japan-roll",
        "O25",
        "Does a 12 bring a nuclear answer to control of the Sea of Japan?",
        {"eleven": "No: only an 11 does.", "eleven-up": "Yes: 11 or 12."},
        "The text names 11 alone, though each of the four other triggers runs up to 12.",
    ),
    fixed(
        "korea-with-neutral-japan",
        "O28",
        "May Korea be reunited beside a neutral Japan?",
        "No.",
        "The option's opening note rules it out, although its point 3 allows for a Japan that is no ally.",
    ),
    fixed(
        "depot-airlift",
        "O28",
        "May a light unit be airlifted in the same Op 7 as the mechanised brigade?",
        "No. That brigade is the whole airlift.",
        "Op 7's pair is of light units, and the option does not say that the brigade counts as one.",
    ),
    fixed(
        "korean-table-ends",
        "O28",
        "What does a modified roll below 0 or above 7 give?",
        "The result for 0 or for 7. A US win takes 2 VP from China.",
        "The table stops at its two victories, and point 5 counts both in China's points.",
    ),
    fixed(
        "korean-table-losses",
        "O28",
        "Who picks the losses on the new Korean table?",
        "Each side picks its own, and loses what it has if that is fewer. Every unit in North China counts.",
        "The text names no chooser but for the Kimists, whom the PRC itself takes off.",
    ),
)
