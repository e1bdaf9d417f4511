"""How each unclear rule is taken."""

from domain.game import Reading


def fixed(name: str, rule: str, question: str, answer: str, why: str) -> Reading:
    return Reading(name, rule, question, {"standard": answer}, why)


READINGS = (
    Reading(
        "bombers",
        "setup",
        "Must China's five long-range air units start in the same area?",
        {"together": "Yes, all in one mainland area.", "apart": "No, each in any mainland area."},
        "The set-up says 'any one' area for them, and 'any' for the other air units.",
    ),
    Reading(
        "naval-share",
        "op-8",
        "May the US side take more than half of its reinforcements from the naval pool?",
        {"at-least": "Yes. It chooses, with half rounded down as the least.", "half": "No. Half, rounded down."},
        "Op 8 gives the naval share as a minimum, but then sends all the rest to the other pool.",
    ),
    Reading(
        "light-stacking",
        "stacking",
        "Do light units at sea with no ship to carry them count towards naval stacking?",
        {"counted": "Yes. They share the two free places with the amphibious units.", "free": "No, never."},
        "The text's 'up to two' may govern the light units as well, and it then exempts troops aboard ships apart.",
    ),
    Reading(
        "revolt",
        "event-4-4",
        "Can a revolt take the last step of the Taiwan corps?",
        {"eliminates": "Yes, as the event says.", "spares": "No, as house rule 6 says of random events."},
        "The two contradict each other. The event names this unit, and goes on to what follows when it is gone.",
    ),
    Reading(
        "last-action",
        "win-us-b",
        "Does the US action after China's last one take place?",
        {"played": "Yes, so China can still win at its end.", "at-once": "No. The US side wins at once."},
        "China's points count only at the end of a US action, so its last action could otherwise gain nothing.",
    ),
    Reading(
        "russian-troops",
        "areas",
        "Where may Russia's ground units land?",
        {"kyushu": "Only on Kyushu.", "declared": "Wherever the players find that the base game allows."},
        "The set-up names only Kyushu, and it takes the rearmament option to open the other areas.",
    ),
    fixed(
        "neutrals",
        "neutrality",
        "What does neutrality mean, since the base rule is not given?",
        "A neutral's units stay put, and its soil is closed to its future allies. China's side may invade or attack "
        "it, which brings it in at once. Only Op 2 brings in the Koreas.",
        "Entering nations place units whoever controls the area, so they can have been invaded.",
    ),
    fixed(
        "control",
        "control",
        "Who controls a land area?",
        "The last side to have been the only one with ground units there. With both present it is contested.",
        "The text tells control from uncontested control, and leaves the definition to the base game.",
    ),
    fixed(
        "event-dice",
        "sequence",
        "When is there a random event, and how is it rolled?",
        "On 1 or 2 of one die, before each side's action; steps.csv changes that. Two dice are then read in order.",
        "The text names steps I and IV, raises the chance to 1-4 in one option, and lists both 2-1 and 1-2.",
    ),
    fixed(
        "double-actions",
        "sequence",
        "What gives a double action?",
        "Events 5-1 to 5-4, to the side that rolled them, and a C4I chit that no ASAT or BMD chit cancels.",
        "The Multiple Ops option turns each of these into one more Op.",
    ),
    fixed(
        "land-front",
        "event-2-2",
        "How many units does the Vietnamese front take?",
        "As many as the die shows, ground or air, chosen by China. Op 26 cannot bring them back.",
        "The event points to the base game's Sinkiang and Tibet events, and gives only the die and the kinds.",
    ),
    fixed(
        "drop-outs",
        "drop-outs",
        "What happens when an ally drops out?",
        "Its units leave the game, and both sides evacuate its soil.",
        "Event 2-1 says so of Vietnam, and house rule 2 has China leave Okinawa.",
    ),
    fixed(
        "airlift",
        "op-7",
        "May a single airlifted unit be an ally's?",
        "No. One of the units lifted is always American.",
        "Op 7 makes no exception for a lift of one.",
    ),
    fixed(
        "interception",
        "op-7",
        "What does a hit on an airlifted or dropping Chinese brigade do, and what does the interception cost?",
        "A hit whose own die is 1 or 2 turns it back, and any other eliminates it. If the base game charges the US "
        "side an Op for intercepting, it writes 'op 10' in its next action.",
        "Ops 7 and 21 mention one roll. Op 10 is the base game's, and only Multiple Ops gives its cost.",
    ),
    fixed(
        "empty-pool",
        "op-8",
        "Where do reinforcements arrive, and what if a pool runs out?",
        "In the off-map bases. Draws due from an empty pool are lost.",
        "The text fixes each pool's share, and leaves the place of arrival to the base game.",
    ),
    fixed(
        "counting-actions",
        "sequence",
        "Is a double action one action or two?",
        "One, for the limit of 40, for the wait before Op 30 and for the check on China's points.",
        "The text says so of the limit alone, and names the end of step VI for conquest.",
    ),
    fixed(
        "russian-actions",
        "win-us-e",
        "What is a Russian action?",
        "Each Chinese Op in which a Russian unit moves or fires. Russia can be called on from the start.",
        "Russia's posture is the base game's, and the rearmament option counts its actions Op by Op.",
    ),
    fixed(
        "strike-on-corps",
        "H6",
        "Does Op 30 eliminate the Marine Corps?",
        "No. A hit takes one step, and never the last.",
        "House rule 6 keeps the last step of a corps ashore from everything but ground units.",
    ),
    fixed(
        "heavy-units",
        "transport",
        "Which ground units are heavy, and what carries them?",
        "Mechanised, armour, artillery and FCS brigades, three to an amphibious unit. The Marine Corps needs the ACV.",
        "The text names few weights; its Marine Corps option gives the room of three. units.csv changes any of them.",
    ),
    fixed(
        "philippine-areas",
        "win-prc-d",
        "Which is the fourth Philippine land area?",
        "It is called the Visayas here.",
        "The text counts four, and names Luzon, Mindanao and Palawan.",
    ),
    fixed(
        "both-at-once",
        "win-prc-a",
        "Who wins if both sides meet a condition at the same moment?",
        "China.",
        "The text lists China's conditions first, and gives the US side its win on time only failing a Chinese one.",
    ),
)
