"""A game as a typed record: the orders and throws of its live line, with their notes."""

from collections import defaultdict

from config.games import differences
from domain.chance import is_throw
from domain.match import Match
from domain.record import Headers, Line, Note, Order, Record, record_text
from replay.log.archive import Archive
from replay.log.entry import Entry
from replay.projection import live_line, walk


def write_record(archive: Archive) -> str:
    """Forced steps and declined offers are written too, so reading it back leaves nothing to infer."""
    log = archive.entries
    live, _ = live_line(log)
    notes = _notes(archive)
    opening: list[Note] = []
    orders: list[Order] = []
    heading = ""
    for (entry, _, match), following in zip(walk(log), [*log[1:], None], strict=True):
        if entry.position in live:
            (orders[-1].notes if orders else opening).extend(notes[entry.position])
        # A step stands under the phase in which it was given, so it is written before the walk enters it.
        if following and following.order is not None and following.position in live:
            earlier, heading = heading, _heading(match)
            orders.append(_order(following, following.order, "" if heading == earlier else heading))
    position = match.edition.setup.position
    lines = None if position is None else [Line(0, text) for text in position]
    return record_text(Record(_headers(match), lines, notes=opening, orders=orders))


def _notes(archive: Archive) -> defaultdict[int, list[Note]]:
    notes = defaultdict(list)
    for comment in archive.commentary:
        if comment.kind == "note":
            notes[comment.at].append(Note(str(comment.data.get("text", "")), str(comment.data.get("mark", ""))))
    return notes


def _heading(match: Match) -> str:
    summary = match.summary()
    return f"Turn {summary.turn}, {summary.phase}"


def _order(entry: Entry, text: str, heading: str) -> Order:
    waiver = f"Waived by consent, which only the archive can show: {', '.join(entry.waived)}" if entry.waived else ""
    return Order(None if is_throw(text) else entry.author, text, remark=". ".join(filter(None, [heading, waiver])))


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
