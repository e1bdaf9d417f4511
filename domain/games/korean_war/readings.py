"""How each unclear sentence of the variant is taken."""

from domain.game import Reading

READINGS = (
    Reading(
        "attack-share",
        "C2",
        "Do C2a to C2c count the DE that attack, or those that do not?",
        {
            "attack": "Those that attack: the fewer, the worse the modifier.",
            "literal": "Those that do not, as printed: the more that attack, the worse the modifier.",
        },
        "As printed, an army that attacks with everything takes -3 and one that sits still takes nothing, though the "
        "variant sets out to make North Korea commit its units.",
    ),
    Reading(
        "exemption",
        "C5",
        "From what is a unit exempt when it spends all its MP moving towards the enemy?",
        {
            "all": "From C2a to C2d: it is left out of the share that attacks, above and below the line.",
            "range": "From C2d only: for the share, it is a unit that did not attack.",
        },
        "The sentence follows the whole list, and the summing of all its modifiers.",
    ),
    Reading(
        "all-exempt",
        "C5",
        "What is the share that attacks when every DE is exempt, or none is left?",
        {"none": "There is no share, and C2a to C2c give nothing."},
        "No unit has failed to do what the rule asks.",
    ),
    Reading(
        "tally-stop",
        "C2",
        "Which ends the tally, the end of turn 4 or the first amphibious invasion?",
        {"earlier": "Whichever comes first. What has been tallied stays."},
        "V3b sets the same two limits and plainly means the earlier.",
    ),
    Reading(
        "invasion-phase",
        "C2",
        "Does the phase in which the UN invades still count, for the tally and for V3b?",
        {"free": "No: the last phase that counts is the one before.", "counts": "Yes, and it is the last."},
        "A phase is judged when it ends, and by then the UN has invaded.",
    ),
    Reading(
        "invades",
        "V3b",
        "Which invasion stops the points for idle units?",
        {
            "amphibious": "The UN's first amphibious invasion.",
            "north": "The UN's first move north of the 38th parallel.",
        },
        "C2 gives the same four turns and names the amphibious invasion, though the last paragraph uses the same verb "
        "for entering North Korea.",
    ),
    Reading(
        "penalty-points",
        "V3",
        "Who gets the points of V3b and V3c?",
        {"un": "The UN.", "deducted": "Nobody: North Korea loses them, and may fall below zero."},
        "The text names no side, but says that V3b is there to drive North Korea forward. The lead is the same "
        "either way.",
    ),
    Reading(
        "going-north",
        "V3c",
        "Which units move north of the 38th parallel?",
        {"crossing": "Those that cross it from the south, each time they do. Moving about in the north is free."},
        "North Korea's whole army begins in the north, and the rule is aimed at an early withdrawal.",
    ),
    Reading(
        "same-phase",
        "V3c",
        "Do units that go north in the phase of the UN's crossing score?",
        {"before": "Only those that went before it, and North Korea declares only those."},
        "The rule stops at the crossing, and the referee cannot see the order of moves within a phase.",
    ),
    Reading(
        "parts",
        "V3",
        "What does a part of a DE score?",
        {"whole": "Nothing until the parts make a whole: within the phase for V3b, over the game for V3c."},
        "The text gives a point for each DE, and no fractions of a point.",
    ),
    Reading(
        "cities-when",
        "V3a",
        "When in a turn are the cities counted?",
        {"end": "At its end, the last turn's included. V3a counts the cities, and V2 what they are worth."},
        "The text says only that they are held each turn. It speaks of their number in V3a and their points in V2.",
    ),
    Reading(
        "victory-order",
        "V2",
        "What if one side leads in cities and the other in political points?",
        {"ranked": "The cities decide. Political points settle a tie in cities, and a tie in both is a draw."},
        "The three victories are listed from the greatest to the least.",
    ),
    Reading(
        "early-end",
        "C6",
        "Can an early intervention end the game before the base game's last turn?",
        {"exact": "Yes: intervention on turn 3 ends it after turn 10.", "extend": "No: it can only add turns."},
        "The sentence has no exception, though its purpose and its example are about a late intervention.",
    ),
    Reading(
        "full-first",
        "C6",
        "Does a full intervention with no limited one before it start the seven turns?",
        {"starts": "Yes.", "ignored": "No: the game keeps the base game's length."},
        "The rule is there so that the UN must face the counter-attack, and its example says only that the Chinese "
        "intervene.",
    ),
    Reading(
        "no-intervention",
        "C6",
        "When does the game end if the Chinese never intervene?",
        {"base": "After the base game's last turn."},
        "The variant changes the end only from the turn of an intervention.",
    ),
    Reading(
        "depot-approach",
        "S2",
        "May a depot's path cross open country before it joins a road or a rail line?",
        {"never": "No: it is road or rail all the way.", "city": "Yes, from a depot in a city."},
        "The first sentence asks for a line along road or rail. The second speaks of a path once it is traced to one, "
        "as if it could begin elsewhere.",
    ),
    Reading(
        "road-and-rail",
        "S2.1",
        "May a depot's path change between road and rail?",
        {"mixed": "Yes, as often as it likes.", "single": "No: it keeps to the kind that it first joins."},
        "The text always names the two as one network.",
    ),
)
