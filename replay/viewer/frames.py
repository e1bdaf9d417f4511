"""A whole game as one JSON document, so that stepping through it waits on no request."""

from collections.abc import Mapping
from typing import Any

from domain.events import Fact
from domain.match import Match
from domain.table import TableFact
from replay.log.archive import Archive
from replay.log.codec import plain, ruling_of
from replay.log.entry import Entry, canonical
from replay.projection import walk

LISTS = ("inputs", "modifiers")
MAPPINGS = ("readings", "sources")


def replay_document(archive: Archive, after: int = 0) -> dict[str, Any]:
    """The frames that follow position ``after``. Only the document that starts from 0 holds the board."""
    frames = []
    parts = _Parts()
    shown: dict[str, Any] = {}
    for entry, fact, match in walk(archive.entries):
        if entry.position < after:
            continue
        before, shown = shown, _scene(match)
        if entry.position > after:
            frames.append(_frame(entry, fact, match, merge_patch(before, shown), parts))
    return {
        "id": archive.id,
        **_heading(match),
        **({} if after else {"board": plain(match.rules.board())}),
        "after": after,
        "position": match.position,
        "frames": frames,
        "parts": parts.listed,
        "commentary": plain(archive.commentary),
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
    """Rulings repeat one another, so each of their inputs, modifiers, readings and sources is sent once, by number."""

    def __init__(self) -> None:
        self.listed: list[Any] = []
        self._numbers: dict[bytes, int] = {}

    def pack(self, ruling: Mapping[str, Any]) -> dict[str, Any]:
        parts = {name: ruling[name] for name in LISTS if name in ruling}
        parts |= {name: map(list, ruling[name].items()) for name in MAPPINGS if name in ruling}
        return {**ruling, **{name: [self._number(part) for part in some] for name, some in parts.items()}}

    def _number(self, part: Any) -> int:
        number = self._numbers.setdefault(canonical(part), len(self.listed))
        if number == len(self.listed):
            self.listed.append(part)
        return number


def _heading(match: Match) -> dict[str, Any]:
    about, scenario = match.edition.game.about, match.edition.setup.scenario
    typed = match.edition.setup.position is not None
    return {
        "title": match.table.title or about.title,
        "game": about.title,
        "scenario": "A typed position" if typed else about.scenarios.get(scenario, scenario),
        "credit": about.credit,
        "players": match.table.players,
        "bots": match.table.bots,
    }


def _scene(match: Match) -> dict[str, Any]:
    scene = plain(match.rules.scene(match.state))
    return {**scene.pop("summary"), **scene}


def _frame(entry: Entry, fact: Fact[Any], match: Match, patch: dict[str, Any], parts: _Parts) -> dict[str, Any]:
    caption = plain(match.caption(fact, ruling_of(entry)))
    frame = {**caption, "order": entry.order, "ruling": entry.ruling and parts.pack(entry.ruling), "patch": patch}
    frame |= {"author": entry.author, "forced": entry.forced, "type": isinstance(fact, TableFact) and entry.type}
    return {name: value for name, value in frame.items() if value}
