"""The game's own facts in words."""

from dataclasses import replace

from domain.events import Fact
from domain.games.pacific_storm import facts
from domain.games.pacific_storm.actions import Scenario
from domain.games.pacific_storm.rules.victory import REASONS
from domain.games.pacific_storm.scenario import Unit
from domain.games.pacific_storm.state import State
from domain.games.pacific_storm.terms import AT_WAR, ELIMINATED, GROUND, SIDE_NAMES, UNTITLED
from domain.prose import capitalised, listed
from domain.rulings import Ruling
from domain.tableside import facts as common
from domain.tableside.view import words
from domain.view.board import Board
from domain.view.captions import Arrow, Caption

TURNS_A_CHAPTER = 10
_UNSHOWN = ("pieces", "areas", "told", "outcome", "why")
_VERBS = {
    "move": "to",
    "deploy": "set up in",
    "arrive": "placed in",
    "replace": "rebuilt in",
    "airlift": "airlifted to",
    "drop": "dropped on",
    "rebase": "evacuated to",
}


def caption(scenario: Scenario, board: Board, fact: Fact[State], ruling: Ruling | None) -> Caption:
    own = _of_the_sequence(scenario, fact) or _of_units(scenario, fact) or _of_the_sides(scenario, fact)
    told = own or _hushed(fact, ruling, words.caption(fact, ruling, scenario.words, board))
    if ruling and (needing := ruling.values.get("needing")):
        need = f", needing {needing} or less" + " before its modifiers" * bool(ruling.modifiers)
        told = replace(told, text=told.text.replace(":", f"{need}:", 1))
    if ruling and ruling.kind in ("shot", "raid") and len(told.areas) == 2:
        return replace(told, arrows=[Arrow("attack", told.areas)])
    return told


def for_a_dossier(ruling: Ruling) -> Ruling:
    """Without the values that are unknown, or are there only to word it and to mark the map."""
    shown = {name: value for name, value in ruling.values.items() if value is not None and name not in _UNSHOWN}
    if shown.pop("nlos", False):
        shown["fires_first"] = "yes, with nlos"
    return replace(ruling, values=shown)


def _hushed(fact: object, ruling: Ruling | None, told: Caption) -> Caption:
    """A declared hit is told by the shot that follows it, and control of a nation's soil by its entry."""
    shot = isinstance(fact, common.Declared) and fact.declaration.topic == "shot"
    return replace(told, quiet=True) if shot or (isinstance(fact, common.ControlChanged) and not ruling) else told


def _titled(title: str) -> str:
    return ", as in the base game" if title in ("", UNTITLED) else f": {title}"


def _of_the_sequence(scenario: Scenario, fact: object) -> Caption | None:
    match fact:
        case facts.Mustered(at):
            return Caption(f"The forces stand at their default set-up: {len(at)} units.", "admin")
        case facts.StepBegun(turn, step, seat, kind, opens_turn):
            text = f"Step {step}: {seat} {'action' if kind == 'action' else 'checks for a random event'}."
            if not opens_turn:
                return Caption(text, "phase")
            first = (turn - 1) // TURNS_A_CHAPTER * TURNS_A_CHAPTER + 1
            period = f"Turns {first} to {first + TURNS_A_CHAPTER - 1}"
            return Caption(f"Turn {turn}. {text}", "turn", period=period)
        case facts.OpBegun(seat, number):
            return Caption(f"{seat} conducts Op {number}{_titled(scenario.ops[number].title)}.", "admin")
        case facts.EventRolled(roll):
            return Caption(f"Random event {roll}{_titled(scenario.events[roll].title)}.", "admin")
        case facts.Marked(mark, value):
            return Caption(f"The referee notes '{mark}': {value}.", "admin", quiet=True)
    return None


def _of_units(scenario: Scenario, fact: object) -> Caption | None:
    def name(area: str) -> str:
        return scenario.places[area].in_prose if area in scenario.places else area

    def where(area: str) -> str:
        place = scenario.places.get(area)
        return f"{'in' if place.kind == 'sea' else 'at'} {place.in_prose}" if place else "off the map"

    def drawn(*areas: str) -> list[str]:
        return [area for area in dict.fromkeys(areas) if area in scenario.places]

    match fact:
        case facts.Sent(origins, to, how):
            moving = how in ("move", "airlift", "drop", "rebase")
            starts = [area for area in drawn(*origins.values()) if area != to]
            start = f" from {listed(map(name, starts))}" if how == "move" and starts else ""
            text = f"{listed(origins)}{' moved' * (how == 'move')}{start} {_VERBS.get(how, 'put in')} {name(to)}."
            arrows = [Arrow("move", [area, to]) for area in starts if moving]
            news = _landing(scenario, [scenario.units[unit] for unit in origins], starts, to, how)
            return Caption(
                text, "move" if moving else "reinforcement", list(origins), [*starts, to], arrows, headline=news
            )
        case facts.Engaged(firer, target, origin, area):
            text = f"{firer} attacks {target} {where(area)}."
            return Caption(text, "attack", [firer, target], drawn(origin, area), quiet=True)
        case facts.StepsChanged(unit, area, _, repaired):
            news = (
                f"{unit} was damaged {where(area)}" if "carrier" in scenario.units[unit].traits and not repaired else ""
            )
            text = f"{unit} {'regains' if repaired else 'loses'} a step."
            return Caption(text, "reinforcement" if repaired else "loss", [unit], drawn(area), headline=news)
        case facts.Lost(origins, fate):
            units, area = [scenario.units[unit] for unit in origins], next(iter(origins.values()))
            great = [unit for unit in units if fate == ELIMINATED and (unit.steps > 1 or unit.type.startswith("CV"))]
            news = f"{great[0].id} was {'sunk' if great[0].naval else 'destroyed'} {where(area)}" if great else ""
            text = f"{listed(origins)} {'eliminated' if fate == ELIMINATED else 'taken out of the game'}."
            return Caption(text, "loss", list(origins), drawn(*origins.values()), headline=news, fatal=bool(great))
    return None


def _landing(scenario: Scenario, units: list[Unit], starts: list[str], to: str, how: str) -> str:
    place, side = scenario.places[to], capitalised(SIDE_NAMES[scenario.seat_of(units[0])])
    if how == "drop":
        return f"{side} dropped paratroops on {place.in_prose}"
    from_sea = any(scenario.places[area].kind == "sea" for area in starts)
    if how == "move" and place.kind == "land" and from_sea and any(unit.kind == GROUND for unit in units):
        return f"{side} landed troops on {place.in_prose}"
    return ""


def _of_the_sides(scenario: Scenario, fact: object) -> Caption | None:
    match fact:
        case facts.NationChanged(nation, status):
            did = "entered" if status == AT_WAR else "dropped out of"
            news = f"{capitalised(scenario.nations[nation].name)} {did} the war"
            soil = [place.id for place in scenario.places.values() if place.nation == nation]
            return Caption(f"{news}.", "control", areas=soil, headline=news)
        case facts.Awarded(points, reason):
            return Caption(f"{points:+} for good: {REASONS.get(reason, reason)}.", "score", quiet=True)
        case common.Posted(line):
            return Caption(f"{line.reason}: {line.amount:+} to China's total.", "score", anchor=f"posting-{line.key}")
        case common.Struck(line):
            return Caption(f"No longer counted: {line.reason} ({line.amount:+}).", "score")
        case facts.ChitDrawn(seat):
            return Caption(f"{seat} draws a Hyperwar chit in secret.", "admin")
        case facts.ChitSeen(seat, chit):
            return Caption(f"The chit that {seat} drew is {scenario.chit_names[chit]}.", "admin")
        case facts.ChitPlayed(seat, chit):
            return Caption(f"{seat} plays its {scenario.chit_names[chit]} chit.", "admin")
        case facts.ChitsReturned(seat, count):
            return Caption(f"{seat} puts back {count} unseen chits, to draw afresh.", "admin")
    return None
