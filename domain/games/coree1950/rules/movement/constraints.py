"""Where units may not go for reasons other than the enemy: 9.1, 9.2, 9.4, 10 and 10.2.3."""

from collections.abc import Collection, Sequence

from domain.errors import Refusal
from domain.games.coree1950.rules.movement.zoc import enemy_zoc
from domain.games.coree1950.situation import Objections, Situation
from domain.games.coree1950.terms import NO, NORTH_ZONE, SU, turns_since

GARRISONS = {NO: ("NK", "north", 2), SU: ("SK", "south", 3)}
CHINESE_LIMITS = {0: 11, 1: 18}
"""The highest zone that Chinese pieces may enter, by turns since they came in."""


def immobile_objections(s: Situation, unit: str) -> Objections:
    if s.unit(unit).is_intrinsic:
        yield Refusal("9.1", f"{unit} is an intrinsic unit, and never moves.")
    if unit in s.state.turn.dropped:
        yield Refusal("9.2", f"{unit} was dropped this turn, and may not move again in it.")


def garrison(s: Situation, seat: str) -> list[str]:
    """The divisions that count towards rule 10's minimum."""
    nation, region, _ = GARRISONS[seat]
    home = (units for zone, units in s.stacks(seat).items() if s.data.region(zone) == region)
    return [unit for units in home for unit in units if s.unit(unit).nation == nation and s.is_division(unit)]


def garrison_objections(s: Situation, units: Sequence[str], destination: str) -> Objections:
    seat = s.unit(units[0]).seat
    nation, region, minimum = GARRISONS[seat]
    if seat in s.state.fragments or s.data.region(destination) == region:
        return
    keeping = s.worked_out(garrison, seat)
    staying = [unit for unit in keeping if unit not in units]
    if len(staying) < min(minimum, len(keeping)):
        yield Refusal(
            "10",
            f"{seat} must keep {minimum} {nation} divisions in the {region.title()} Region, "
            f"and this would leave {len(staying)}.",
            "Bring another division there first.",
            reading="garrisons",
        )


def closed_to_chinese(s: Situation, unit: str) -> Collection[str]:
    if s.unit(unit).nation != "CH" or s.state.china_turn is None:
        return ()
    limit = CHINESE_LIMITS.get(turns_since(s.state.china_turn, s.state.turn.name))
    return () if limit is None else {zone for zone in s.data.zones if int(zone) > limit}


def chinese_objections(s: Situation, unit: str, zone: str) -> Objections:
    if zone in closed_to_chinese(s, unit):
        yield Refusal(
            "9.4",
            f"{unit} may not enter {s.place(zone)} so soon after the intervention.",
            "Chinese units keep to zones 1 to 11 in its first turn, and 1 to 18 in the second.",
            reading="entry-limits",
        )


def must_stay_engaged(s: Situation, unit: str) -> bool:
    """10.2.3."""
    bound = s.scenario == "2" and s.state.turn.name == "S1" and s.unit(unit).seat == NO and not s.unit(unit).is_hq
    return bound and s.state.at[unit] in enemy_zoc(s, NO)


def engagement_objections(s: Situation, unit: str, first_zone: str) -> Objections:
    if must_stay_engaged(s, unit) and (first_zone == NORTH_ZONE or first_zone not in enemy_zoc(s, NO)):
        yield Refusal(
            "10.2.3",
            f"{unit} may not leave the enemy's zones of control in turn S1.",
            "It may stay, infiltrate or retreat.",
            reading="stay-engaged",
        )
