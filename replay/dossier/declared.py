"""The facts that a ruling took on a player's word: who declared each, and whether it was ever corrected."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from domain.match import Match
from replay.dossier.model import Declared, Explained
from replay.dossier.steps import line_to
from replay.log.entry import Entry

_FACT = re.compile(r"fact (\d+), declared by (\S+)")
"""How a table-side ruling names such an input."""


def declared_facts(log: Sequence[Entry], rulings: Sequence[Explained], match: Match) -> Iterator[Declared]:
    named = (_FACT.match(ground.name) for ruling in rulings for ground in ruling.inputs)
    seats = {int(found[1]): found[2] for found in named if found}
    if not seats:
        return
    ruled_at = rulings[-1].position
    line = line_to(log, len(log))
    if all(entry.position != ruled_at for entry in line):
        line = line_to(log, ruled_at)
    versions = defaultdict(list)
    for entry in line:
        values = (entry.ruling or {}).get("values", {})
        if isinstance(values.get("fact"), int) and "order" in values:
            versions[values["fact"]].append((entry.position, values["order"]))
    for number in sorted(seats.keys() & versions.keys()):
        (position, order), *corrections = versions[number]
        seat = seats[number]
        who = f"{seat} ({player})" if (player := match.seating.players.get(seat)) else seat
        text = f"Fact {number}, '{order}', was declared by {who}."
        for at, now in corrections:
            text += f" It was corrected to '{now}' at #{at}, {'after' if at > ruled_at else 'before'} this ruling."
        yield Declared(position, number, seat, text)
