"""Checks a report's sentences against the record, and lists what is false or left unexplained."""

import json
import re

from tests.replay.aar.truth import coree, table_side
from tests.replay.aar.truth.record import figures_in, names

_DATES = re.compile(r"\b[Tt]urns? \d+( to \d+)?|\d+ (Oct|Nov|Dec|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep)\w*|\b19\d\d\b")
UNCHECKED = ("record", "figures")
"""The luck ledger's sentences and the charts' opening figures, which have tests of their own."""


def _rules(log):
    return coree if log.game == "coree1950" else table_side


def falsehoods(log, sentences):
    found = []
    for said in sentences:
        try:
            _check(log, said.text, [item for item in said.items if item.kind not in UNCHECKED])
        except (AssertionError, LookupError, ValueError) as fault:
            found.append(f"{fault!r}: {said.text} {[(item.kind, item.positions[-3:]) for item in said.items]}")
    return found


def _check(log, text, items):
    """Each item is true, and the sentence states no figure and no place that its items do not bear out."""
    if not items:
        return
    figures = {1, len(items)}
    for item in items:
        assert all(position in log.live for position in item.positions), "it rests on an event that does not stand"
        words = item.words if item.words[1:] not in text else text  # A turning point is judged, and not told again.
        figures |= _rules(log).CHECKS[item.kind](log, item, words) or set()
    cited = [log.live[position] for item in items for position in item.positions]
    if log.game == "coree1950":
        counts = [sum(item.kind == kind for item in items) for kind in ("loss", "arrival")]
        figures |= {*counts, *(count - 2 for count in counts)}  # A long list names two units, and counts the rest.
        strange = coree.places_named(log, text) - coree.places_cited(log, items, cited)
        assert not strange, f"nothing cited is about {strange}"
    else:
        evidence = json.dumps([(entry["data"], entry.get("ruling")) for entry in cited], ensure_ascii=False)
        figures |= {*map(int, re.findall(r"\d+", evidence)), *figures_in(evidence)}
    stray = figures_in(_DATES.sub("", text)) - figures
    assert not stray, f"nothing cited gives {stray}"


def untold(log, sentences):
    """The changes that a full report leaves out."""
    items = [
        item
        for said in sentences
        for item in said.items
        if item.kind not in (*UNCHECKED, "dice", "tenure") and item.part == "course"
    ]
    told = {(at, what) for item in items for at in item.positions for what in (None, *item.areas, *item.pieces)}
    return [change for change in _rules(log).changes(log) if change not in told]


def surprises(log, sentences):
    """Where a side takes or attacks a place that, for all the reader has been told, it already holds."""
    believed, found, seen = {}, [], set()
    for said in sentences:
        for item in said.items:
            if item.kind not in ("capture", "attack") or id(item) in seen:
                continue
            [area] = item.areas
            if names(said.text, coree.places(log)[area]):
                seen.add(id(item))
                catching_up = "changed hands" in said.text or "changing hands" in said.text
                if believed.get(area) == item.seat and not catching_up:
                    found.append(said.text)
                if item.kind == "capture":
                    believed[area] = item.seat
    return found
