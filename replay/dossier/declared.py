"""The facts that a ruling took on a player's word: who declared each, and whether it was ever corrected."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from domain.match import Match
from replay.dossier.model import Declared, Explained
from replay.dossier.steps import line_to
from replay.log.entry import Entry
from replay.views.captions import caption_of


def declared_facts(log: Sequence[Entry], rulings: Sequence[Explained], match: Match) -> Iterator[Declared]:
    anchors = {anchor for ruling in rulings for anchor in ruling.working.anchors.values()}
    if not anchors:
        return
    ruled_at = rulings[-1].position
    line = line_to(log, len(log))
    if all(entry.position != ruled_at for entry in line):
        line = line_to(log, ruled_at)
    versions = defaultdict(list)
    for entry in line:
        values = (entry.ruling or {}).get("values", {})
        if isinstance(values.get("fact"), int) and "order" in values:
            versions[values["fact"]].append((entry, values))
    for number, ((declaration, said), *corrections) in sorted(versions.items()):
        if caption_of(declaration, match).anchor not in anchors:
            continue
        seat = said["seat"]
        who = f"{seat} ({player})" if (player := match.seating.players.get(seat)) else seat
        text = f"Fact {number}, '{said['order']}', was declared by {who}."
        for correction, values in corrections:
            at, now = correction.position, values["order"]
            text += f" It was corrected to '{now}' at #{at}, {'after' if at > ruled_at else 'before'} this ruling."
        yield Declared(declaration.position, number, seat, text)
