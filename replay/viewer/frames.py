"""A whole game as one JSON document, so that stepping through it waits on no request."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from domain.events import Fact
from domain.match import Match
from domain.seating.disputes.facts import BusinessFact, Rewound, Verdict
from domain.seating.standing_orders import marked
from domain.seating.state import SeatingFact
from domain.view.scene import Row, Sheet
from domain.view.workings import Working
from replay.commentary.current import current
from replay.diagram.viewer_data import Looks, board_data
from replay.log.archive import Archive
from replay.log.codec import plain
from replay.log.entry import Entry, canonical
from replay.projection.causes import Causes
from replay.projection.dropped import dropped_ranges
from replay.projection.fold import History, WholeLog, match_at, walk_on
from replay.projection.untrusted import blaming
from replay.viewer.remarks import inline, remarks_view
from replay.views.captions import caption_of, ruling_seen, stored_ruling
from replay.views.state import business_view

LISTS = ("inputs", "modifiers")
MAPPINGS = ("readings", "sources")


def replay_document(archive: Archive, after: int = 0) -> dict[str, Any]:
    last = len(archive.entries)
    played = play_after(WholeLog(archive.entries), after, last)
    return {"id": archive.id, **played, "commentary": remarks_view(current(archive.commentary), last, inline)}


def play_after(history: History, after: int, last: int) -> dict[str, Any]:
    """The frames that follow position ``after``. The board and the rules are included only when that is 0."""
    match = match_at(history, min(after, last))
    shown = _scene(match) if 0 < after < last else {}
    frames = []
    parts, causes = _Parts(), Causes(history, match)
    looks = Looks(match.presenter.board(), parts.number)
    for entry, fact, _ in walk_on(history, match, last):
        idle = shown and isinstance(fact, SeatingFact) and not isinstance(fact, Verdict) and not entry.secret
        before, shown = shown, (shown if idle else _scene(match))
        with blaming(entry.position, f"the event '{entry.type}' cannot be shown"):
            changes = {
                "patch": merge_patch(before, shown),
                "looks": looks.changed(before.get("pieces", {}), shown["pieces"]),
            }
            frames.append(_filled(_frame(entry, fact, match, parts, causes) | changes))
    rewound = any("to" in frame for frame in frames)
    return {
        **_heading(match),
        **({} if after else _printed(match)),
        "after": after,
        "position": last,
        "frames": frames,
        "parts": parts.listed,
        # Only a rewind changes what is dropped, so other updates need not read the whole log.
        **({"dropped": plain(dropped_ranges(history.slim_entries(0, last)))} if rewound else {}),
    }


def merge_patch(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, Any]:
    """What turns ``before`` into ``after``, as a JSON merge patch (RFC 7396): null takes a key away."""
    patch = {name: None for name in before if name not in after}
    changed = {name: value for name, value in after.items() if value != before.get(name)}
    for name, value in changed.items():
        if isinstance(value, dict) and isinstance(before.get(name), dict):
            changed[name] = merge_patch(before[name], value)
    return patch | changed


class _Parts:
    """Numbers the values that frames repeat, such as rulings' inputs and counter art, so that each is sent once."""

    def __init__(self) -> None:
        self.listed: list[Any] = []
        self._numbers: dict[bytes, int] = {}

    def pack(self, ruling: Mapping[str, Any]) -> dict[str, Any]:
        parts = {name: ruling[name] for name in LISTS if name in ruling}
        parts |= {name: map(list, ruling[name].items()) for name in MAPPINGS if name in ruling}
        return {**ruling, **{name: [self.number(part) for part in some] for name, some in parts.items()}}

    def number(self, part: Any) -> int:
        number = self._numbers.setdefault(canonical(part), len(self.listed))
        if number == len(self.listed):
            self.listed.append(part)
        return number


def _heading(match: Match) -> dict[str, Any]:
    about, scenario = match.edition.game.about, match.edition.setup.scenario
    typed = match.edition.setup.position is not None
    return {
        "title": match.seating.title or about.title,
        "game": about.title,
        "scenario": "A typed position" if typed else about.scenarios.get(scenario, scenario),
        "credit": about.credit,
        "seats": list(match.seats),
        "table_side": about.has.table_side,
        "players": match.seating.players,
        "bots": match.seating.bots,
        "business": business_view(match),
    }


def _printed(match: Match) -> dict[str, Any]:
    about = match.edition.game.about
    return {
        "board": board_data(match.presenter.board()),
        "rules": {entry.rule: entry.summary for entry in about.rules},
        "readings": {
            one.id: {"rule": one.rule, "question": one.question, "choices": dict(one.choices)} for one in about.readings
        },
    }


def _scene(match: Match) -> dict[str, Any]:
    scene = match.scene()
    fields = plain(replace(scene, sheets=()))
    del fields["sheets"]
    summary = fields.pop("summary")
    occasional = {"terrain": summary.pop("terrain"), "sheets": _numbered(list(map(_sheet, scene.sheets)))}
    return {**summary, **fields, **_filled(occasional)}


def _sheet(sheet: Sheet) -> dict[str, Any]:
    rows = _numbered(list(map(_row, sheet.rows)))
    optional = _filled({"note": sheet.note, "role": sheet.role})
    return {"title": sheet.title, "columns": list(sheet.columns), "rows": rows, **optional}


def _row(row: Row) -> dict[str, Any]:
    share = {} if row.share is None else {"share": round(row.share, 3)}
    return {"cells": list(row.cells), **_filled({"anchor": row.anchor, "strong": row.strong}), **share}


def _numbered(items: Sequence[Any]) -> dict[str, Any]:
    """A list as a mapping by index. A merge patch sends a changed list whole, but only the changes to a mapping."""
    return {str(number): item for number, item in enumerate(items)}


def _frame(entry: Entry, fact: Fact[Any], match: Match, parts: _Parts, causes: Causes) -> dict[str, Any]:
    ruling, stored, caption = ruling_seen(entry), stored_ruling(entry), caption_of(entry, match, fact)
    return {
        **plain(marked(caption, entry.standing)),
        "author": entry.author,
        "forced": entry.forced,
        "type": isinstance(fact, SeatingFact) and entry.type,
        "order": entry.order,
        "cause": causes.take(entry, caption).origin,
        "ruling": stored and parts.pack(stored),
        "working": ruling and _working(match.presenter.working(ruling)),
        "to": isinstance(fact, Rewound) and fact.to,
        "dispute": isinstance(fact, BusinessFact) and entry.data.get("dispute"),
    }


def _working(working: Working) -> dict[str, Any]:
    fields = plain(working)
    return _filled(fields | {name: list(map(_filled, fields[name])) for name in ("opening", "closing")})


def _filled(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}
