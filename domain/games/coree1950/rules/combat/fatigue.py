"""8.5 and 8.6: fatigue, quality tests and recovery."""

from collections.abc import Sequence
from functools import partial

from domain.games.coree1950.facts.forces import Rested, Tested, Tired
from domain.games.coree1950.grounds import Grounds
from domain.games.coree1950.rules.combat.losses import take_loss
from domain.games.coree1950.rules.movement.supply import judge_isolation
from domain.games.coree1950.rules.movement.zoc import OPEN, enemy_zoc, exposure
from domain.games.coree1950.situation import Situation
from domain.games.coree1950.steps import Due, Throw
from domain.games.coree1950.terms import NO, SU
from domain.rulings import Ruling
from domain.waiting import Roll


def tire(s: Situation, units: Sequence[str], ruling: Ruling | None) -> None:
    """One fatigue for each time that a unit is named. A unit that is already fatigued owes a test instead."""
    fatigued: list[str] = []
    to_test: list[str] = []
    for unit in units:
        (to_test if s.is_fatigued(unit) or unit in fatigued else fatigued).append(unit)
    s.record(Tired(fatigued, to_test), ruling)


def test_due(s: Situation) -> Due:
    if not s.state.tests:
        return None
    unit = s.state.tests[0]
    return Throw(Roll(s.unit(unit).seat, "8.5", f"the quality test of {unit}"), partial(_test, s, unit))


def _test(s: Situation, unit: str, die: int) -> None:
    grounds, combat, zone = Grounds(s), s.state.combat, s.state.at[unit]
    if combat and unit in combat.withdrawn and zone in enemy_zoc(s, s.unit(unit).seat):
        grounds.reading("self-cover")
    if combat and unit in combat.withdrawn and exposure(s, unit, zone) == OPEN:
        grounds.shift("8.5", "retreat into a zone of control", 1, enemy_zoc(s, s.unit(unit).seat)[zone], [zone])
    if combat and unit in combat.hurt:
        grounds.shift("8.5", "loss in this combat", -1, [unit])
    passed, ruling = _against_quality(s, unit, die, grounds, "8.5", "quality test")
    s.record(Tested(unit, passed), ruling)
    if not passed:
        take_loss(s, unit, "a failed quality test")


def _against_quality(s: Situation, unit: str, die: int, grounds: Grounds, rule: str, kind: str) -> tuple[bool, Ruling]:
    grounds.given("quality", s.quality(unit), "8.5", [unit])
    grounds.cite_figure(unit, "quality")
    passed = die + grounds.total <= s.quality(unit)
    values = {"unit": unit, "die": die, "total": die + grounds.total, "quality": s.quality(unit), "passed": passed}
    return passed, grounds.ruling(rule, kind, **values)


def recovery_due(s: Situation) -> Due:
    """Each fatigued unit that stood still in its operational phase, in order of name."""
    phase = s.state.phase
    resting = (unit for unit in sorted(s.state.fatigued) if s.unit(unit).seat == s.seat)
    unit = next((unit for unit in resting if unit not in phase.moved and unit not in phase.rested), None)
    if unit is None:
        return None
    grounds = Grounds(s)
    isolated = judge_isolation(s, unit, grounds)
    zone = s.state.at[unit]
    if isolated or zone not in enemy_zoc(s, s.seat):
        return partial(s.record, Rested(unit, not isolated), grounds.ruling("8.6", "recovery"))
    grounds.given("in a zone of control", True, "7.1", enemy_zoc(s, s.seat)[zone], [zone])
    return Throw(Roll(s.seat, "8.6", f"the recovery of {unit}"), partial(_recover, s, unit, grounds))


def _recover(s: Situation, unit: str, grounds: Grounds, die: int) -> None:
    zone = s.state.at[unit]
    if s.seat == SU and s.data.region(zone) == "north" and s.data.zones[zone].terrain >= 2:
        near = (other for beside in s.data.neighbours[zone] for other in s.units_in(beside, NO))
        if chinese := [other for other in near if s.unit(other).nation == "CH"]:
            grounds.shift("8.6", "Chinese infiltration", 1, chinese, [zone])
            grounds.cite(f"zone {zone} terrain")
    passed, ruling = _against_quality(s, unit, die, grounds, "8.6", "recovery")
    s.record(Rested(unit, passed), ruling)
