"""Every item of the errata, in its order and in our own words. Items of the player aid begin with ``aid``."""

from typing import Literal

from domain.game import RuleEntry

Status = Literal["enforced", "declared", "not-applicable"]
ENFORCED: Status = "enforced"
DECLARED: Status = "declared"
NO_EFFECT: Status = "not-applicable"

_ITEMS: list[tuple[str, Status, str]] = [
    ("map", ENFORCED, "Each Red beach has LCVP boxes. The date always modifies the Tactical Table; forts, by night."),
    ("counters", NO_EFFECT, "Colours for the chain of command, and new markers. The board draws them."),
    ("1.2", ENFORCED, "A unit has one strength. Step losses come off it before its Fire Value multiplies it."),
    ("2.2", NO_EFFECT, "The map has no box for the Floating Reserve. The board draws one."),
    ("2.4", ENFORCED, "A beach takes ten combat units at most, and any number of HQs."),
    ("3.14", ENFORCED, "Each interphase after 20 November rolls for engineer losses and resets the engineers."),
    ("3.15", NO_EFFECT, "The new number of the old 3.14."),
    ("3.223", ENFORCED, "One Am Trac loss roll for each beach that Am Tracs came to, so three at most."),
    ("3.24", ENFORCED, "Recovery frees used HQs and finished stacks, and resets air strikes and destroyers."),
    ("5.0", ENFORCED, "At all times a hex holds one infantry unit, one HQ, and one tank or artillery unit."),
    ("6.0", DECLARED, "What blocks a line of communication, and the lengths that the aid's errata do not give."),
    ("7.11", ENFORCED, "Each of six Am Trac points carries one combat unit, with any HQs, in a day turn."),
    ("7.13", ENFORCED, "A wave is two combat units at most, in one box of its pair. No tank goes by Am Trac."),
    ("7.31", ENFORCED, "A landing is no Ground Segment, and brings no Tactical Impulse check."),
    ("7.33", ENFORCED, "A coastal defence star disrupts an HQ of the wave: an undisrupted one, if there is one."),
    ("7.34", ENFORCED, "A 1* disrupts an undisrupted HQ, and eliminates a disrupted one."),
    ("8.3", ENFORCED, "A unit's Ground Segment ends when it is dropped, on a D or an R, or when its stack stops."),
    ("8.41", DECLARED, "What befalls HQs and artillery alone near the enemy. The referee notices, and asks."),
    ("8.711", ENFORCED, "Support is allotted before any fire. HQs and artillery defend only beside other units."),
    ("8.712", ENFORCED, "Odds drop fractions. At zero resistance a fort still fires at x1."),
    ("8.713", ENFORCED, "A fort fires first on attackers in beach, clear or airfield terrain."),
    ("8.715", ENFORCED, "A stack retreats together. Enemies in its own hex bar the way, and it loses a step instead."),
    ("8.73", ENFORCED, "The Japanese fire first when a fort is attacked from a clear hex."),
    ("8.85", ENFORCED, "A second disruption does nothing to an HQ, but a step loss eliminates a disrupted one."),
    ("8.853", ENFORCED, "An eliminated HQ returns to the Floating Reserve at the next interphase."),
    ("8.86", ENFORCED, "A star costs a tank only on a Japanese roll against a stack that has one."),
    ("8.87", ENFORCED, "Optional: adjacent weakened companies of a battalion, in touch with its HQ, may merge."),
    ("8.9", ENFORCED, "Who may support whom, over what line and for how much. Support never attacks alone."),
    ("8.911", ENFORCED, "A battalion HQ may support a defence, if it has given no support in this turn."),
    ("8.92", ENFORCED, "Artillery supports as a battalion HQ does, within nine hexes of a regimental HQ."),
    ("8.93", ENFORCED, "One air strike for an attack, worth four points. None is saved for a later turn."),
    ("8.94", ENFORCED, "One destroyer point for an attack, worth four points. None is saved, and none fires at night."),
    ("8.951", ENFORCED, "Engineer platoons above the current level are gone for good."),
    ("9.2", ENFORCED, "The Tactical Table is not used at zero resistance."),
    ("9.21", ENFORCED, "A Marine 11 or 12 brings a check, but not within an impulse. A destroyed fort is not clear."),
    ("9.225", ENFORCED, "Forts add nothing to an assault, but their zones of control still bar retreats."),
    ("9.3", ENFORCED, "Coordinated stacks bring one check, after the last; none if that stack is eliminated."),
    ("9.32", NO_EFFECT, "Mends the picture of a counter."),
    ("9.4", ENFORCED, "At night the check is automatic, and destroyed forts modify it."),
    ("9.421", ENFORCED, "Night assaults fall on the weakest stack. An HQ or artillery unit counts as one step."),
    ("9.422", ENFORCED, "A stack assaulted at night neither moves nor attacks afterwards."),
    ("9.423", ENFORCED, "A Coordinated Assault is fought as 9.225's, against the weakest stacks."),
    ("9.53", ENFORCED, "A die picks Japanese tank 1 (1-3) or 2 (4-6); a lone survivor needs none. Losses stay."),
    ("10.0", NO_EFFECT, "Mends the reference to Green Beach. The lines of supply are under aid-LOC-3 and aid-LOC-7."),
    ("11.0", ENFORCED, "The Marines need every fort and zero resistance by the last turn, and lose if forts run out."),
    ("12.1", ENFORCED, "Optional: resistance starts at 550."),
    ("12.2", ENFORCED, "Optional: twelve Am Trac points."),
    ("12.6", ENFORCED, "Optional: a formation leaves the reserve on a 1 or less, at -1 for each sound HQ ashore."),
    ("13.22", ENFORCED, "With two players resistance may pass 500, and its marker turns over."),
    ("13.23", ENFORCED, "A turn with a General Assault has one Coordinated Assault at most."),
    ("13.4", ENFORCED, "A General Assault is the same by night, and a night turn has one at most."),
    ("example", ENFORCED, "Only the first beach, clear or airfield hex entered in a segment brings a check."),
    ("aid-LOC-3", ENFORCED, "A regimental HQ reaches nine hexes, to its supply hex or to artillery."),
    ("aid-LOC-7", ENFORCED, "A unit's supply line is five hexes, to an operational beach or the pier's end, 2308."),
    ("aid-landings-3", ENFORCED, "Am Trac losses come off the number of units that Am Tracs carry in a turn."),
    ("aid-segments-2.3", ENFORCED, "The end of a segment brings a check, whether it was chosen or forced."),
    ("aid-segments-3.3", ENFORCED, "A stack that is wiped out brings no check."),
    ("aid-combat-2", ENFORCED, "Odds are fire strength over printed strength. On HQs in defence it contradicts 8.711."),
    ("aid-combat-3.22", ENFORCED, "A fort fires first on attackers in the open, as in 8.713."),
    ("aid-combat-4.5", ENFORCED, "An advance after combat brings no check."),
    ("aid-combat-5.3", ENFORCED, "Air strikes add four points at most to an attack."),
    ("aid-combat-5.4", ENFORCED, "Destroyers add four points at most to an attack."),
]

RULES = [RuleEntry(rule, summary, status) for rule, status, summary in _ITEMS]
