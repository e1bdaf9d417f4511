"""The disputes about a position: who claimed what, and how each ended."""

from collections.abc import Collection, Sequence

from domain.match import Match
from domain.seating.disputes.facts import Answered, BusinessFact, Challenged, Verdict, Withdrawn
from domain.seating.registry import SEATING_FACTS
from replay.dossier.model import Claim, Disputed, Told
from replay.log.codec import FactReader
from replay.log.entry import Entry

BUSINESS = {name for name, fact in SEATING_FACTS.items() if issubclass(fact, BusinessFact)}


def disputes_in(log: Sequence[Entry], match: Match) -> list[Disputed]:
    """Every dispute, in order. ``match`` may be at any position of the game."""
    reader, found = FactReader.of(match.edition), dict[int, Disputed]()
    for entry in log:
        if entry.type not in BUSINESS:
            continue
        fact = reader.fact(entry)
        if isinstance(fact, Challenged):
            found[fact.dispute] = Disputed(fact.dispute, fact.at, [Claim(fact.seat, fact.reason)], [])
        if dispute := found.get(entry.data.get("dispute") or 0):
            dispute.events.append(told := Told(entry.position, match.caption(fact, None).text))
            if isinstance(fact, Answered):
                dispute.claims.append(Claim(fact.author, fact.text))
            elif isinstance(fact, Verdict | Withdrawn):
                dispute.outcome = told.text
    return list(found.values())


def about(disputes: Sequence[Disputed], positions: Collection[int]) -> list[Disputed]:
    """Those that challenge one of the positions, or that have an event at one."""
    return [one for one in disputes if one.at in positions or any(told.position in positions for told in one.events)]
