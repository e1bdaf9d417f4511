"""A game, or a range of its positions, as the JSON document that the viewer steps through."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Any

from domain.events import Fact
from domain.match import Match
from domain.owners_map import traits_of
from domain.seating.disputes.facts import BusinessFact, Rewound, Verdict
from domain.seating.standing_orders import marked
from domain.seating.state import SeatingFact
from domain.view.scene import Row, Sheet
from domain.view.surfaces import Tabletop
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
AROUND = 20
"""How many frames an opening document has on each side of its position."""
SHORT_GAME = 200
"""The most frames of a game whose opening document holds it all."""


def replay_document(archive: Archive, after: int = 0) -> dict[str, Any]:
    last = len(archive.entries)
    played = play_between(WholeLog(archive.entries), after, last, last)
    return {"id": archive.id, **played, "commentary": remarks_view(current(archive.commentary), last, inline)}


def range_around(position: int, last: int) -> tuple[int, int]:
    """The ``after`` and ``upto`` of the few frames that a page needs for its first picture of ``position``."""
    if last <= SHORT_GAME:
        return 0, last
    position = min(position, last)
    return max(position - AROUND, 0), min(position + AROUND, last)


def play_between(history: History, after: int, upto: int, last: int, opening: bool = False) -> dict[str, Any]:
    """The frames from ``after + 1`` to ``upto``, in a log that ends at ``last``.

    An ``opening`` document needs no earlier one: it has the board and the rules, and its first frame has the whole
    scene. One that starts the game always is.
    """
    opening = opening or not after
    match = match_at(history, min(after, last))
    parts = _Parts()
    differences = _Differences(match, parts, from_nothing=opening or after >= upto)
    causes = Causes(history, match) if match.edition.game.about.has.rules else None
    frames = []
    for entry, fact, _ in walk_on(history, match, upto):
        with blaming(entry.position, f"the event '{entry.type}' cannot be shown"):
            frames.append(_filled(_frame(entry, fact, match, parts, causes) | differences.of(entry, fact)))
    rewound = any("to" in frame for frame in frames)
    return {
        **_heading(match),
        **(_printed(match) if opening else {}),
        "after": after,
        "position": upto,
        "last": last,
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


class _Differences:
    """Follows a match, and says how each event changes what is shown.

    A tabletop may hold thousands of pieces, so its change is taken from the event's own fact. Two tabletops are
    compared only at the start and after a rewind, where the match has been given another.
    """

    def __init__(self, match: Match, parts: _Parts, from_nothing: bool) -> None:
        self._match, self._parts = match, parts
        self._looks = Looks(match.presenter.board(), parts.number)
        self._shown, self._tabletop = ({}, None) if from_nothing else _scene(match)

    def of(self, entry: Entry, fact: Fact[Any]) -> dict[str, Any]:
        if self._shown and isinstance(fact, SeatingFact) and not isinstance(fact, Verdict) and not entry.secret:
            return {}
        before, tabletop = self._shown, self._tabletop
        self._shown, self._tabletop = _scene(self._match)
        return {
            "patch": merge_patch(before, self._shown),
            "looks": self._looks.changed(before.get("pieces", {}), self._shown["pieces"]),
            "change": self._change(fact, tabletop),
        }

    def _change(self, fact: Fact[Any], before: Tabletop | None) -> dict[str, Any] | None:
        if self._tabletop is None:
            return None
        if self._tabletop is before:
            change = self._match.change(fact)
        else:
            change = (before or Tabletop()).change_to(self._tabletop)
        if change is None:
            return None
        return _filled(
            {
                "surfaces": [plain(one) if self._match.seats else _without(one, "places") for one in change.surfaces],
                "faces": {piece: self._parts.number(plain(face)) for piece, face in change.faces.items()},
                "spots": plain(change.spots),
                "removed": list(change.removed),
            }
        )


def _without(value: Any, *names: str) -> Any:
    """A dataclass as plain values, without the fields of these names."""
    return plain({field.name: getattr(value, field.name) for field in fields(value) if field.name not in names})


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
        "has": plain(traits_of(match.edition)),
        "players": match.seating.players,
        "bots": match.seating.bots,
        "business": business_view(match),
    }


def _printed(match: Match) -> dict[str, Any]:
    about = match.edition.game.about
    return {
        "board": board_data(match.presenter.board()),
        "rules": {entry.rule: entry.summary for entry in about.rules},
        "citations": about.glossary.citations,
        "codes": dict(about.glossary.codes),
        "readings": {
            one.id: {"rule": one.rule, "question": one.question, "choices": dict(one.choices)} for one in about.readings
        },
    }


def _scene(match: Match) -> tuple[dict[str, Any], Tabletop | None]:
    """The scene as plain values, and apart from them its tabletop."""
    scene = match.scene()
    summary = _without(scene.summary, "tabletop")
    occasional = {"terrain": summary.pop("terrain"), "sheets": _numbered(list(map(_sheet, scene.sheets)))}
    if result := scene.summary.result:
        occasional["outcome"] = match.edition.game.about.glossary.outcome(result)
    return {**summary, **_without(scene, "summary", "sheets"), **_filled(occasional)}, scene.summary.tabletop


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


def _frame(entry: Entry, fact: Fact[Any], match: Match, parts: _Parts, causes: Causes | None) -> dict[str, Any]:
    ruling, stored, caption = ruling_seen(entry), stored_ruling(entry), caption_of(entry, match, fact)
    return {
        **plain(marked(caption, entry.standing)),
        "author": entry.author,
        "forced": entry.forced,
        "type": isinstance(fact, SeatingFact) and entry.type,
        "order": entry.order,
        "cause": causes and causes.take(entry, caption).origin,
        "ruling": stored and parts.pack(stored),
        "working": ruling and _working(match.presenter.working(ruling)),
        "to": isinstance(fact, Rewound) and fact.to,
        "dispute": isinstance(fact, BusinessFact) and entry.data.get("dispute"),
    }


def _working(working: Working) -> dict[str, Any]:
    laid_out = plain(working)
    return _filled(laid_out | {name: list(map(_filled, laid_out[name])) for name in ("opening", "closing")})


def _filled(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value}
