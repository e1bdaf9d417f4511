"""A whole game as one JSON document, so that stepping through it waits on no request."""

from collections.abc import Mapping
from typing import Any

from domain.events import Fact
from domain.match import Match
from replay.log.archive import Archive
from replay.log.codec import plain, ruling_of
from replay.log.entry import Entry
from replay.projection import walk


def replay_document(archive: Archive, after: int = 0) -> dict[str, Any]:
    """The frames that follow position ``after``. Only the document that starts from 0 holds the board."""
    frames = []
    shown: dict[str, Any] = {}
    for entry, fact, match in walk(archive.entries):
        if entry.position < after:
            continue
        before, shown = shown, _scene(match)
        if entry.position > after:
            frames.append(_frame(entry, fact, match, merge_patch(before, shown)))
    return {
        "id": archive.id,
        **_heading(match),
        **({} if after else {"board": plain(match.rules.board())}),
        "after": after,
        "position": match.position,
        "frames": frames,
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


def _frame(entry: Entry, fact: Fact[Any], match: Match, patch: dict[str, Any]) -> dict[str, Any]:
    caption = plain(match.caption(fact, ruling_of(entry)))
    frame = {**caption, "order": entry.order, "ruling": entry.ruling, "patch": patch}
    return {name: value for name, value in frame.items() if value}
