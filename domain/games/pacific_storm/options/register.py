"""The options as players meet them. The text numbers none, so O1 to O33 follow the order in which it prints them."""

from dataclasses import replace

from domain.options import Option

US, PRC, NEITHER = "Favours the US side", "Favours the PRC", "Favours neither side"

_PRINTED = (
    ("arsenal-ship", US, "Arsenal Ship", "A two-step missile ship. At full strength it stands in for a carrier."),
    ("us-cvl", US, "Improvised US light carrier", "A two-step CVL joins the US naval pool."),
    ("fifth-fleet", US, "US 5th Fleet", "Once, in place of Op 8, a carrier, a SAG and an SSN arrive from the west."),
    ("ssn-edge", US, "US submarine edge", "Every US SSN and SSGN is nlos."),
    ("jsdf-buildup", US, "Japanese build-up", "Japan has six more units, and goes wherever the US may but Korea."),
    ("nationalist-japan", US, "Nationalist Japan", "Once invaded, or once Korea is decided, Japan never drops out."),
    ("vietnam-buildup", US, "Vietnamese build-up", "Vietnam has an F-16 and a second SAG."),
    ("surprise-attack", PRC, "Surprise attack", "The PRC sets up last and opens with three Ops, free of US nlos."),
    ("j13", PRC, "J-13 fighter", "One stealth wing at the start, and another with the second Op 26."),
    ("marine-corps", PRC, "US-style PRC Marine Corps", "The corps has three steps, a jump-jet wing and one refit."),
    ("philippine-subversion", PRC, "Subversion in the Philippines", "Two insurgent chits, and losses on two events."),
    ("nk-missiles", PRC, "North Korean missiles", "Each PRC Op in the Korean war brings a free strike on Japan."),
    ("east-asian-alliance", PRC, "East Asian alliance", "Vietnam sides with the PRC, which gains air-assault units."),
    ("captured-ships", PRC, "Captured Taiwanese ships", "The PRC has one more SSK and one more SAG."),
    ("burma", PRC, "Burma clashes with Thailand", "Event 4-3 takes one or two units from the US, once."),
    ("indian-brigade", US, "Indian expeditionary force", "An infantry brigade comes with the Indian ships."),
    ("rearmed-russia", PRC, "Rearmed Russia", "Russia has 26 counters, an off-map base and a freer hand."),
    ("france", US, "French intervention", "Four French units follow the British, and may leave again."),
    ("sskx", PRC, "SSKX submarine", "A stealthy diesel boat that may hunt as a Lone Wolf."),
    ("malacca", PRC, "Strait of Malacca", "1 VP while PRC ground units stand in both Singapore and Sumatra."),
    ("us-drones", US, "US drones", "US fighters are nlos, and lead drone wings in Ops 5 and 17."),
    ("multiple-ops", NEITHER, "Multiple Ops", "A die gives each action step up to three Ops. The game lasts 20 turns."),
    ("bombing-mainland", US, "Bombing the mainland", "Op 5 runs between Vietnam and South China, and from Taiwan."),
    ("neutral-japan", PRC, "Neutral Japan", "Japan stays out until attacked or until event 6-2. US forces move back."),
    ("nuclear-japan", US, "Nuclear Japan", "Blows against Japan risk a nuclear answer that may end the game."),
    ("japanese-bmd", US, "Japanese missile defence", "One chit meets the first missile fired at Japan."),
    ("missile-depth", PRC, "Deeper PRC missile force", "Op 26 may bring back the SSM brigade, once."),
    ("reunited-korea", NEITHER, "Almost reunited Korea", "One neutral Korea, with its own forces and war table."),
    ("digital-division", US, "Digital Division", "An FCS and a Stryker brigade may merge into a four-step division."),
    ("kimists", PRC, "Kimist exiles", "Two commando brigades count 3 each in the Korean war, and fall first."),
    ("brunei", US, "Brunei", "A new allied base on Borneo, worth 1 VP. A landing there brings in Malaysia."),
    ("prc-drones", PRC, "PRC drones", "J-10s, J-12s and the captured F-16 lead drone wings in Ops 5 and 17."),
    ("neutral-vietnam", PRC, "Neutral Vietnam", "Vietnam waits for a landing on the Spratlys, event 2-1 or Op 9."),
)  # fmt: skip

_REQUIRES = (
    ("indian-brigade", "east-asian-alliance", "India sends it only against a Vietnam that sides with the PRC."),
    ("nuclear-japan", "neutral-japan", "It is the armed neutral that builds the bomb."),
    ("kimists", "reunited-korea", "The exiles come from a North Korea that has fallen."),
    ("prc-drones", "us-drones", "The PRC's drones are allowed only as an answer to the US's."),
)  # fmt: skip

_EXCLUDES = (
    ("surprise-attack", "multiple-ops", "The first roll for Ops already stands for surprise (O22.11)."),
    ("surprise-attack", "neutral-japan", "The rules for a neutral Japan forbid the surprise attack."),
    ("jsdf-buildup", "neutral-japan", "Each gives Japan a different order of battle, one as an ally and one not."),
    ("reunited-korea", "neutral-japan", "The note that opens the Korean option rules out a neutral Japan."),
    ("reunited-korea", "nk-missiles", "No North Korea is left to fire them (O28.2)."),
    ("east-asian-alliance", "vietnam-buildup", "The US arms Vietnam only as its own ally."),
    ("east-asian-alliance", "bombing-mainland", "The raids need a Vietnam that starts as a US ally."),
    ("east-asian-alliance", "neutral-vietnam", "Vietnam cannot start both neutral and allied to the PRC."),
    ("neutral-vietnam", "vietnam-buildup", "A neutral Vietnam gets no US arms (O33.5)."),
    ("neutral-vietnam", "bombing-mainland", "The raids need a Vietnam that starts as a US ally (O33.3)."),
)


def _related(option: Option) -> Option:
    both_ways = (*_EXCLUDES, *((second, first, why) for first, second, why in _EXCLUDES))
    return replace(
        option,
        requires={other: why for one, other, why in _REQUIRES if one == option.id},
        excludes={other: why for one, other, why in both_ways if one == option.id},
    )


AS_PRINTED = tuple(
    _related(Option(name, f"O{number}", title, summary, group))
    for number, (name, group, title, summary) in enumerate(_PRINTED, 1)
)
OPTIONS = tuple(option for group in (US, PRC, NEITHER) for option in AS_PRINTED if option.group == group)
