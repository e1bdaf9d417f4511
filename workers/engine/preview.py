"""The set-up that a game would have with some options, for laying out on a table. It shows no secret."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from domain.game import About
from domain.match import Match
from domain.seating.state import Created
from domain.view.board import Board
from domain.view.scene import Scene
from domain.waiting import Decision
from replay.log.codec import plain
from replay.projection.fold import WholeLog, match_at
from replay.views.names import counter_of
from workers.engine.log_writer import LogWriter

MOST_STEPS = 500


def preview(created: Created) -> dict[str, Any]:
    match = _as_a_spectator_sees_it(created)
    about, board, scene = match.edition.game.about, match.presenter.board(), match.scene()
    names = {side.seat: side.name for side in board.sides}
    return {
        "game": about.id,
        "title": about.title,
        "credit": about.credit,
        "scenario": {"id": created.scenario, "title": about.scenarios[created.scenario]},
        "seats": match.seats,
        "options": [
            {"id": one.id, **_rule(about, one.rule), "title": one.title, "summary": one.summary, "chosen": value}
            for one in about.options
            if (value := created.options.get(one.id)) is not None
        ],
        "readings": [
            {
                "id": one.id,
                **_rule(about, one.rule),
                "question": one.question,
                "chosen": choice,
                "meaning": one.choices[choice],
            }
            for one in about.readings
            if (choice := created.readings.get(one.id, one.default)) != one.default
        ],
        "sides": [
            {"seat": seat, "name": names.get(seat, seat or "Neither side"), "areas": list(_areas(board, scene, stacks))}
            for seat, stacks in _stacks(board, scene).items()
            if stacks
        ],
        "panels": dict(scene.panels),
        "sheets": plain([sheet for sheet in scene.sheets if sheet.rows]),
    }


def _rule(about: About, rule: str) -> dict[str, str]:
    return {"rule": rule, "cited": about.glossary.cite(rule)}


def _as_a_spectator_sees_it(created: Created) -> Match:
    """The game after its set-up, in which each choice takes its default. It ends at the first throw or decision."""
    log_writer = LogWriter.create(replace(created, dice="declared"))
    for _ in range(MOST_STEPS):
        waiting = log_writer.match.waiting()
        if not isinstance(waiting, Decision) or not waiting.default:
            break
        log_writer.order(waiting.seat, waiting.default)
    seen = [entry.seen_by(()) for entry in log_writer.entries]
    return match_at(WholeLog(seen), len(seen))


def _stacks(board: Board, scene: Scene) -> dict[str, dict[str, list[str]]]:
    """The pieces by seat and then by place."""
    stacks: dict[str, dict[str, list[str]]] = {side.seat: defaultdict(list) for side in board.sides}
    for name, piece in scene.summary.pieces.items():
        stacks.setdefault(counter_of(board, name, piece).seat, defaultdict(list))[piece.at].append(name)
    return stacks


def _areas(board: Board, scene: Scene, stacks: Mapping[str, list[str]]) -> Iterator[dict[str, Any]]:
    """In the board's order, and then the pools and whatever else is not on it."""
    names = {area.id: area.label for area in board.areas if area.id in stacks}
    for place in dict.fromkeys([*names, *stacks]):
        pieces = {name: scene.summary.pieces[name] for name in stacks[place]}
        yield {
            "id": place,
            "name": names.get(place, place.replace("-", " ").capitalize()),
            "pieces": [{"id": name, "face": piece.face, "marks": piece.marks} for name, piece in pieces.items()],
        }
