"""Where units may go, and how many: forbidden areas, neutrality, basing, stacking and transport."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from domain.errors import Refusal
from domain.games.pacific_storm.scenario import Move, Unit
from domain.games.pacific_storm.situation import Situation
from domain.games.pacific_storm.terms import AIR, GROUND, MAINLAND, NEUTRAL, OTHER_SEAS, OUT, SIDE_NAMES, US

USUAL_AIR, USUAL_NAVAL, FREE_AMPHIBIOUS = 5, 10, 2
MALAYAS_GATE = {"malaya", "mouth-of-the-mekong"}
LANDMASSES = (
    {*MAINLAND, "north-korea", "south-korea", "korea", "russia", "vietnam"},
    {"malaya", "singapore"},
    {"borneo", "brunei"},
)


def objections(now: Situation, move: Move) -> Iterator[Refusal]:
    """All that stands against the move. How far a unit can go is for the players to judge."""
    for unit in move.units:
        yield from barred(now, unit, move.to)
    yield from neutrality(now, move)
    after = {**now.state.at, **{unit.id: move.to for unit in move.units}}
    if now.kind_of(move.to) == "sea" or any(unit.kind != GROUND for unit in move.units):
        yield from crowding(now, move, after)
    yield from transport(now, move, after)
    for more in now.scenario.hooks.move_objections:
        yield from more(now, move)


def allows(now: Situation, units: Sequence[Unit], to: str) -> bool:
    return next(objections(now, Move(tuple(units), to, now.seat_of(units[0]))), None) is None


def barred(now: Situation, unit: Unit, to: str) -> Iterator[Refusal]:
    place = now.scenario.places[to]
    if place.kind == "pool":
        yield Refusal("areas", f"{place.name} is a pool, which no unit moves into.")
    if "immobile" in unit.traits and now.in_play(unit):
        yield Refusal("areas", f"{unit.id} is immobile.")
    if unit.kind == AIR and place.kind in ("sea", "coast"):
        yield Refusal("basing", f"{unit.id} cannot stay in {place.name}.", "To strike there, 'fire' from its base.")
    if unit.kind == GROUND and place.kind == "coast":
        yield Refusal("areas", f"Only naval units use {place.name}.")
    if unit.kind != GROUND and place.kind == "land" and not place.base and "rough-field" not in unit.traits:
        yield Refusal("basing", f"{place.name} has no aero-naval base for {unit.id}.")
    yield from off_limits(now, unit, to)
    if unit.naval and now.in_play(unit) and "malaya" in (way := {now.at(unit), to}) and way != MALAYAS_GATE:
        yield Refusal("malaya", "Ships enter and leave Malaya only by the Mouth of the Mekong.")
    if (unit.nation, unit.kind) == ("MY", "surface") and (now.seas_between("malaya", to) or 0) >= 2:
        yield Refusal("malaysia", f"{unit.id} operates no more than two sea areas from Malaya.")


def off_limits(now: Situation, unit: Unit, to: str) -> Iterator[Refusal]:
    place = now.scenario.places[to]
    for zone in now.scenario.zones.values():
        outside = to not in zone.areas and (not zone.among or place.kind in zone.among)
        if (outside if zone.only else to in zone.areas) and zone.binds(unit) and zone.when(now):
            yield Refusal(zone.rule, f"{unit.id} may not enter {place.name}. {zone.why}")


def neutrality(now: Situation, move: Move) -> Iterator[Refusal]:
    place = now.scenario.places[move.to]
    nation = now.scenario.nations.get(place.nation)
    status = now.state.nations.get(place.nation)
    visitors = [unit for unit in move.units if unit.nation != place.nation]
    if nation and visitors and status in (NEUTRAL, OUT):
        invasion = status == NEUTRAL and nation.provoked and nation.seat != move.seat
        # The US forces in South Korea are there before its war begins, and may be joined.
        garrison = move.to == "south-korea" and move.seat == US and status == NEUTRAL
        if not garrison and not (invasion and all(unit.kind == GROUND for unit in visitors)):
            stance = "neutral" if status == NEUTRAL else "out of the war"
            yield Refusal("neutrality", f"{place.name} is closed: {nation.name} is {stance}.", reading="neutrals")
    master = now.state.control.get(move.to, move.seat)
    basing = [unit.id for unit in move.units if unit.kind != GROUND]
    if basing and master != move.seat and move.seat not in now.holders(move.to):
        yield Refusal("basing", f"{basing[0]} cannot base in {place.name}, which {SIDE_NAMES[master]} holds.")


def crowding(now: Situation, move: Move, after: Mapping[str, str]) -> Iterator[Refusal]:
    place = now.scenario.places[move.to]
    if move.to == OTHER_SEAS:
        return
    there = [unit for unit in now.scenario.units.values() if after[unit.id] == move.to]
    there = [unit for unit in there if now.seat_of(unit) == move.seat and "free-stacking" not in unit.traits]
    most = place.air.get(move.seat, USUAL_AIR)
    planes = sum(unit.kind == AIR for unit in there)
    if most is not None and planes > most and any(unit.kind == AIR and unit in there for unit in move.units):
        yield Refusal("basing", f"{place.name} bases {most} air units, and this would make {planes}.")
    most = place.naval.get(move.seat, USUAL_NAVAL)
    if most is None or all(unit.kind == AIR for unit in move.units):
        return
    rule, ships = "stacking", [unit for unit in there if unit.naval]
    if (move.to, move.seat) == ("singapore", US):
        rule, ships = "H5", [unit for unit in ships if (unit.nation, unit.type) != ("SG", "SSK")]
    convoys = [unit for unit in _unberthed(now, move.seat, after) if unit in there and "light" in unit.traits]
    convoys *= now.readings["light-stacking"] == "counted"
    # The text gives the two free places with the usual limit, and none with the small harbours' own.
    spare = FREE_AMPHIBIOUS if most >= USUAL_NAVAL else 0
    count = len(ships + convoys) - min(spare, len(convoys) + sum("amphibious" in unit.traits for unit in ships))
    if count > most and any(unit in move.units for unit in ships + convoys):
        reason = f"{place.name} holds {most} naval units of a side, and this would make {count}."
        yield Refusal(rule, reason, reading="light-stacking" if convoys else None)


def transport(now: Situation, move: Move, after: Mapping[str, str]) -> Iterator[Refusal]:
    """Every ground unit at sea is aboard a ship in its area, or takes up some of a nation's sea transport."""
    if not any(unit.kind == GROUND or "amphibious" in unit.traits for unit in move.units):
        return
    # A side that is over a limit, because a ship was sunk, may still make any move that does not add to it.
    before = {refusal.reason for refusal in _overloads(now, move.seat, now.state.at)}
    yield from (refusal for refusal in _overloads(now, move.seat, after) if refusal.reason not in before)


def crossing(now: Situation, move: Move) -> Iterator[Refusal]:
    """Troops sent from shore to shore in one order need the same transport as if they stopped at sea."""
    if now.kind_of(move.to) != "sea":
        sailing = embarking(now, move) + [unit for unit in move.units if unit.naval]
        yield from transport(now, move, {**now.state.at, **{unit.id: OTHER_SEAS for unit in sailing}})


def embarking(now: Situation, move: Move) -> list[Unit]:
    """The troops ashore that cannot make this move overland."""
    home = next((landmass for landmass in LANDMASSES if move.to in landmass), set())
    ashore = [unit for unit in move.units if unit.kind == GROUND and now.kind_of(now.at(unit)) != "sea"]
    return [unit for unit in ashore if now.at(unit) not in home]


def _needs_a_ship(unit: Unit) -> bool:
    return "light" not in unit.traits or "ship-only" in unit.traits


def _overloads(now: Situation, seat: str, at: Mapping[str, str]) -> Iterator[Refusal]:
    loose = _unberthed(now, seat, at)
    for unit in loose:
        if _needs_a_ship(unit):
            why = "cannot use sea transport" if "light" in unit.traits else "is heavy"
            needed = "the ACV" if "acv-only" in unit.traits else "an amphibious unit with room"
            hint = "Send the two to a sea area together, and land it from there."
            yield Refusal("transport", f"{unit.id} {why}, and at sea needs {needed} in its area.", hint)
    yield from _overbooked(now, [unit for unit in loose if not _needs_a_ship(unit)])


def _unberthed(now: Situation, seat: str, at: Mapping[str, str]) -> list[Unit]:
    """The troops at sea that no ship has room for. Heavy units go aboard first."""
    seas = set(now.scenario.areas("sea"))
    afloat = [unit for unit in now.scenario.roster(seat, "", (), "") if at[unit.id] in seas]
    room = {unit.id: unit.size for unit in afloat if "amphibious" in unit.traits}
    troops = [unit for unit in afloat if unit.kind == GROUND and "own-transport" not in unit.traits]
    loose = []
    for unit in sorted(troops, key=lambda unit: (not _needs_a_ship(unit), -unit.size)):
        ships = (now.unit(name) for name in room if at[name] == at[unit.id] and room[name] >= unit.size)
        if ship := next((ship for ship in ships if _takes(ship, unit)), None):
            room[ship.id] -= unit.size
        else:
            loose.append(unit)
    return loose


def _takes(ship: Unit, unit: Unit) -> bool:
    if "national-cargo" in ship.traits:
        return ship.nation == unit.nation
    return ship.type == "ACV" or "acv-only" not in unit.traits


def _overbooked(now: Situation, loose: Sequence[Unit]) -> Iterator[Refusal]:
    nations = now.scenario.nations
    used: Counter[str] = Counter()
    for unit in sorted(loose, key=lambda unit: len(nations[unit.nation].carriers)):
        carriers = [name for name in nations[unit.nation].carriers if now.at_war(name)]
        if free := next((name for name in carriers if used[name] < nations[name].transport), None):
            used[free] += 1
        else:
            limits = " and ".join(f"{nations[name].name} carries {nations[name].transport}" for name in carriers)
            yield Refusal("transport", f"No sea transport is left for {unit.id}: {limits or 'it may use none'}.")
