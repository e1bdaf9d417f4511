"""Compares the events of a recorded step with those that the rules give now."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import Any

import msgspec

from domain.events import Event, Fact, Secret
from domain.match import Match
from domain.rulings import Ruling
from domain.seating.state import Sealed, Throw
from replay.audit.report import Difference
from replay.log.codec import FactReader, fact_fields, plain, ruling_of
from replay.log.entry import Entry, canonical


def compare(step: Sequence[Entry], judged: Sequence[Event], match: Match) -> list[Difference]:
    """The differences between the two. Events are paired by type first, so one extra event is one difference."""
    reader = FactReader.of(match.edition)
    types = SequenceMatcher(None, [entry.type for entry in step], [one.fact.name for one in judged], autojunk=False)
    found: list[Difference] = []
    for verdict, start, stop, judged_start, judged_stop in types.get_opcodes():
        entries, events = step[start:stop], judged[judged_start:judged_stop]
        if verdict == "equal":
            for entry, event in zip(entries, events, strict=True):
                found += _unlike(entry, _recorded(entry, reader), event)
            continue
        found += [Difference(one.position, "event", _told(_recorded(one, reader), match), None) for one in entries]
        after = step[max(stop - 1, 0)].position
        found += [Difference(after, "next event", None, _told(event, match)) for event in events]
    return found


def _recorded(entry: Entry, reader: FactReader) -> Event:
    """An entry as the rules would have returned it. A throw's proof is left out: that is for ``verify``."""
    secret = None
    if entry.seal and entry.secret and (sealed := reader.secret(entry)):
        ruling = entry.secret.get("ruling")
        secret = Secret(tuple(entry.seal.seats), _unproved(sealed), ruling and msgspec.convert(ruling, Ruling))
    return Event(_unproved(reader.fact(entry)), ruling_of(entry), secret)


def _unproved(fact: Fact[Any]) -> Fact[Any]:
    if isinstance(fact, Sealed):
        return replace(fact, leaf=None, path=())
    return replace(fact, link=None, number=None) if isinstance(fact, Throw) else fact


def _unlike(entry: Entry, recorded: Event, judged: Event) -> list[Difference]:
    pairs = list(_pairs(recorded, judged))
    pairs.append(("sealed for", entry.seal and entry.seal.seats, judged.secret and list(judged.secret.seats)))
    if recorded.secret and judged.secret:
        pairs.append(("secret", recorded.secret.fact.name, judged.secret.fact.name))
        pairs += [(f"secret {what}", was, now) for what, was, now in _pairs(recorded.secret, judged.secret)]
    found = []
    for what, was, now in pairs:
        difference = Difference(entry.position, what, was, now)
        # A fact and its ruling often hold the same value; once is enough.
        if canonical(was) != canonical(now) and difference not in found:
            found.append(difference)
    return found


def _pairs(recorded: Event | Secret, judged: Event | Secret) -> Iterator[tuple[str, Any, Any]]:
    yield from _side_by_side(fact_fields(recorded.fact), fact_fields(judged.fact))
    was, now = recorded.ruling, judged.ruling
    yield "ruling", was and f"{was.rule} {was.kind}", now and f"{now.rule} {now.kind}"
    if was and now:
        yield from _side_by_side(plain(was.values), plain(now.values))
        yield "modifiers", _modifiers(was), _modifiers(now)


def _side_by_side(was: Mapping[str, Any], now: Mapping[str, Any]) -> Iterator[tuple[str, Any, Any]]:
    return ((name, was.get(name), now.get(name)) for name in {**now, **was})


def _modifiers(ruling: Ruling) -> list[str]:
    return [f"{one.reason} {one.by:+} ({one.rule})" for one in ruling.modifiers]


def _told(event: Event, match: Match) -> str:
    try:
        return match.caption(event.fact, event.ruling).text
    except Exception:  # An event that the rules did not give may be one that they cannot word.
        return f"{event.fact.name} {canonical(plain(event.fact)).decode()}"
