"""The options' rulings in words, by their kind, and how their orders are written."""

from domain.tableside import Wording

WORDINGS = {
    "arsenal-support": Wording("{unit} counts for the US side in Korea, with {factors} anti-ground factors."),
    "fifth-fleet": Wording("The 5th Fleet sends three units.", "reinforcement", "The US 5th Fleet reached the theatre"),
    "digital-division": Wording(
        "Two brigades merge into the Digital Division in {area}.", "reinforcement", "The US formed its Digital Division"
    ),
    "japan-resolved": Wording("After {cause}, Japan will never drop out."),
    "missile": Wording("{firer} fires a missile at {target} in {area}.", "attack", "A missile was fired at {area}"),
    "missile-defence": Wording("{defence} rolls {die} against the missile, and {result}.", "combat"),
    "nuclear-roll": Wording("After {cause} the roll is {roll}, where {least} is enough: {result}."),
    "tactical-strike": Wording(
        "On a roll of {die}, Japan's strike stays a limited one.", "combat", "Japan made a limited nuclear strike"
    ),
    "insurgents": Wording(
        "Insurgents rise in {area}: Chinese troops there are at +1 for this combat.",
        "attack",
        "Insurgents rose in {area}",
    ),
    "subversion": Wording("{unit} is lost to subversion.", "loss"),
    "burma": Wording(
        "On a roll of {die}, Thailand draws off US units: {count}.", "loss", "Burma clashed with Thailand"
    ),
    "crisis": Wording(
        "Vietnam threatens its neighbours, which draws off two US units.",
        "loss",
        "Vietnam threatened Cambodia and Thailand",
    ),
    "russian-cruise": Wording("Russia's ships moved without combat, which does not count as a Russian action."),
    "drone-built": Wording(
        "The roll for a new drone wing is {die}, needing {needed} or more: {result} is added.", "reinforcement"
    ),
    "fourth-chit": Wording("On a roll of {die}, {side} draws a fourth chit."),
    "ops": Wording(
        "{seat} rolls {die} for its Ops, modified to {roll}. With {extra} more by event or chit, it has {ops}."
    ),
    "interruption": Wording("{seat} breaks in with an Op, by its C4I chit."),
    "interception": Wording("{unit} intercepts, which will cost the US side an Op.", "attack"),
    "mace": Wording("Assassin's Mace is lost by {side}.", "combat"),
}

USAGES = (
    "down DRONE with UNIT",
    "drone DRONE with WING at TARGET",
    "equip UNIT in korea",
    "insurgents in AREA",
    "jump",
    "launch at TARGET",
    "loser PRC|US|neither",
    "merge in AREA",
    "refit [from SEA]",
)
