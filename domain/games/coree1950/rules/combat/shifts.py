"""8.1 A to G, and every other rule that shifts a combat's column."""

from collections.abc import Sequence

from domain.games.coree1950.grounds import Grounds
from domain.games.coree1950.rules.administrative.air import air_shift
from domain.games.coree1950.rules.administrative.initiative import enjoyed_by
from domain.games.coree1950.rules.movement.supply import judge_isolation
from domain.games.coree1950.situation import Situation
from domain.games.coree1950.state import Combat
from domain.games.coree1950.terms import CAPITALS, FEC, NO, SK_MARINES, US_MARINES, month_of

EMPTY_BEACH_QUALITY = 2  # 9.5
FEC_PENALTY = {"July": -2, "August": -1}  # 10.1.5


def add_shifts(s: Situation, combat: Combat, grounds: Grounds) -> None:
    for shift in (_quality, _supports, _armour, _neighbours, _ground, _condition, _winter, _event, _landing, _opening):
        shift(s, combat, grounds)


def offshore_of(s: Situation, zone: str) -> list[str]:
    return sorted(unit for unit, beach in s.state.turn.offshore.items() if beach == zone)


def _quality(s: Situation, combat: Combat, grounds: Grounds) -> None:
    leads = [unit for unit in (combat.lead, combat.defender_lead) if unit]
    defending = s.quality(combat.defender_lead) if combat.defender_lead else EMPTY_BEACH_QUALITY
    grounds.given("attacker's quality", s.quality(combat.lead), "8.1 A", leads[:1])
    grounds.given("defender's quality", defending, "8.1 A", leads[1:])
    for unit in leads:
        grounds.cite_figure(unit, "quality")
    grounds.shift("8.1 A", "quality", s.quality(combat.lead) - defending, leads)


def _supports(s: Situation, combat: Combat, grounds: Grounds) -> None:
    grounds.shift("8.1 B", "initiative", enjoyed_by(s, combat.seat).shift)
    grounds.shift("8.1 C", "OP", 2 if combat.op else 0)
    grounds.cite(f"zone {combat.target} region")
    grounds.shift("8.1 C", "air", air_shift(s, combat.seat, combat.target), areas=[combat.target])


def _armour(s: Situation, combat: Combat, grounds: Grounds) -> None:
    if combat.kind == "landing":
        _tanks(s, combat, grounds, offshore_of(s, combat.target), combat.attackers, attacking=True)
    else:
        present = [unit for unit in s.units_in(combat.origin, combat.seat) if unit not in s.state.phase.retreated]
        _tanks(s, combat, grounds, present, combat.attackers, attacking=True)
    _tanks(s, combat, grounds, combat.defenders, combat.defenders, attacking=False)


def _tanks(
    s: Situation, combat: Combat, grounds: Grounds, present: Sequence[str], engaged: Sequence[str], attacking: bool
) -> None:
    landing = attacking and combat.kind == "landing"
    tanks = [unit for unit in present if s.unit(unit).armour and not s.is_fatigued(unit)]
    if not landing and set(tanks) - set(engaged) and grounds.reading("armour-present") == "engaged":
        tanks = [unit for unit in tanks if unit in engaged]
    if any(map(s.state.face, tanks)) and grounds.reading("reduced-armour") == "loses":
        tanks = [unit for unit in tanks if not s.state.face(unit)]
    if not tanks:
        return
    if s.state.winter and s.data.region(combat.target) == "north":
        grounds.given("armour stopped by winter", True, "5.2.1", tanks)
        return
    grounds.cite(*(f"unit {unit} armour" for unit in tanks))
    columns = 1 if landing or s.unit(tanks[0]).seat == NO else len(tanks)
    if not attacking and columns < len(tanks):
        grounds.reading("armour-cap")
    if attacking:
        grounds.shift("9.5" if landing else "8.1 C", "armour", columns, tanks)
    else:
        grounds.shift("8.1 C", "defending armour", -columns, tanks)


def _neighbours(s: Situation, combat: Combat, grounds: Grounds) -> None:
    around = [zone for zone in s.data.neighbours[combat.target] if zone != combat.origin]
    fresh = {zone: [unit for unit in s.units_in(zone, combat.seat) if not s.is_fatigued(unit)] for zone in around}
    zones = [zone for zone in around if fresh[zone]]
    if any(not s.is_fatigued(unit) for unit in s.units_in(combat.origin, combat.seat)):
        grounds.reading("own-zone-support")
    for zone in around:
        if fresh[zone]:
            grounds.cite_path([zone, combat.target])
            if all(s.unit(unit).is_intrinsic for unit in fresh[zone]):
                grounds.reading("intrinsic-role")
        elif tired := s.units_in(zone, combat.seat):
            grounds.given("too tired to support", True, "8.5", tired, [zone])
    grounds.shift("8.1 C", "tactical support", len(zones), (unit for zone in zones for unit in fresh[zone]), zones)


def _ground(s: Situation, combat: Combat, grounds: Grounds) -> None:
    zone, terrain = combat.target, s.data.zones[combat.target].terrain
    grounds.cite(f"zone {zone} terrain")
    grounds.shift("8.1 D", "terrain", -terrain, areas=[zone])
    if combat.kind == "landing":
        grounds.shift("9.5", "terrain doubled", -terrain, areas=[zone])
    if zone in CAPITALS:
        grounds.shift("8.1 D", "capital", -1, areas=[zone])
    if combat.seat == NO and zone in s.data.perimeter:
        grounds.reading("perimeter")
        grounds.cite("perimeter")
        grounds.shift("9.6", "Pusan perimeter", -1, areas=[zone])


def _condition(s: Situation, combat: Combat, grounds: Grounds) -> None:
    if s.is_fatigued(combat.lead):
        grounds.shift("8.1 E", "fatigue", -1, [combat.lead])
    if judge_isolation(s, combat.lead, grounds):
        grounds.shift("8.1 F", "attacker isolated", -1, [combat.lead])
    if combat.defender_lead and judge_isolation(s, combat.defender_lead, grounds):
        grounds.shift("8.1 F", "defender isolated", 1, [combat.defender_lead])


def _winter(s: Situation, combat: Combat, grounds: Grounds) -> None:
    if s.state.winter and (s.data.region(combat.target) == "north" or grounds.reading("winter-scope") == "everywhere"):
        grounds.shift("8.1 G", "winter", -1)


def _event(s: Situation, combat: Combat, grounds: Grounds) -> None:
    if s.state.turn.event is None:
        return
    event = s.data.events[s.state.turn.event]
    affected = "NK" if event.affects == "CH" and s.state.china != "entered" else event.affects
    for engaged, by in ((combat.attackers, event.attack), (combat.defenders, event.defence)):
        units = [unit for unit in engaged if affected in ("all", unit, s.unit(unit).nation)]
        if units and by:
            grounds.cite(f"event {s.state.turn.event}")
            grounds.shift("5.2", "event", by, units)
            if event.affects == "CH" and s.state.china == "ready":
                grounds.reading("intervention-start")
            if affected != "all":
                grounds.reading("event-key")


def _landing(s: Situation, combat: Combat, grounds: Grounds) -> None:
    if combat.kind == "landing":
        grounds.reading("landing-combat")
        grounds.shift("9.5", "landing", -1 if combat.lead == US_MARINES else -2, [combat.lead])
        if SK_MARINES in offshore_of(s, combat.target):
            grounds.shift("9.5", "SK marines", 1, [SK_MARINES])


def _opening(s: Situation, combat: Combat, grounds: Grounds) -> None:
    """The special rules of the war's first weeks."""
    turn = s.state.turn.name
    if turn == "T0" and combat.seat == NO:
        grounds.shift("10.1.3", "surprise", 1)
    if combat.commandos:
        grounds.cite(f"zone {combat.target} coast")
        grounds.shift("10.1.3", "commandos", 1, areas=[combat.target])
    if combat.smith:
        grounds.shift("10.1.4", "Task Force Smith", -1)
    if combat.lead in FEC:
        grounds.shift("10.1.5", "FEC", FEC_PENALTY.get(month_of(turn), 0), [combat.lead])
