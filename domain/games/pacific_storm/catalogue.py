"""Every rule of the scenario, and what the referee does about it. The text numbers only its house rules and Ops."""

from domain.game import RuleEntry

RULES = (
    RuleEntry("H1", "The DMZ shifts the Korean war roll by 1 in favour of the side that did not call for it."),
    RuleEntry("H2", "Okinawa is worth 2 to China, or 1 for good if it must leave when Japan drops out."),
    RuleEntry("H3", "Op 26, three times a game: two chosen brigades, a drawn air unit and a drawn SAG or SSK return."),
    RuleEntry("H4", "Event 6-6 cannot harm a US CVN or CVX."),
    RuleEntry("H5", "Singapore's SSK does not count towards the three US-side naval units that Singapore holds."),
    RuleEntry("H6", "Only a ground unit can take the last step of a corps ashore."),
    RuleEntry("H7", "Once, the US side may keep Japan in the war for 2 points, or Australia or Vietnam for 1."),
    RuleEntry("H8", "Japan's air units base only in Honshu, Kyushu and Okinawa."),
    RuleEntry("setup", "Each nation's order of battle, the limits on its placement, and the two US pools."),
    RuleEntry("chits", "Each side draws two Hyperwar chits in secret, and more by Op 27. C4I gives one more Op."),
    RuleEntry("arrivals", "Malaysia, the Philippines, Indonesia and India place units on entering the war."),
    RuleEntry("britain", "British units arrive by event 1-3 or 1-4, but not on a contested Saipan/Guam."),
    RuleEntry("neutrality", "Neutrals do not act and are not entered, until invaded, attacked or won over."),
    RuleEntry("control", "A land area passes to the only side with ground units there."),
    RuleEntry("areas", "Immobile units, and the areas that each side, nation or kind of unit may not enter."),
    RuleEntry("basing", "A base holds five air units of a side; some hold ten, and the off-map bases any number."),
    RuleEntry(
        "stacking",
        "An area holds ten naval units of a side, and two more that carry troops; a North Korean coast, five.",
    ),
    RuleEntry("transport", "Light units at sea: four for China and for the US, one for Japan and for Russia."),
    RuleEntry(
        "kyushu", "Kyushu is worth 2. A landing there keeps Japan in, and its loss shuts the US side out of the strait."
    ),
    RuleEntry("malaya", "Ships enter and leave Malaya only by the Mouth of the Mekong."),
    RuleEntry(
        "malaysia", "Malaysia's SAG stays within two sea areas. Checked if an owner gives the borders.", "declared"
    ),
    RuleEntry("robots", "A J-6 or J-7 makes one strike, on a surface ship in one of the four seas off China."),
    RuleEntry("stealth", "China's STL air units cannot be intercepted as they change base."),
    RuleEntry("sequence", "Each side checks for a random event and then acts. A double action counts as one."),
    RuleEntry("opening", "China opens with two Ops and no event, and without C4I, Op 2 or Op 26."),
    RuleEntry("events", "Two dice, read in order, name the random event."),
    RuleEntry("event-2-1", "Event 2-1: Vietnam drops out, and allied units there change base."),
    RuleEntry(
        "event-2-2", "Events 2-2 and 3-1: China gives up a die's worth of units, unless Vietnam has dropped out."
    ),
    RuleEntry(
        "event-4-4", "Events 4-4 and 4-5: Taiwan's revolt wears down the ex-Taiwan units, and then others there."
    ),
    RuleEntry("event-draws", "An event draws on the US pools in the order ground and air, naval, ground and air."),
    RuleEntry("drop-outs", "Events 6-2 and 6-3: Japan or Australia drops out."),
    RuleEntry(
        "base-events", "Any other event is logged by its number, with the effects that the players declare.", "declared"
    ),
    RuleEntry("op-2", "The Korean war is started once: by China, or after Op 29 by either side."),
    RuleEntry("op-4", "Once, China flies up to two airborne units to Taiwan."),
    RuleEntry("op-5", "Raids may also go between Malaya and Singapore, and between Kyushu and Honshu."),
    RuleEntry("op-7", "The US side airlifts two light units to two places; China one, which can be intercepted."),
    RuleEntry("op-8", "The US side draws a die plus two units, at least half of them, rounded down, naval."),
    RuleEntry("op-9", "Malaysia, the Philippines and Indonesia can each be courted once, and join on 1 to 4."),
    RuleEntry("op-11", "The Korean war roll, with its modifiers. The table is an owner's, or its result is declared."),
    RuleEntry(
        "op-21", "A Chinese drop crosses up to two seas, not to South Korea; it can be intercepted, and is lost on a 6."
    ),
    RuleEntry("op-24", "Only an SSX, SSN or SSGN is a lone wolf. A Russian one adds 1 to its die."),
    RuleEntry("op-29", "Once, China adds 1 to the next Korean roll and denies the US side the DMZ for it."),
    RuleEntry(
        "op-30", "Once, from its third action, the US side strikes two mainland units: 3 to 6 hits, 1 costs a point."
    ),
    RuleEntry("op-31", "Ops 31 and 32 are not used."),
    RuleEntry(
        "base-ops",
        "Any other Op is logged by its number, with the moves and losses that the players declare.",
        "declared",
    ),
    RuleEntry(
        "combat", "Each attack's die is logged, and the players declare what it needs or whether it hit.", "declared"
    ),
    RuleEntry("points", "China's points for areas, Korea and carriers, and -4 while the US side holds Taiwan."),
    RuleEntry("base-points", "Any other points of the base game are declared, each with its reason.", "declared"),
    RuleEntry("win-prc-a", "China wins as soon as no US CVN or CVX is on the map."),
    RuleEntry("win-prc-b", "China wins as soon as its own troops are the only ones on Saipan/Guam."),
    RuleEntry("win-prc-c", "China wins with 10 points at the end of a US action."),
    RuleEntry(
        "win-prc-d", "China wins with four of its five locales garrisoned and uncontested at the end of a US action."
    ),
    RuleEntry("win-us-a", "The US side wins as soon as China's total is -7."),
    RuleEntry("win-us-b", "The US side wins when 40 Chinese actions have gone by."),
    RuleEntry("win-us-c", "The US side wins as soon as no Chinese unit is on the map."),
    RuleEntry("win-us-d", "The US side wins if China concedes."),
    RuleEntry("win-us-e", "From the third Russian action, China rolls for sudden death and declares the result."),
    RuleEntry("draw", "Events 3-5 and 3-6 can end the game in a mutual loss, as the players declare.", "declared"),
)
