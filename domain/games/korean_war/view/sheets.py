"""The sheets beside the map: who leads, both ledgers line by line, the rolls for China, and supply."""

from collections.abc import Iterator
from dataclasses import replace

from domain.games.korean_war.rules import china, supply
from domain.games.korean_war.rules.war import Milestone, War
from domain.games.korean_war.state import Check
from domain.games.korean_war.terms import EARLY_TURNS, NK, PERMANENT, POINTS, TALLY, UN
from domain.tableside import Declaration, Posting
from domain.view.scene import Row, Scene, Sheet

SEATS = (NK, UN)


def decorate(war: War, scene: Scene) -> Scene:
    state = war.state
    if not state.action_phase:
        return scene
    traces = {(one.answer.seat, one.answer.word("unit").casefold()): one for one in state.declared("trace")}
    isolated = {unit for unit, one in traces.items() if supply.is_isolated(one.answer)}
    pieces = {
        name: replace(piece, marks=(*piece.marks, "isolated"))
        if (state.pieces[name].side, name.casefold()) in isolated
        else piece
        for name, piece in scene.summary.pieces.items()
    }
    sheets = [
        _who_leads(war),
        _tally(war),
        _points(war),
        _milestones(war),
        _checks(war),
        _supply(war, [*traces.values()]),
    ]
    return replace(
        scene,
        summary=replace(scene.summary, pieces=pieces),
        panels={"Date": war.terms.date(war.turn), "Last turn": f"{war.last_turn} ({war.terms.date(war.last_turn)})"},
        series={
            POINTS: {seat: state.total(POINTS, seat) for seat in SEATS},
            "Worth of enemy VP cities held": _worth(war),
        },
        sheets=[sheet for sheet in sheets if sheet.rows],
        score=POINTS,
    )


def _worth(war: War) -> dict[str, int]:
    counts = (one for one in war.state.declared("cities") if int(one.about["turn"]) <= war.last_turn)
    return dict.fromkeys(SEATS, 0) | {one.answer.seat: one.answer.number("worth") for one in counts}


def _who_leads(war: War) -> Sheet:
    worth, points = _worth(war), {seat: war.state.total(POINTS, seat) for seat in SEATS}
    by_cities = worth[NK] != worth[UN]
    rows = [
        Row(["Worth of enemy VP cities", *(str(worth[seat]) for seat in SEATS)], strong=by_cities),
        Row([POINTS, *(str(points[seat]) for seat in SEATS)], strong=not by_cities),
    ]
    return Sheet("Standing", ["", *SEATS], rows, "At the end the cities decide (V2), and then the points (V3).")


def _lines(war: War, book: str) -> list[Posting]:
    """In the order of play, though a correction may have entered one late."""

    def moment(posting: Posting) -> tuple[int, bool, int]:
        about = war.state.declarations[posting.facts[-1] - 1].about
        at_the_end = "turn" in about
        return (
            int(about["turn"]) * war.terms.phases if at_the_end else int(about["phase"]),
            at_the_end,
            posting.facts[-1],
        )

    return sorted(war.state.postings(book), key=moment)


def _points(war: War) -> Sheet:
    rows = [
        Row(
            [
                one.when,
                f"{one.reason} ({one.rule})",
                *(f"{one.amount:+}" if seat == one.seat else "" for seat in SEATS),
            ],
            f"fact-{one.facts[-1]}",
        )
        for one in _lines(war, POINTS)
    ]
    totals = Row(["Total", "", *(str(war.state.total(POINTS, seat)) for seat in SEATS)], strong=True)
    return Sheet(POINTS, ["When", "For", *SEATS], [*rows, totals] if rows else [])


def _tally(war: War) -> Sheet:
    tally = war.state.total(TALLY)
    rows = [
        *(
            Row([one.when, f"{one.reason} ({one.rule})", f"{one.amount:+}"], f"fact-{one.facts[-1]}")
            for one in _lines(war, TALLY)
        ),
        Row(["Always", "the permanent modifier (C1)", f"{PERMANENT:+}"]),
        Row(["Total", "on every roll for intervention", f"{tally + PERMANENT:+}"], strong=True),
    ]
    if war.invasion and war.is_early(war.invasion.phase):
        note = "The tally closed with the UN's invasion."
    else:
        early = war.is_early(war.state.action_phase)
        note = (
            f"It runs to the end of turn {EARLY_TURNS}, or until the UN invades." if early else "The tally is closed."
        )
    return Sheet(TALLY, ["When", "For", "Modifier"], rows, note)


def _milestones(war: War) -> Sheet:
    firsts = {one.level: one for one in reversed(war.interventions)}
    named: list[tuple[Milestone | None, str]] = [
        (war.invasion, "First amphibious invasion"),
        (war.crossing, "The UN crosses the parallel"),
        *((one, f"Chinese {level} intervention") for level, one in firsts.items()),
    ]
    passed = sorted((one, name) for one, name in named if one)
    return Sheet(
        "Milestones",
        ["When", "What"],
        [Row([war.terms.when(one.phase), name], f"fact-{one.fact}") for one, name in passed],
    )


def _checks(war: War) -> Sheet:
    declared = {one.about["check"]: one.answer.word("level") for one in war.state.declared("result")}
    rows = [
        Row(
            [
                war.terms.when(check.phase),
                _sum(war, check),
                check.result or declared.get(check.fact, ""),
            ],
            f"fact-{check.fact}",
        )
        for check in war.state.checks
    ]
    return Sheet("Rolls for intervention", ["When", "Roll", "Result"], rows)


def _sum(war: War, check: Check) -> str:
    made = f"{check.die} + {check.modifier} = {check.die + check.modifier}".replace("+ -", "- ")
    now = china.roll_as_now_reckoned(war, check)
    return made if now is None else f"{made} (would now be {now})"


def _supply(war: War, traces: list[Declaration]) -> Sheet:
    def rows() -> Iterator[tuple[Declaration, str, str]]:
        for one in traces:
            status = "isolated" if supply.is_isolated(one.answer) else "not isolated"
            yield one, one.answer.word("unit"), f"{supply.distance_in_words(one.answer)}: {status}"
        for one in war.state.declared("depot"):
            fault = supply.objection(one.answer, war.reading)
            yield one, f"Depot at {one.answer.word('place')}", f"against {fault[0]}" if fault else "allowed"

    listed = [Row([one.turn, one.answer.seat, what, status], f"fact-{one.number}") for one, what, status in rows()]
    return Sheet("Supply", ["When", "Side", "What", "Ruling"], listed, "A unit is shown as it was last traced.")
