"""The sheets and panels beside the map. Each works without the secret rolls, and then says what it lacks."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from domain.games.ocs_korea import arithmetic as sums
from domain.games.ocs_korea import modifier
from domain.games.ocs_korea.calendar import Day
from domain.games.ocs_korea.forecast import intervention_by
from domain.games.ocs_korea.material import Material
from domain.games.ocs_korea.rules.strength import mixed, worked_out
from domain.games.ocs_korea.state import NEAR_TOPIC, STRENGTH_TOPIC, State
from domain.games.ocs_korea.terms import COM
from domain.games.ocs_korea.view.words import roll_anchor
from domain.prose import capitalised
from domain.view.scene import Row, Scene, Sheet

TURNS_AHEAD, LATEST_STRENGTHS = 12, 6
SECRET = "secret"
UNSEEN = "The secret rolls can only have raised the modifier: this is reckoned as if they had not."


def decorated(state: State, material: Material, readings: Mapping[str, str], scene: Scene) -> Scene:
    undecided = not state.intervention and not state.result
    sheets = [_odds(state), _modifier(state, material), _forecast(state, material)] if undecided else []
    sheets += [_base_rules(state, material), _sources(state, material), _rolls(state)]
    sheets += [_strengths(state, readings)] + ([] if undecided else [_modifier(state, material)])
    panels = {"China": _china_status(state, material)}
    if state.infiltrated:
        panels["Infiltration"] = SECRET if state.distance is None else f"{state.distance} hexes"
    score = "Chinese HQs on the map"
    series = {score: {COM: len(state.hqs_out)}}
    if not material.secret:
        score = "Intervention modifier"
        series = {score: {COM: state.total(modifier.BOOK)}} | series
    return replace(scene, panels=panels, series=series, sheets=[sheet for sheet in sheets if sheet.rows], score=score)


def _china_status(state: State, material: Material) -> str:
    if state.intervention:
        return f"{state.intervention} on {state.intervened}"
    if since := _limited_since(state, material):
        return f"Limited since {since}"
    return "Not seen" if material.secret else "Not in the war"


def _limited_since(state: State, material: Material) -> str:
    if material.secret:
        return min((garrison.turn for garrison in state.protected.values()), key=Day.of_turn, default="")
    return next(iter(state.answered), "")


def _percent(chance: Fraction) -> str:
    """Nothing short of certainty is shown as certain."""
    return "100%" if chance == 1 else f"{min(float(chance), 0.999):.1%}"


def _odds(state: State) -> Sheet:
    thrown = state.results.get(state.turn)
    added = thrown.modifier if thrown else sum(line.amount for line in modifier.items(state, before=state.turn))
    rows = [
        Row(
            [sums.ROWS[result], result, f"{ways}/36", _percent(Fraction(ways, 36))],
            share=ways / 36,
            strong=bool(thrown and thrown.result == result),
        )
        for result, ways in sums.chances(added).items()
    ]
    note = f"Two dice at {added:+}." + (f" They showed {thrown.dice}." if thrown else "")
    return Sheet("This turn's odds", ["Total", "Result", "Throws", "Chance"], rows, UNSEEN if state.blind else note)


def _modifier(state: State, material: Material) -> Sheet:
    lines, rows = modifier.items(state, before=state.intervened or None), []
    for line in lines:
        own = "" if line.key == "november" else roll_anchor(line.when)
        anchor = f"fact-{line.facts[0]}" if line.facts else own if material.secret else f"posting-{line.key}"
        rows.append(Row([capitalised(line.reason), f"{line.amount:+}"], anchor))
    added = f"{sum(line.amount for line in lines):+}"
    if state.blind:
        rows.append(Row(["Limited results, less those cancelled", SECRET]))
        added += " or more"
    return Sheet("Modifier", ["For", "Amount"], [*rows, Row(["Total", added], strong=True)])


def _forecast(state: State, material: Material) -> Sheet:
    today, earned = Day.of_turn(state.turn), modifier.earned(state)
    turns = material.calendar.onwards(
        material.calendar.after(today) if state.turn in state.rolled else today, TURNS_AHEAD
    )
    counts = state.declared(NEAR_TOPIC)
    near = min(counts[-1].answer.number("count"), len(state.hqs_out)) if counts else 0
    note = "The Communist intervenes on the first 11 or more, or else waits for Massive Surprise; he takes any other "
    note += "result from 10 up as Limited. "
    note += f"The UN cancels each on a die of {near} or less, its latest count." if near else "The UN cancels none."
    thrown = state.results.get(state.turn)
    if thrown and thrown.result != sums.NO_EFFECT and state.turn not in state.answered:
        earned += 1
        note += " This turn's result is counted as a Limited that stands."
    note += f" {UNSEEN}" if state.blind else ""
    rows = _forecast_rows(tuple(turns), earned, near)
    return Sheet("Chance of full intervention", ["By", "On the first 11+", "Waiting for 12+"], rows, note)


@lru_cache(maxsize=256)
def _forecast_rows(turns: tuple[Day, ...], earned: int, near: int) -> tuple[Row, ...]:
    eager, patient = (intervention_by(turns, earned, near, taken) for taken in (sums.FULL, [sums.OR_MASSIVE]))
    return tuple(
        Row([turn.short, _percent(first), _percent(massive)], share=float(first))
        for turn, first, massive in zip(turns, eager, patient, strict=True)
    )


def _base_rules(state: State, material: Material) -> Sheet:
    full = state.intervened
    rules = [
        ("2.7c", "Limited or full", _limited_since(state, material) or full),
        ("2.5", "Full intervention", full),
        ("2.6", "Full intervention", full),
        ("UN shipping change", "Full intervention", full),
    ]
    rows = [Row([name, by, f"since {since}" if since else "no"], strong=bool(since)) for name, by, since in rules]
    return Sheet("Base rules", ["Rule", "Started by", "In force"], rows, "The players apply them on their own copy.")


def _sources(state: State, material: Material) -> Sheet:
    rows = []
    for name in material.sources:
        garrison, notes = state.protected.get(name), []
        if garrison:
            notes.append(f"{garrison.hq} came on {garrison.turn}" + ("" if garrison.hq in state.pieces else ", lost"))
        if name == material.hoeryong and state.un_holds_hoeryong():
            notes.append("held by the UN")
        rows.append(Row([name, "; ".join(notes) or "unprotected"], roll_anchor(garrison.turn) if garrison else ""))
    return Sheet("Supply sources", ["Source", "State"], rows)


def _rolls(state: State) -> Sheet:
    rows = []
    for turn in reversed(state.rolled):
        cells = [SECRET] * 3
        if thrown := state.results.get(turn):
            taken = sums.LIMITED if modifier.was_limited(state, turn) else thrown.result
            taken = state.intervention if turn == state.intervened else taken
            cells = [f"{thrown.dice} {thrown.modifier:+}", str(thrown.dice + thrown.modifier), taken]
        rows.append(Row([turn, *cells], roll_anchor(turn)))
    return Sheet("Intervention rolls", ["Turn", "Dice", "Total", "Result"], rows)


def _strengths(state: State, readings: Mapping[str, str]) -> Sheet:
    rows = []
    for one in reversed(state.declared(STRENGTH_TOPIC)[-LATEST_STRENGTHS:]):
        (whole, final), said = worked_out(one.answer, readings), one.answer.word
        cells = [said("printed"), f"{said('left')} of {said('steps')}", str(whole), mixed(final)]
        rows.append(Row(cells, f"fact-{one.number}"))
    return Sheet("Proportional strength", ["Printed", "Steps", "Rounded", "In combat"], rows)
