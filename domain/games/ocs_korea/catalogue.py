"""Every rule of the text, in our own words. It numbers only the whole, 4.2c, so the names of the parts are ours."""

from domain.game import RuleEntry

CALENDAR, BOX, ROLL, TABLE, MODIFIERS = "calendar", "4.2c box", "4.2c roll", "4.2c table", "4.2c modifiers"
PROTECTION, ONCE, HOERYONG, PINNED = "4.2c limited", "4.2c once", "4.2c Hoeryong", "4.2c pinned"
BASE_RULES, CANCELLING, NEAR = "4.2c base rules", "4.2c cancel", "4.2c ten hexes"
SURPRISE_RULE, MASSIVE_RULE, DEPLOYMENT = "4.2c surprise", "4.2c massive", "4.2c deployment"
TRACE, LATE, SECRECY, STRENGTH, VICTORY = "option 1", "option 2", "option 3", "strength", "victory"

RULES = [
    RuleEntry(CALENDAR, "Turns are half-weeks from 1 October 1950. Their dates are reconstructed, and can be set."),
    RuleEntry(BOX, "The whole Intervention Force waits in its box from 1 October, and only a result brings it out."),
    RuleEntry(ROLL, "The Communist throws two dice as each of his Reinforcement Phases opens, until China is in."),
    RuleEntry(TABLE, "Up to 9 is nothing and 10 is Limited. 11 also offers Surprise, and 12 or more Massive Surprise."),
    RuleEntry(MODIFIERS, "Add 1 for each earlier Limited and 1 from 1 November; take off 1 for each cancellation."),
    RuleEntry(PROTECTION, "Limited sends an Army HQ and three divisions to each supply source that he picks."),
    RuleEntry(ONCE, "No source is protected twice, so Limited never brings out more than 5 HQs and 15 divisions."),
    RuleEntry(HOERYONG, "Hoeryong cannot be protected while the UN has declared that it holds the town."),
    RuleEntry(PINNED, "A protecting HQ stays on its source until full intervention. Its divisions may move."),
    RuleEntry(BASE_RULES, "Limited brings in 2.7c alone. 2.5, 2.6 and the UN's new shipping need full intervention."),
    RuleEntry(NEAR, "The UN counts the Chinese HQs within ten hexes of its attack-capable units.", "declared"),
    RuleEntry(
        CANCELLING, "One die at or under that count, which cannot pass the HQs deployed, cancels a Limited's +1."
    ),
    RuleEntry(SURPRISE_RULE, "Surprise is full intervention. Once it is chosen, one die + 4 is the infiltration."),
    RuleEntry(MASSIVE_RULE, "Massive Surprise is too, with two dice + 8. Either throw serves the whole force."),
    RuleEntry(DEPLOYMENT, "Full intervention empties the box, and no declared trace may exceed the infiltration."),
    RuleEntry("2.5", "The base game's way of deploying. The players follow it, and declare each trace.", "declared"),
    RuleEntry("2.6", "A base rule that full intervention starts. The players apply it.", "declared"),
    RuleEntry("2.7c", "A base rule that even Limited starts. The players apply it.", "declared"),
    RuleEntry("shipping", "The base game changes UN shipping after intervention. The players apply it.", "declared"),
    RuleEntry(TRACE, "Optional: no deployment is traced into or through a hex with an attack-capable UN unit."),
    RuleEntry(LATE, "Optional: the +4 and +8 to the infiltration are not added before 1 November."),
    RuleEntry(SECRECY, "Optional: the Communist makes the rolls unseen, so the UN does not know the modifier."),
    RuleEntry(STRENGTH, "Proportional strength is a whole number. Only terrain, DG and OOS then leave fractions."),
    RuleEntry(VICTORY, "Victory, Sudden Death included, is the base game's. The players declare it.", "declared"),
    RuleEntry("commentary", "The author's reasons for the option, which hold no rule.", "not-applicable"),
]
