"""A game as a typed record: the orders and throws of its live line, with their notes."""

from collections import defaultdict
from dataclasses import replace

from config.games import differences
from domain.business.facts import Allowed, Concluded, CorrectionOrdered, ReadingAdopted
from domain.business.motions import Motion, is_business
from domain.business.state import BOTH
from domain.chance import is_throw
from domain.match import Match
from domain.record import Headers, Line, Note, Order, Record, record_text
from domain.standing import StandingChanged
from replay.audit.words import phase_heading
from replay.commentary import current, open_commentary
from replay.log.archive import Archive
from replay.log.entry import Entry
from replay.projection import live_line, walk
from replay.sealed import hides_throw, order_of

LASTING = (ReadingAdopted.name, Concluded.name)
"""No rewind undoes these."""
SEALED = (
    "",
    "# The next throw is sealed until the game ends. Nothing after it can be refereed without it,",
    "# so the rest is written as remarks. A record that is taken after the end is whole.",
)


def write_record(archive: Archive) -> str:
    """Forced steps and declined offers are written too, so reading it back leaves nothing to infer."""
    log = archive.entries
    live, _ = live_line(log)
    notes = _notes(archive)
    opening: list[Note] = []
    orders: list[Order] = []
    heading, sealed_at = "", None
    for (entry, _, match), following in zip(walk(log), [*log[1:], None], strict=True):
        if entry.position in live:
            (orders[-1].notes if orders else opening).extend(notes[entry.position])
        # A step stands under the phase in which it was given, so it is written before the walk enters it.
        if following and (line := _line(following, following.position in live)):
            if sealed_at is None and hides_throw(following):
                sealed_at = len(orders)
            earlier, heading = heading, _heading(match)
            orders.append(_order(following, *line, "" if heading == earlier else heading))
    position = match.edition.setup.position
    lines = None if position is None else [Line(0, text) for text in position]
    record = Record(_headers(match), lines, notes=opening, orders=orders)
    return record_text(record) if sealed_at is None else _playable_up_to(sealed_at, record)


def _playable_up_to(count: int, record: Record) -> str:
    playable = record_text(replace(record, orders=record.orders[:count]))
    rest = record_text(record).removeprefix(playable).splitlines()
    remarks = (line if not line or line.startswith("#") else f"# {line}" for line in rest)
    return playable + "\n".join([*SEALED, *remarks, ""])


def _notes(archive: Archive) -> defaultdict[int, list[Note]]:
    notes = defaultdict(list)
    for remark in current(open_commentary(archive)):
        if remark.kind == "note":
            notes[remark.at].append(Note(remark.data["text"], remark.data["mark"]))
    return notes


def _heading(match: Match) -> str:
    summary = match.summary()
    return phase_heading(summary.turn, summary.phase)


def _line(entry: Entry, live: bool) -> tuple[str, str] | None:
    """Who says what. Of the table's business, a record needs only the verdicts that bear on the game as it stands."""
    if entry.type == StandingChanged.name:
        return None  # The orders that they gave are written like any others.
    if entry.order is None or not is_business(entry.order):
        return (entry.author, order) if live and (order := order_of(entry)) else None
    if entry.type not in LASTING and not (live and entry.type in (CorrectionOrdered.name, Allowed.name)):
        return None
    by, remedy, reason = (entry.data[name] for name in ("by", "remedy", "reason"))
    if remedy == "abandon":
        return None  # It rests on the clock, which a record lacks.
    return BOTH if len(by) > 1 else by[0], str(Motion(remedy, reason=reason))


def _order(entry: Entry, author: str, text: str, heading: str) -> Order:
    waiver = f"Waived by consent, which only the archive can show: {', '.join(entry.waived)}" if entry.waived else ""
    return Order(None if is_throw(text) else author, text, remark=". ".join(filter(None, [heading, waiver])))


def _headers(match: Match) -> Headers:
    setup, table = match.edition.setup, match.table
    return Headers(
        game=setup.game,
        scenario=setup.scenario,
        title=table.title,
        options={**setup.readings, **setup.options},
        data_version=str(setup.data["version"]),
        owners_data=bool(differences(setup.game, setup.data)),
        players={seat: table.players[seat] for seat in match.seats if seat in table.players},
        bots=table.bots,
    )
