"""Every rule of the variant. Its lists are numbered here under S (supply), V (victory) and C (China)."""

from domain.game import RuleEntry

RULES = (
    RuleEntry("S1", "A unit whose declared path to a supply source costs more than 30 MP is isolated."),
    RuleEntry("S2", "A depot needs a road, a rail line or a city, and a road or rail path to a production city."),
    RuleEntry("S2.1", "A depot's path that has joined a road or a rail line stays on them to the production city."),
    RuleEntry(
        "V1",
        "A military victory ends the game at once. The base game says what one is: a side claims it, the other agrees.",
        "declared",
    ),
    RuleEntry("V2", "At the end, the side whose captured VP cities are worth more has a substantial victory."),
    RuleEntry("V3", "Failing that, the side with more political points has a marginal victory."),
    RuleEntry("V3a", "Every turn, each side scores a political point for each enemy VP city that it holds."),
    RuleEntry(
        "V3b",
        "In each phase of turns 1 to 4, until the UN invades, the UN scores a point for each idle NK divisional "
        "equivalent (DE) after the first: one out of primary attack range that did not spend all its MP closing.",
    ),
    RuleEntry(
        "V3c",
        "Until the Chinese intervene or the UN crosses the 38th parallel, the UN scores a point for each NK DE that "
        "goes north of it.",
    ),
    RuleEntry("C1", "Every roll for Chinese intervention takes -1."),
    RuleEntry("C2", "Phases add to the tally up to the end of turn 4 or the UN's first amphibious invasion."),
    RuleEntry("C2a", "A phase in which at most a third of the NK DE attack gives -3."),
    RuleEntry("C2b", "A phase in which at most half of the NK DE attack gives -2."),
    RuleEntry("C2c", "A phase in which at most two thirds of the NK DE attack gives -1."),
    RuleEntry("C2d", "A phase in which more than one NK DE is beyond primary attack range (4 MP) gives a further -1."),
    RuleEntry("C3", "Of C2a, C2b and C2c, a phase takes only the worst."),
    RuleEntry("C4", "The phases' modifiers add up to a running tally, which every roll for intervention takes."),
    RuleEntry("C5", "A unit that spends all its MP moving towards the enemy is exempt."),
    RuleEntry("C6", "The game's last turn is the seventh after that of the limited intervention: turn 7 gives 14."),
    RuleEntry("calendar", "From the base game, and reconstructed: twelve monthly turns of two action phases."),
    RuleEntry(
        "intervention",
        "The base game says when to roll for the Chinese, with what other modifier, and what a roll means. "
        "The referee rolls, and reads an owner's table or asks for the result.",
        "declared",
    ),
    RuleEntry(
        "base",
        "Movement, combat and all else are played on the owner's copy. Distances, DE, cities, the invasion and the "
        "crossing of the parallel are declared.",
        "declared",
    ),
)
