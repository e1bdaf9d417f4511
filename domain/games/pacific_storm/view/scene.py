"""A state as the viewer and the reports show it."""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import takewhile

from domain.games.pacific_storm.rules import korea, victory
from domain.games.pacific_storm.scenario import Unit
from domain.games.pacific_storm.situation import Situation
from domain.games.pacific_storm.state import State
from domain.games.pacific_storm.terms import AT_WAR, ELIMINATED, NEUTRAL, OUT, PRC, SEATS, US
from domain.view.scene import Piece, Row, Scene, SeatTrack, Sheet, Summary

SCORE = "Victory points"


def with_units(state: State, common: Summary) -> Summary:
    pieces = {unit: Piece(at, ("reduced",) if state.hits.get(unit) else ()) for unit, at in state.at.items()}
    tracks = {SeatTrack("vp", PRC): state.total("vp"), SeatTrack("actions", PRC): state.actions.get(PRC, 0)}
    tracks |= {SeatTrack("chits", seat): state.held.get(seat, 0) for seat in SEATS}
    return replace(common, pieces={**pieces, **common.pieces}).with_seat_tracks(tracks)


def decorate(now: Situation, scene: Scene) -> Scene:
    summary = with_units(now.state, scene.summary)
    pieces = dict(summary.pieces)
    afloat = dict.fromkeys(SEATS, 0)
    for name in now.state.at:
        unit = now.unit(name)
        neutral = ("neutral",) if now.state.nations[unit.nation] == NEUTRAL else ()
        face, strength = _figures(now, unit)
        pieces[name] = Piece(pieces[name].at, (*pieces[name].marks, *neutral), face, strength=strength)
        afloat[now.seat_of(unit)] += now.in_play(unit) and not neutral
    series = {SCORE: {PRC: summary.tracks["vp PRC"]}, "Units in the war": afloat}
    if not now.state.at:
        return Scene(summary, series=series, score=SCORE)
    sheets = [_ledger(now), _outlook(now), *([] if now.state.round else _set_up(now)), *_hands(now), *_losses(now)]
    return Scene(replace(summary, pieces=pieces), _panels(now), series, sheets=sheets, score=SCORE)


def _figures(now: Situation, unit: Unit) -> tuple[str, int]:
    """The face and the strength: the known factors and the first of them, or else the unit's rating."""
    values = [now.factor(unit, factor) for factor in ("asw", "surface", "ground", "air")]
    if known := [value for value in values if value is not None]:
        return "-".join(map(str, known)), known[0]
    return unit.rating, int("".join(takewhile(str.isdecimal, unit.rating)) or 0)


def _panels(now: Situation) -> dict[str, str]:
    state, nations = now.state, now.scenario.nations
    war = "not begun" if not now.times("2") else f"won by {korea.victor(now)}" if korea.victor(now) else "being fought"
    panels = {"Korean war": war}
    for title, status in (("At war", AT_WAR), ("Neutral", NEUTRAL), ("Dropped out", OUT)):
        if names := [nations[name].name.removeprefix("the ") for name, is_ in state.nations.items() if is_ == status]:
            panels[title] = ", ".join(sorted(names))
    for more in now.scenario.hooks.panels:
        panels |= more(now)
    return panels


def _ledger(now: Situation) -> Sheet:
    sources = {
        line.reason: f" ({line.source})" for line in victory.ledger(now) if line.source != "printed" and not line.facts
    }
    rows = [
        Row([one.reason + sources.get(one.reason, ""), f"{one.amount:+}"], f"posting-{one.key}")
        for one in now.state.postings("vp")
    ]
    rows.append(Row(["Total", str(now.state.total("vp"))], strong=True))
    note = f"China wins on {victory.WINNING} at the end of a US action, and loses on {victory.LOSING} at any time."
    return Sheet("China's victory points", ["For", "Points"], rows, note)


def _outlook(now: Situation) -> Sheet:
    held, actions, limit = victory.conquests(now), now.state.actions.get(PRC, 0), now.scenario.action_limit
    russian = f"{now.marked('russian actions')}; a roll from {now.scenario.sudden_death_from}"
    rows = [
        Row(["Conquest: 4 of 5 locales", ", ".join(map(now.name, held)) or "none"], share=min(1, len(held) / 4)),
        Row(["US carriers on the map", ", ".join(victory.carriers(now)) or "none"]),
        Row(["Chinese actions", f"{actions} of {limit}"], share=min(1, actions / limit)),
        Row(["Russian actions", russian]),
    ]
    return Sheet("The other ways to win", ["Condition", "Now"], rows)


def _hands(now: Situation) -> list[Sheet]:
    """A view of the game holds only the chits that its reader may know of."""
    state, rows = now.state, []
    for seat in SEATS:
        known = [now.scenario.chit_names[chit] for chit in state.hands.get(seat, ())]
        unseen = state.held.get(seat, 0) - len(known)
        played = [now.scenario.chit_names[chit] for chit in state.spent.get(seat, ())]
        rows.append(Row([seat, ", ".join(known + [f"{unseen} unseen"] * (unseen > 0)) or "none", ", ".join(played)]))
    return [Sheet("Hyperwar chits", ["Side", "Held", "Played"], rows)] if any(state.held) else []


def _listed(units: list[Unit]) -> str:
    counts = Counter(f"{unit.nation} {unit.type}" for unit in units)
    return ", ".join(f"{count} × {sort}" if count > 1 else sort for sort, count in counts.items())


def _losses(now: Situation) -> list[Sheet]:
    lost = {seat: [unit for unit in now.units(ELIMINATED) if now.seat_of(unit) == seat] for seat in SEATS}
    rows = [Row([seat, _listed(units)]) for seat, units in lost.items() if units]
    return [Sheet("Eliminated", ["Side", "Units"], rows)] if rows else []


def _set_up(now: Situation) -> list[Sheet]:
    """Each side's set-up by area, to be laid out on the players' own map."""
    sheets = []
    for seat, title in ((PRC, "Set-up: China and its allies"), (US, "Set-up: the US, its allies and the neutrals")):
        stacks = defaultdict(list)
        for unit in now.scenario.units.values():
            if now.seat_of(unit) == seat:
                notes = [unit.rating] * bool(unit.rating) + [unit.source] * (unit.source in ("reconstructed", "owner"))
                stacks[now.at(unit)].append(
                    unit.id + "*" * bool(unit.allowed) + (f" ({', '.join(notes)})" if notes else "")
                )
        rows = [
            Row([now.name(area).replace("waiting", "To arrive"), ", ".join(units)]) for area, units in stacks.items()
        ]
        sheets.append(Sheet(title, ["Area", "Units"], rows, "* A default: the side may set it up elsewhere.", "roster"))
    return sheets
