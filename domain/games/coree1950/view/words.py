"""Each fact in words, with the pieces and zones that it touched."""

from collections.abc import Iterable

from domain.events import Fact
from domain.games.coree1950.data import Data
from domain.games.coree1950.facts import combat, forces, movement, turn
from domain.games.coree1950.rules.combat.odds import RESULTS
from domain.games.coree1950.scenarios import TITLES
from domain.games.coree1950.state import State
from domain.games.coree1950.terms import AFLOAT, CADRE, NORTH_ZONE, POOL
from domain.games.coree1950.view.history import dated, for_history
from domain.games.coree1950.view.working import as_stated
from domain.prose import capitalised, counted, listed
from domain.rulings import Ruling
from domain.view.captions import Arrow, Caption

NO_RULING = Ruling("", "")


def caption(data: Data, fact: Fact[State], ruling: Ruling | None) -> Caption:
    for chapter in (
        _of_movement,
        _of_combat,
        _of_condition,
        _of_sequence,
        _of_the_round,
        _of_reinforcement,
        _of_the_sea,
    ):
        if words := chapter(data, fact, ruling or NO_RULING):
            return for_history(words, data, fact, ruling or NO_RULING)
    raise TypeError(f"no words for {fact.name}")


def _listed(names: Iterable[str]) -> str:
    return listed(names) or "nobody"


def _agreeing(names: Iterable[str], singular: str, plural: str) -> str:
    names = list(names)
    return f"{_listed(names)} {plural if len(names) > 1 else singular}"


def _shifts(ruling: Ruling) -> str:
    shifts = ", ".join(f"{modifier.reason} {modifier.by:+d}" for modifier in ruling.modifiers)
    return f" ({shifts})" if shifts else ""


def _roll(ruling: Ruling) -> str:
    values = ruling.values
    return f"a roll of {values['die']}{_shifts(ruling)} against quality {values['quality']}" if values else "its roll"


def _of_sequence(data: Data, fact: Fact[State], ruling: Ruling) -> Caption | None:
    match fact:
        case turn.SetUp():
            scenario = ruling.values.get("scenario")
            start = f"for scenario {scenario}, {TITLES[scenario]}" if scenario else "as typed"
            return Caption(f"The pieces are set up {start}, in turn {fact.turn}.", "turn")
        case turn.Corrected():
            changes = [f"{piece} is in {data.place(place)}" for piece, place in sorted(fact.at.items())]
            changes += [f"{seat} controls {data.place(zone)}" for zone, seat in sorted(fact.control.items())]
            changes += [
                f"{track} is {value}"
                for track, value in sorted({**fact.tracks, "air": fact.air}.items())
                if value is not None
            ]
            areas = [*fact.at.values(), *fact.control]
            return Caption(f"By correction, {_listed(changes)}.", "verdict", sorted(fact.at), areas)
        case turn.TurnBegan():
            return Caption(f"Turn {fact.turn} begins: {dated(fact.turn)}.", "turn")
        case turn.PhaseBegan():
            whose = f"{fact.seat}'s {fact.phase} phase" if fact.seat else f"The {fact.phase} round"
            return Caption(f"{whose} begins.", "phase", quiet=True)
        case turn.PhaseEnded():
            return Caption(f"{fact.seat} ends its {fact.phase} phase.", "phase", quiet=True)
        case turn.Scored():
            areas = [area for modifier in ruling.modifiers for area in modifier.areas]
            return Caption(f"{fact.seat} scores {fact.points} VP{_shifts(ruling)}.", "score", areas=areas)
        case turn.TurnEnded():
            return Caption(f"Turn {fact.turn} ends.", "phase", quiet=True)
        case turn.GameEnded():
            article = "an" if fact.kind == "operational" else "a"
            text = f"{fact.winner} wins {article} {fact.kind} victory." if fact.winner else "The game ends in a tie."
            return Caption(text, "score")
    return None


def _of_the_round(data: Data, fact: Fact[State], ruling: Ruling) -> Caption | None:
    match fact:
        case turn.ChinaDeliberated():
            verdict = "China is ready to intervene" if fact.ready else "China holds back"
            return Caption(f"{verdict}, on a roll of {ruling.values.get('die')}{_shifts(ruling)}.", "admin")
        case turn.InitiativeShifted():
            return Caption(f"{fact.reason}, which is worth {fact.by:+d} to the initiative.", "admin")
        case turn.InitiativeSet():
            return Caption(f"The initiative stands at {fact.initiative}.", "admin")
        case turn.EventCame():
            return Caption(f"Event {fact.event}: {data.events[fact.event].name}.", "admin")
        case turn.SeasonSet():
            return Caption("Winter has come." if fact.winter else "Winter holds off until next turn.", "admin")
        case turn.AirContested():
            return Caption("MiGs contest the sky.", "admin", quiet=True)
        case turn.AirSet():
            text = f"Air superiority is {fact.level}, on a roll of {ruling.values.get('dice')}{_shifts(ruling)}."
            return Caption(text, "admin")
        case turn.SupportGranted():
            return Caption(f"{fact.seat} has {fact.op} OP{_shifts(ruling)}.", "admin", quiet=not fact.op)
    return None


def _of_reinforcement(data: Data, fact: Fact[State], ruling: Ruling) -> Caption | None:
    kind = "reinforcement"
    match fact:
        case forces.GroupsFilled():
            return Caption(f"{len(fact.groups)} more counters join the reinforcement groups.", kind)
        case forces.PointsGranted():
            points = counted(fact.points, "reinforcement point")
            return Caption(f"{fact.nation} gets {points}{_shifts(ruling)}.", kind, quiet=not fact.points)
        case forces.PointSpent():
            purpose = f" to draw from the {fact.group} group" if fact.group else ""
            return Caption(f"{fact.nation} spends a point{purpose}.", kind, quiet=True)
        case forces.CalledUp() | forces.WaveDrew():
            return Caption(f"{fact.unit} is called up.", kind, [fact.unit], quiet=True)
        case forces.Arrived(zone=zone) if zone == POOL:
            return Caption(f"{fact.unit} stands by for a drop.", kind, [fact.unit])
        case forces.Arrived():
            marks = ["reduced"] * fact.reduced + ["fatigued"] * fact.fatigued
            text = f"{fact.unit} arrives in {data.place(fact.zone)}{f', {_listed(marks)}' if marks else ''}."
            return Caption(text, kind, [fact.unit], [fact.zone])
        case forces.Renamed():
            return Caption(f"{fact.unit} is formed again as {fact.new_name}.", kind, [fact.unit, fact.new_name])
        case forces.Refitted():
            return Caption(f"{fact.unit} is brought to full strength.", kind, [fact.unit])
        case forces.ChromiteChosen():
            return Caption("SU gives up this turn's reinforcements for Operation Chromite.", kind)
        case forces.ChinaEntered():
            return Caption("China enters the war.", kind, areas=[NORTH_ZONE])
        case forces.WaveBegan():
            return Caption(f"Wave {fact.wave} of the intervention gathers.", kind, areas=[NORTH_ZONE])
        case forces.Reorganised():
            text = f"{fact.disbanded} is broken up to bring {fact.unit} to full strength."
            return Caption(text, kind, [fact.unit, fact.disbanded])
        case forces.ReorganisationDeclined():
            return Caption(f"{fact.seat} reorganises no further.", kind, quiet=True)
    return None


def _of_condition(data: Data, fact: Fact[State], ruling: Ruling) -> Caption | None:
    match fact:
        case forces.Tired():
            parts = [_agreeing(fact.fatigued, "is fatigued", "are fatigued")] if fact.fatigued else []
            parts += [f"{_listed(dict.fromkeys(fact.to_test))} must test quality"] if fact.to_test else []
            cause = " after infiltrating" if ruling.kind == "infiltration" else ""
            text = f"{'; '.join(parts) or 'Nobody is fatigued'}{cause}."
            return Caption(text, "fatigue", [*fact.fatigued, *fact.to_test], quiet=not parts)
        case forces.Tested():
            text = f"{fact.unit} {'passes' if fact.passed else 'fails'} its quality test: {_roll(ruling)}."
            return Caption(text, "fatigue", [fact.unit])
        case forces.Rested():
            why = f": {_roll(ruling)}" if ruling.values else "" if fact.recovered else ", being isolated"
            return Caption(
                f"{fact.unit} {'recovers' if fact.recovered else 'stays fatigued'}{why}.", "fatigue", [fact.unit]
            )
        case movement.Sheltered():
            return Caption(f"{fact.unit} recovers in the North Zone.", "fatigue", [fact.unit], [NORTH_ZONE])
        case forces.Reduced():
            text = f"{fact.unit} is reduced{' to a cadre' * (fact.losses == CADRE)} in {data.place(fact.zone)}."
            return Caption(text, "loss", [fact.unit], [fact.zone])
        case forces.Eliminated():
            text = f"{fact.unit} is eliminated in {data.place(fact.zone)}: {fact.cause}."
            return Caption(text, "loss", [fact.unit], [fact.zone])
    return None


def _of_movement(data: Data, fact: Fact[State], ruling: Ruling) -> Caption | None:
    match fact:
        case movement.Relocation():
            kind = "move" if isinstance(fact, movement.Moved) else "retreat"
            verb = {"moved": "moves", "retreated": "retreats", "displaced": "is driven"}[fact.name]
            path = [fact.origin, *fact.path]
            text = f"{fact.unit} {verb} from {data.place(path[0])} to {data.place(path[-1])}."
            return Caption(text, kind, [fact.unit], path, [Arrow(kind, path)])
        case movement.Flushed():
            return Caption(f"{fact.by} passes too close to {fact.unit}.", "retreat", [fact.unit, fact.by], quiet=True)
        case movement.Captured():
            text = f"{fact.seat} takes {_listed(map(data.place, fact.zones))}."
            return Caption(text, "control", [fact.unit], fact.zones)
        case movement.NorthEntered():
            text = f"{fact.unit} enters the North at {data.place(fact.zone)}, so China may now intervene."
            return Caption(text, "control", [fact.unit], [fact.zone])
        case movement.Dropped():
            return Caption(f"{fact.unit} drops on {data.place(fact.zone)}.", "move", [fact.unit], [fact.zone])
    return None


def _of_the_sea(data: Data, fact: Fact[State], ruling: Ruling) -> Caption | None:
    match fact:
        case movement.Embarked():
            pieces = sorted(fact.origins)
            ports = [zone for zone in dict.fromkeys(map(fact.origins.__getitem__, pieces)) if zone != POOL]
            arrows = [Arrow("move", [port, AFLOAT]) for port in ports]
            return Caption(f"{_agreeing(pieces, 'embarks', 'embark')}.", "move", pieces, [*ports, AFLOAT], arrows)
        case movement.StoodOffshore():
            text = f"{_agreeing(fact.units, 'stands', 'stand')} off {data.place(fact.zone)}."
            return Caption(text, "move", fact.units, [fact.zone], [Arrow("move", [AFLOAT, fact.zone])])
        case movement.Landed():
            text = f"{_agreeing(fact.units, 'lands', 'land')} in {data.place(fact.zone)}."
            return Caption(text, "move", fact.units, [fact.zone], [Arrow("advance", [AFLOAT, fact.zone])])
        case movement.LandingFailed():
            text = f"The landing in {data.place(fact.zone)} is thrown back."
            return Caption(text, "retreat", fact.units, [fact.zone], [Arrow("retreat", [fact.zone, AFLOAT])])
    return None


def _of_combat(data: Data, fact: Fact[State], ruling: Ruling) -> Caption | None:
    match fact:
        case combat.Attacked():
            path = [fact.origin, fact.target]
            text = f"{_agreeing(fact.attackers, 'attacks', 'attack')} {data.place(fact.target)}"
            text += " from the sea" if fact.origin == AFLOAT else f" from {data.place(fact.origin)}"
            text += {"additional": ", spending an OP on a second attack", "free": ", after the overrun"}.get(
                fact.kind, ""
            )
            text += ", with an OP" * fact.op + ", with the commandos" * fact.commandos
            return Caption(f"{text}.", "attack", [*fact.attackers, *fact.defenders], path, [Arrow("attack", path)])
        case combat.DefenceLed():
            return Caption(f"{fact.unit} leads the defence.", "attack", [fact.unit], quiet=True)
        case combat.SmithDecided():
            text = f"Task Force Smith {'joins the defence' if fact.committed else 'is kept back'}."
            return Caption(text, "attack", quiet=not fact.committed)
        case combat.Fought():
            path = [fact.origin, fact.target]
            pieces = [piece for given in ruling.inputs if given.name in ("attack", "defence") for piece in given.pieces]
            judged = ruling.values.get("judged", fact.result)
            text = f"At {data.place(fact.target)}, {_reckoning(fact, ruling)}: {judged}, {RESULTS[judged]}"
            if "judged" in ruling.values:
                text += f", by the referee. Play goes on from the stated {as_stated(ruling)}"
            return Caption(f"{text}.", "combat", pieces, path, [Arrow("attack", path)])
        case combat.Held():
            return Caption(f"{fact.seat} holds {data.place(fact.zone)}.", "retreat", areas=[fact.zone])
        case combat.Advanced():
            path = [fact.origin, fact.zone]
            text = f"{_agreeing(fact.units, 'advances', 'advance')} into {data.place(fact.zone)}."
            arrows = [Arrow("advance", path)] if fact.units else []
            return Caption(capitalised(text), "move", fact.units, path, arrows, quiet=not fact.units)
    return None


def _reckoning(fact: combat.Fought, ruling: Ruling) -> str:
    value = ruling.values.get
    strengths = f"{value('attack')} against {value('defence')}"
    if fact.overrun:
        return f"{strengths} is an overrun"
    return f"{strengths} on column {value('column')} with a roll of {value('die')}"
