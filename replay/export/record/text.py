"""A game as a typed record: its orders and throws, with their notes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from config.games import differences
from domain.chance.throws import is_throw
from domain.errors import UnusableInput
from domain.game import TypesSetup
from domain.match import Match
from domain.owners_map import kit_of
from domain.record import Headers, Line, Order, Record, record_text
from domain.record.model import SEALED
from domain.seating.disputes.facts import Rewound
from domain.seating.disputes.motions import Motion, is_business
from domain.seating.disputes.state import BOTH
from domain.table.typed_kit import lines_for
from replay.audit.words import phase_heading
from replay.export.record.notes import RecordNotes, notes_by_step
from replay.export.record.outline import Outline
from replay.log.archive import Archive
from replay.log.codec import edition_of
from replay.log.entry import Entry
from replay.projection.fold import walk
from replay.projection.sealed import order_of

WHY_SEALED = (
    "# The next throw is a secret that this copy of the game does not hold.",
    "# Nothing after it can be refereed without it, so the rest is written as remarks.",
)


def write_record(archive: Archive, map_file: str = "map.webp", remarks: RecordNotes | None = None) -> str:
    """The game as a typed record. Forced steps and declined offers are written too, so a reader infers nothing.

    A caller that has already read the archive's ``remarks`` gives them.
    """
    if not edition_of(archive.entries[0]).playable:
        raise UnusableInput("This game has no orders, so it has no typed record. Export a bundle or a replay.")
    remarks = remarks or RecordNotes.of(archive)
    outline = Outline.of(archive.entries, remarks.held)
    opening, *notes = notes_by_step(archive, remarks.held, outline)
    firsts = {step[0].position for step in outline.steps[1:]}
    headings = []
    for entry, _, match in walk(archive.entries):
        if entry.position + 1 in firsts:  # A step stands under the phase in which it was given.
            summary = match.summary()
            headings.append(phase_heading(summary.turn_label, summary.phase))
    orders = [
        replace(_order(step[0], outline, match, heading), notes=own)
        for step, heading, own in zip(outline.steps[1:], _where_new(headings), notes, strict=True)
    ]
    headers, position = _headers_and_position(match, map_file)
    headers = replace(headers, title=archive.title or headers.title, date=remarks.date, annotator=remarks.annotator)
    lines = None if position is None else [Line(0, text) for text in position]
    record = Record(headers, lines, notes=opening, orders=orders, remark=archive.view)
    return _playable_up_to(outline.playable - 1, record)


def _where_new(headings: list[str]) -> Iterator[str]:
    return ("" if heading == earlier else heading for earlier, heading in zip(["", *headings], headings, strict=False))


def _playable_up_to(count: int, record: Record) -> str:
    playable = record_text(replace(record, orders=record.orders[:count]))
    if count == len(record.orders):
        return playable
    rest = record_text(record).removeprefix(playable).splitlines()
    remarks = (line if not line or line.startswith("#") else f"# {line}" for line in rest)
    return playable + "\n".join(["", SEALED, *WHY_SEALED, *remarks, ""])


def _order(entry: Entry, outline: Outline, match: Match, heading: str) -> Order:
    text = order_of(entry) or ""
    author, text = _verdict(entry, outline, match) if is_business(text) else (entry.author, text)
    waiver = f"Waived by consent, which only the archive can show: {', '.join(entry.waived)}" if entry.waived else ""
    return Order(None if is_throw(text) else author, text, remark=". ".join(filter(None, [heading, waiver])))


def _verdict(entry: Entry, outline: Outline, match: Match) -> tuple[str, str]:
    """The author and the text of a verdict's line."""
    by, remedy, reason = (entry.data[name] for name in ("by", "remedy", "reason"))
    # How far a solitaire 'undo' goes back depends on who throws the dice, which a record does not keep.
    if entry.type == Rewound.name and (remedy != "undo" or len(match.seats) == 1):
        to = outline.position(entry.data["to"])
        remedy = f"rewind before {to + 1}" if remedy.startswith("rewind before") else f"rewind {to}"
    return BOTH if len(by) > 1 else by[0], str(Motion(remedy, reason=reason))


def _headers_and_position(match: Match, map_file: str) -> tuple[Headers, Sequence[str] | None]:
    setup, seating = match.edition.setup, match.seating
    headers = Headers(
        game=setup.game,
        scenario=setup.scenario,
        title=seating.title,
        options={**setup.readings, **setup.options},
        players={seat: seating.players[seat] for seat in match.seats if seat in seating.players},
        bots=seating.bots,
    )
    if isinstance(rules := match.rules, TypesSetup):
        own = rules.typed_setup()
        return replace(headers, name=own.name, sides=match.seats, map=map_file if own.has_map else ""), own.lines
    owners_data = bool(differences(setup.game, setup.data))
    headers = replace(headers, data_version=str(setup.data["version"]), owners_data=owners_data)
    if match.edition.game.about.has.table_side and (kit := kit_of(setup.data)):  # Its orders name the map's places.
        return replace(headers, map=map_file), lines_for(replace(kit, name=""))
    return headers, setup.position
