"""Corée's own story items: its armies coming and going, China, the initiative, the events, and why the game was won."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from domain.games.coree1950.data import Data
from domain.games.coree1950.facts import combat, forces, movement, turn
from domain.games.coree1950.rules.administrative.initiative import TABLE
from domain.games.coree1950.rules.administrative.phases import CHINA_NEEDS
from domain.games.coree1950.rules.victory import GROUND, WINNING_MARGIN
from domain.games.coree1950.terms import ELIMINATED, NO, OBJECTIVES, POOL, SEATS, SU, enemy_of
from domain.games.coree1950.view.board import SIDES
from domain.games.coree1950.view.history import VICTORIES, dated
from domain.games.coree1950.view.names import unit_name
from domain.prose import Voice, counted, listed, ordinal
from domain.view.story import DECISIVE, DETAIL, MAJOR, NOTABLE, ROUTINE, Happening, Item

SIDE = {side.seat: side.short for side in SIDES}
FACES = 6
EVENTS = (
    "the event was “{name}”",
    "the event “{name}” came up",
    "the turn opened with “{name}”",
    "this turn brought “{name}”",
)
TIPPED = (
    "“{name}”, the turn's event, tipped the attack on {place} {way}",
    "at {place} the event “{name}” made the difference, {way}",
    "it was the event “{name}” that swung {place} {way}",
)


def story(data: Data, happenings: Sequence[Happening]) -> Iterator[Item]:
    for chapter in (_forces, _americans, _news, _china, _events, _why):
        yield from chapter(data, happenings)


def _forces(data: Data, happenings: Sequence[Happening]) -> Iterator[Item]:
    """Each arrival and each loss. A unit that was lost can be raised again."""
    fallen: set[str] = set()
    rebuilt: set[str] = set()

    def item(kind: str, one: Happening, piece: str, how: str) -> Item:
        unit = data.units[piece]
        strength = unit.faces[0][0] if unit.faces else 0
        return Item(kind, [one.position], seat=unit.seat, pieces=[piece], how=how, amount=strength)

    for one in happenings:
        match fact := one.fact:
            case turn.SetUp() | turn.Corrected():
                fallen = (fallen - set(fact.at)) | {piece for piece, at in fact.at.items() if at == ELIMINATED}
            case forces.Renamed():
                fallen.add(fact.new_name)
            case forces.Arrived():
                if fact.unit in fallen:
                    rebuilt.add(fact.unit)
                yield item("arrival", one, fact.unit, "rebuilt" * (fact.unit in fallen))
                fallen.discard(fact.unit)
            case movement.Embarked():
                yield from (item("arrival", one, piece, "") for piece, at in fact.origins.items() if at == POOL)
            case forces.Eliminated() if not data.units[fact.unit].is_intrinsic:
                fallen.add(fact.unit)
                yield item("loss", one, fact.unit, "again" * (fact.unit in rebuilt))
            case forces.Reorganised():
                fallen.add(fact.disbanded)
                yield item("loss", one, fact.disbanded, "disbanded")


def _americans(data: Data, happenings: Sequence[Happening]) -> Iterator[Item]:
    """The first American division to arrive, in a game that began with no Americans on the map."""
    for one in happenings:
        match fact := one.fact:
            case turn.SetUp() if any(at in data.zones and data.units[p].nation == "US" for p, at in fact.at.items()):
                return
            case forces.Arrived() if (data.units[fact.unit].nation, data.units[fact.unit].size) == ("US", "division"):
                words = f"the Americans came into the line, beginning with {unit_name(data, fact.unit)}"
                yield Item("americans", [one.position], words, SU, MAJOR, pieces=[fact.unit])
                return


def _news(data: Data, happenings: Sequence[Happening]) -> Iterator[Item]:
    for one, following in pairwise([*happenings, None]):
        if one is None:
            return
        at, took = [one.position], following and isinstance(following.fact, movement.Captured)
        match fact := one.fact:
            case turn.SeasonSet(winter=True):
                yield Item("winter", at, "winter set in", weight=MAJOR)
            case turn.Corrected():
                yield Item("correction", at, f"the position was put right. {one.caption.text[:-1]}", weight=MAJOR)
            case turn.InitiativeSet() if one.ruling:
                was, now = TABLE[one.ruling.values["was"]], TABLE[fact.initiative]
                if was.seat != now.seat:
                    words = f"the initiative passed to {SIDE[now.seat]}" + ", worth a column in attack" * now.shift
                    yield Item("initiative", at, words, weight=MAJOR)
            case forces.ChromiteChosen():
                words = "the South gave up a turn's reinforcements to mount Operation Chromite"
                yield Item("chromite", at, words, SU, MAJOR, chosen=True)
            case movement.NorthEntered():
                where = f"{unit_name(data, fact.unit)} at {data.zones[fact.zone].name}"
                words = f"with {where}, UN troops were north of the 38th parallel, and China was free to intervene"
                yield Item("parallel", at, words, SU, MAJOR, pieces=[fact.unit])
            case movement.Dropped() if not took:
                words = f"{unit_name(data, fact.unit)} came down by parachute at {data.zones[fact.zone].name}"
                yield Item("drop", at, words, SU, NOTABLE, pieces=[fact.unit])
            case movement.Landed() if not took:
                words = f"the South put {counted(len(fact.units), 'unit')} ashore at {data.zones[fact.zone].name}"
                yield Item("landing", at, words, SU, NOTABLE if fact.offensive else ROUTINE)


def _china(data: Data, happenings: Sequence[Happening]) -> Iterator[Item]:
    """China's roll and its entry are one piece of news, unless the North kept it waiting."""
    entry = next((one for one in happenings if isinstance(one.fact, forces.ChinaEntered)), None)
    proof, chance = list[int](), None
    for one in happenings:
        if not (isinstance(one.fact, turn.ChinaDeliberated) and one.ruling):
            continue
        proof = [*proof, one.position]
        if not one.fact.ready:
            yield Item("china", [one.position], "China held back", weight=DETAIL)
            continue
        needed = CHINA_NEEDS - sum(shift.by for shift in one.ruling.modifiers)
        chance = (min(FACES + 1 - needed, FACES), FACES)
        if not entry or entry.turn != one.turn:
            yield Item("china", proof, "China was ready, but the North did not yet call on it", weight=MAJOR)
    if entry:
        news = "China entered the war"
        effect = f"it came on the {ordinal(len(proof))} roll for intervention" if proof else ""
        item = Item("china", [*proof, entry.position], news, NO, DECISIVE, headline=news, effect=effect)
        yield replace(item, chance=chance, chosen=not chance)


def _events(data: Data, happenings: Sequence[Happening]) -> Iterator[Item]:
    """Each turn's event, and each combat that the same roll would have settled the other way without it."""
    came, voice = None, Voice()
    for one in happenings:
        if isinstance(one.fact, turn.EventCame):
            came, name = one, data.events[one.fact.event].name
            yield Item("event", [one.position], voice.say(EVENTS, name=name), weight=DETAIL)
        elif came and isinstance(one.fact, combat.Fought) and one.ruling and not one.fact.overrun:
            row, column = data.crt[one.ruling.values["die"] - 1], one.ruling.values["column"]
            without = column - sum(shift.by for shift in one.ruling.modifiers if shift.reason == "event")
            # At the table's edge, the shift may have been lost anyway.
            inside = 0 < column < len(row) - 1 and 0 <= without < len(row)
            if inside and (won := row[column] in VICTORIES) != (row[without] in VICTORIES):
                place = data.zones[one.fact.target].name
                way = f"{'for' if won else 'against'} {SIDE[one.seat or NO]}"
                words = voice.say(TIPPED, name=name, place=place, way=way)
                yield Item("event", [came.position, one.position], words, one.seat, NOTABLE, areas=[one.fact.target])


def _why(data: Data, happenings: Sequence[Happening]) -> Iterator[Item]:
    scorings = [(one, one.fact) for one in happenings if isinstance(one.fact, turn.Scored)]
    last = next((one for one in reversed(happenings) if isinstance(one.fact, turn.GameEnded)), None)
    winner = None
    if last and isinstance(ended := last.fact, turn.GameEnded):
        winner = ended.winner
        if winner and ended.kind == "strategic":
            places = listed(data.zones[zone].name for zone in OBJECTIVES[winner])
            words = f"{SIDE[winner]} held {places} all at once, which ends the game whatever the score"
            yield Item("why", [last.position], words, winner, part="why")
            return
        if not winner:
            yield Item("why", [last.position], f"a win needs a lead of {WINNING_MARGIN} points", part="why")
    if winner:
        yield from _head_start(winner, scorings)
    for seat in sorted(SEATS, key=lambda seat: seat != winner):
        yield from _earnings(seat, [one for one, fact in scorings if fact.seat == seat])


def _head_start(seat: str, scorings: Sequence[tuple[Happening, turn.Scored]]) -> Iterator[Item]:
    reply = next((one for one, fact in scorings if fact.seat != seat), None)
    early = [(one, fact) for one, fact in scorings if reply and one.position < reply.position]
    if reply and (banked := sum(fact.points for _, fact in early)) >= WINNING_MARGIN:
        words = f"{SIDE[seat]} banked {banked} points before {SIDE[enemy_of(seat)]} scored, in {dated(reply.turn)}"
        yield Item("why", [*(one.position for one, _ in early), reply.position], words, seat, part="why", amount=banked)


def _earnings(seat: str, scorings: Sequence[Happening]) -> Iterator[Item]:
    earned: Counter[str] = Counter()
    for shift in (shift for one in scorings if one.ruling for shift in one.ruling.modifiers):
        earned[f"holding {shift.reason}" if shift.reason in GROUND[seat] else "the enemy's losses"] += shift.by
    if shares := [f"{source} ({points})" for source, points in earned.most_common() if points]:
        words = f"{SIDE[seat]}'s points came from {listed(shares)}"
        yield Item("why", [one.position for one in scorings], words, seat, part="why", amount=earned.total())
