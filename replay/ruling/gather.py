"""Chooses what to rule on, and puts the referee's finding together with the claims, the verdict and the hash."""

from collections.abc import Sequence
from dataclasses import replace

from domain.errors import UnusableInput
from domain.match import Match
from domain.prose import counted
from domain.seating.registry import SEATING_FACTS, THROWS
from replay.dossier.disputes import about, disputes_in
from replay.dossier.model import Claim, Disputed
from replay.log.archive import Archive
from replay.log.entry import Entry
from replay.projection.fold import WholeLog, live_line, match_at
from replay.projection.untrusted import blaming, usable_edition
from replay.ruling.evidence import evidence
from replay.ruling.judgment import of_order, of_step
from replay.ruling.model import Finding, Query, Refused, Sheet

CHECK_ARCHIVE = "To check it, export the game's archive and run: staffride verify ARCHIVE --head HASH"
CHECK_RECORD = "To check it, run 'staffride ruling' on the same record, data and position: it must give the same hash."
CHECK_SALTED = "This record's secrets are sealed afresh at each reading. For a hash to check, rule on its archive."


def ruling_sheet(archive: Archive, query: Query, typed: bool = False, refused: Refused | None = None) -> Sheet:
    """The sheet for a verified game, as its reader may see it. A ``typed`` record may end in a ``refused`` order."""
    log = archive.entries
    edition = usable_edition(log[0])
    with blaming(query.at or len(log), "the ruling sheet cannot be made"):
        match = match_at(WholeLog(log), len(log))
        disputes = disputes_in(log, match)
        finding = _finding(archive, query, disputes, match, refused)
    told = [disputes[query.dispute - 1]] if query.dispute else about(disputes, finding.span)
    last = max([finding.span[-1], *(one.events[-1].position for one in told)])
    title, game = archive.title or match.seating.title, edition.game.about.title
    asked = query.question or (title if title.endswith("?") else finding.question)
    claims = [*(claim for one in told for claim in one.claims), *query.claims]
    return Sheet(
        **vars(replace(finding, question=asked, when=" · ".join(filter(None, [game, finding.when])))),
        title=title if title and title != asked else "Ruling",
        view=archive.view,
        claims=[Claim(_named(claim.who, match), claim.text) for claim in claims],
        verdict=" ".join(one.outcome or f"Dispute {one.number} is still open." for one in told) or None,
        hash=log[last - 1].hash,
        check=f"It is the hash of position {last}. {_how_to_check(log[:last], typed, match)}",
        credit=edition.presenter.board().credit,
    )


def _finding(
    archive: Archive, query: Query, disputes: Sequence[Disputed], match: Match, refused: Refused | None
) -> Finding:
    log = archive.entries
    if query.dispute and (query.at or query.order):
        raise UnusableInput("A dispute names its own position, so give no position or order with it.")
    if query.dispute and query.dispute > len(disputes):
        raise UnusableInput(f"There is no dispute {query.dispute}: this game has {counted(len(disputes), 'dispute')}.")
    if query.order:
        return of_order(archive, query.at or len(log), query.order)
    if refused and not (query.at or query.dispute):
        return of_order(archive, len(log), refused.order, refused)
    if query.at:
        spoken_at = (one.at for one in disputes if any(told.position == query.at for told in one.events))
        position = next(spoken_at, query.at)
    else:
        position = disputes[(query.dispute or 0) - 1].at if disputes else _last_play(log)
    return of_step(archive, position) if match.edition.game.about.has.rules else evidence(archive, position)


def _last_play(log: Sequence[Entry]) -> int:
    """The last order or throw that stands and was not forced. In a log that has none, the last event of play."""
    live, _ = live_line(log)
    play = [one for one in log if one.position in live and (one.type in THROWS or one.type not in SEATING_FACTS)]
    return ([one for one in play if one.order and not one.forced] or play or log)[-1].position


def _named(who: str, match: Match) -> str:
    return f"{who} ({player})" if (player := match.seating.players.get(who)) else who


def _how_to_check(log: Sequence[Entry], typed: bool, match: Match) -> str:
    if not typed:
        return CHECK_ARCHIVE
    return CHECK_SALTED if any(entry.seal for entry in log) and not match.summary().result else CHECK_RECORD
