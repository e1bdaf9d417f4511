"""Plays a record's orders under the rules, to make a game's log."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from config.errors import DataError
from config.games import load_data
from config.readers.text import NotText, decode_text
from domain.chance.throws import is_throw
from domain.errors import Refusal, Unreadable, Untimely, UnusableInput
from domain.game import About, PositionError
from domain.games import GAMES, game_named
from domain.option_names import sorted_out
from domain.record import Headers, Note, Order, Record, RecordError, read_record
from domain.record.model import MOST_BUSINESS, NOTATION, NOTES_AUTHOR, quoted
from domain.record.tags import PLACED, data_of
from domain.seating.disputes.motions import is_business, read_motion
from domain.seating.state import Created
from domain.spelling import spelt_as
from domain.table.typed_kit import with_lines
from domain.waiting import Decision
from replay.commentary.checker import CommentChecker
from replay.log.archive import Archive, Comment
from replay.log.entry import Entry
from replay.projection.fold import WholeLog, match_at, steps
from workers.commands.limits import RecordGauge
from workers.engine.log_writer import LogWriter
from workers.importers.beside import Beside, nothing
from workers.kits.founding import on_owners_map
from workers.kits.typed import SetUp, kit_of, photograph_of

LARGEST_RECORD = 4_000_000
"""The most bytes in a record."""


@dataclass(frozen=True)
class Transcript:
    """The game as far as the record is valid (``None`` if it cannot even begin), and why it goes no further."""

    archive: Archive | None
    error: RecordError | None
    has_no_orders: bool = False
    sealed_line: int = 0


def transcribe(
    raw: bytes,
    overlay: Mapping[str, bytes] | None = None,
    beside: Beside = nothing,
    set_up: SetUp | None = None,
    any_length: bool = False,
) -> Transcript:
    """Play a record. A fault in it is returned; one in the owner's files, ``overlay``, raises ``DataError``.

    At an open table, ``set_up`` takes the place of the one that the headers give. Unless ``any_length``, a record
    is refused as soon as it is known to be too long for a store.
    """
    try:
        record = read_record(_text(raw), _about)
        _check_dispute_lines(record)
        gauge = None if any_length else RecordGauge(record)
        created, pictures = _founding(record, overlay, beside, set_up)
    except RecordError as error:
        return Transcript(None, error)
    play = partial(_played, record, created, pictures, beside)
    played = play(gauge, old_rules=False)
    if not played.archive or played.error is record.error:
        return played
    if not any(is_business(order.text) for order in record.orders):
        return played
    # A record does not say when it was written, and its disputes may rest on the table's rules of 0.2.0.
    earlier = play(gauge and RecordGauge(record), old_rules=True)
    return earlier if earlier.error is record.error else played


def _played(
    record: Record,
    created: Created,
    pictures: Mapping[str, bytes],
    beside: Beside,
    gauge: RecordGauge | None,
    old_rules: bool,
) -> Transcript:
    try:
        with _faults_of_set_up(record):
            playback = _Playback(LogWriter.create(created), pictures, beside)
        playback.log_writer.old_rules = old_rules
        playback.annotate(1, [*_notes_in(record.headers), *record.notes])
    except RecordError as error:
        return Transcript(None, error)
    for lines, order in enumerate(record.orders, 1):
        valid = len(playback.log_writer.entries)
        try:
            playback.annotate(playback.play(order), order.notes)
        except Refusal as refusal:
            return Transcript(playback.archive(valid), _refused(order, refusal))
        except RecordError as error:
            return Transcript(playback.archive(), error)
        try:
            if gauge:
                gauge.check(playback.log_writer.entries, lines, playback.matched)
        except RecordError as error:
            return Transcript(None, error)
    has_no_orders = not (record.orders or record.error or record.sealed_line)
    return Transcript(playback.archive(), record.error, has_no_orders, record.sealed_line)


def _text(raw: bytes) -> str:
    if len(raw) > LARGEST_RECORD:
        raise RecordError(1, f"A record may have {LARGEST_RECORD:,} bytes, and this file has more.")
    try:
        return decode_text(raw)
    except NotText as fault:
        raise RecordError(fault.line, str(fault)) from None


def _check_dispute_lines(record: Record) -> None:
    if beyond := [order for order in record.orders if is_business(order.text)][MOST_BUSINESS:]:
        message = f"A record may have {MOST_BUSINESS:,} lines of disputes and remedies, and here is one more."
        raise RecordError(beyond[0].line, message)


def _about(name: str) -> About:
    by_title = {game.about.title.casefold(): game for game in GAMES.values()}
    return (by_title.get(name.casefold()) or game_named(name.casefold())).about


def _founding(
    record: Record, overlay: Mapping[str, bytes] | None, beside: Beside, set_up: SetUp | None
) -> tuple[Created, Mapping[str, bytes]]:
    """The first event, and the pictures that it names."""
    headers, position = record.headers, record.position
    about = game_named(headers.game).about
    readings, options = sorted_out(about, headers.options.items())
    kit, pictures = set_up or kit_of(headers, beside)
    created = Created(
        game=headers.game,
        scenario=headers.scenario,
        rules_version=about.rules_version,
        data=kit.as_data() if headers.sides else _data(headers, overlay),
        readings=readings,
        options=options,
        position=None if position is None else [line.text for line in position],
        title=headers.title,
        dice="declared",  # Whoever threw them, a record holds no proofs.
        players=headers.players,
        bots=headers.bots,
    )
    if about.has.table_side and (headers.map or any(line.startswith("setup ") for line in created.position or ())):
        with _faults_of_set_up(record):
            kit = with_lines(replace(kit, sides=about.seats_for(options)), created.position or ())
            created = on_owners_map(replace(created, position=None), kit)
    return created, pictures


@contextmanager
def _faults_of_set_up(record: Record) -> Iterator[None]:
    position = record.position
    try:
        yield
    except PositionError as fault:
        line, message = record.position_line, str(fault)
        if position and fault.index is not None:
            line, message = position[fault.index].line, f"In {quoted(position[fault.index].text)}: {fault}"
        raise RecordError(line, message, fault.rule, illegal=fault.rule != NOTATION) from None
    except UnusableInput as fault:  # The rules find fault with an option's value.
        raise RecordError(record.headers.options_line, str(fault)) from None


def _data(headers: Headers, overlay: Mapping[str, bytes] | None) -> dict[str, Any]:
    if headers.owners_data and not overlay:
        raise RecordError(
            headers.data_line,
            "This game was played with an owner's values, which a record does not hold. "
            "Give those files with --data DIR, or use the game's archive, which holds them.",
        )
    try:
        bundled = load_data(headers.game, version=headers.data_version)
    except DataError as fault:
        raise RecordError(headers.data_line, str(fault)) from None
    return load_data(headers.game, overlay, headers.data_version) if overlay else bundled


def _notes_in(headers: Headers) -> list[Note]:
    """The headers that are kept in the commentary, so that they change no hash."""
    said = {"date": headers.date, "signature": headers.annotator}
    return [Note(text, kind=kind) for kind, text in said.items() if text]


def _comment(number: int, at: int, note: Note, photographs: Mapping[str, dict[str, Any]]) -> Comment:
    return Comment(
        comment=number,
        at=at if note.kind in PLACED else 0,
        kind=note.kind,
        author=note.private_to or NOTES_AUTHOR,
        time=None,
        data=data_of(note) | photographs.get(note.file, {}),
        private=bool(note.private_to),
    )


def _refused(order: Order, refusal: Refusal) -> RecordError:
    message = f"In {quoted(str(order))}: {refusal}"
    if isinstance(refusal, Unreadable):
        return RecordError(order.line, message, refusal.rule)
    return RecordError(order.line, message, refusal.rule, illegal=True, order=str(order), reason=str(refusal))


class _Playback:
    """Plays a record's lines one by one. A record may write or leave out forced steps and declined offers."""

    def __init__(self, log_writer: LogWriter, pictures: Mapping[str, bytes], beside: Beside) -> None:
        self.log_writer = log_writer
        self._pictures, self._beside = pictures, beside
        self._photographs: dict[str, dict[str, Any]] = {}
        """By the name of its file, each one's part of a note's data."""
        self._notes: list[tuple[int, Note]] = []
        """The notes so far, each with the position at which its step begins."""
        self._checker = CommentChecker(log_writer.entries[0])
        self._unwritten = [entry for entry in log_writer.entries if entry.forced]
        """The forced steps since the last free order that no line of the record has matched yet."""
        self._claimed: Entry | None = None
        """The forced step that the last line matched."""

    @property
    def matched(self) -> int:
        """How many events come before the first forced step that a later line might match."""
        return self._unwritten[0].position - 1 if self._unwritten else len(self.log_writer.entries)

    def play(self, order: Order) -> int:
        """Take a line, and return the position at which its step begins."""
        try:
            return self._fit(order)
        except Refusal as refusal:
            real_fault = self._against_a_forced_step(order) if isinstance(refusal, Untimely) else None
            if self._claimed:
                with suppress(Refusal):
                    return self._fit_after_repeating(self._claimed, order)
            raise real_fault or refusal from None

    def _against_a_forced_step(self, order: Order) -> Refusal | None:
        """The rule that an order breaks as an answer to a forced step. That says more than 'out of turn'."""
        for entry in self._unwritten:
            try:
                match_at(WholeLog(self.log_writer.entries), entry.position - 1).decide(order.seat, order.text)
            except Untimely:
                continue
            except Refusal as refusal:
                return refusal
        return None

    def _fit_after_repeating(self, forced: Entry, order: Order) -> int:
        """Try again, with the last line taken as a new order and not as the forced step that it matched."""
        repeated = self._give(forced.author, forced.order or "")
        position = self._fit(order)
        self._notes = [(repeated if at == forced.position else at, note) for at, note in self._notes]
        return position

    def _fit(self, order: Order) -> int:
        if is_business(order.text):
            if (motion := read_motion(order.text)).verb == "allow":
                self._pass_over_offers(motion.unquoted)
            return self._give(order.seat, order.text)
        text = order.text if is_throw(order.text) else self.log_writer.match.rules.spell(order.text)
        while True:
            for entry in self._unwritten:
                if _is_step(entry, order.seat, text):
                    self._unwritten.remove(entry)
                    self._claimed = None if is_throw(text) else entry
                    return entry.position
            offer = self.log_writer.match.waiting()
            if not isinstance(offer, Decision) or offer.default is None or self._answers(offer, order.seat, text):
                return self._give(order.seat, text)
            self._give(offer.seat, offer.default)

    def _pass_over_offers(self, allowed: str) -> None:
        """Decline the open offers before an order that both players allow, as before a legal one."""
        named, _, rest = allowed.partition(" ")
        while isinstance(offer := self.log_writer.match.waiting(), Decision) and offer.default is not None:
            giver = spelt_as(named, self.log_writer.match.seats)
            seat, text = (giver, rest) if giver else (offer.seat, allowed)
            if not is_throw(text) and self._answers(offer, seat, self.log_writer.match.rules.spell(text)):
                return
            self._give(offer.seat, offer.default)

    def annotate(self, position: int, notes: list[Note]) -> None:
        for note in notes:
            try:
                if note.file and note.file not in self._photographs:
                    self._photographs[note.file] = photograph_of(note, self._beside)
                if note.line:  # The scanner has checked all that a note with no tag can get wrong.
                    self._checker.admit(_comment(len(self._notes) + 1, position, note, self._photographs))
            except UnusableInput as fault:
                raise RecordError(note.line, f"This {note.kind} cannot stand. {fault}") from None
            self._notes.append((position, note))

    def archive(self, upto: int | None = None) -> Archive:
        """The game so far, with its notes. A note that counts past its step goes on the step's last event."""
        log = self.log_writer.entries[:upto]
        ends = {step[0].position: step[-1].position for step in steps(log)}
        placed = ((min(at + note.after, ends.get(at, at)), note) for at, note in self._notes)
        comments = [_comment(number, *one, self._photographs) for number, one in enumerate(placed, 1)]
        return replace(Archive.of(log, comments), pictures=self._pictures)

    def _give(self, seat: str | None, order: str) -> int:
        before = len(self.log_writer.entries)
        self.log_writer.order(seat, order)
        self._unwritten = [entry for entry in self.log_writer.entries[before:] if entry.forced]
        self._claimed = None
        return before + 1

    def _answers(self, offer: Decision, seat: str | None, order: str) -> bool:
        """Whether the line belongs to the open offer: as its answer, or as an aside that leaves it open."""
        if is_throw(order):
            return False
        verb, match = order.split()[0], self.log_writer.match
        if offer.asides:
            with suppress(Refusal):
                match.decide(seat, order)
                return True
        if seat != offer.seat:
            return False
        answers = [choice.order for choice in match.choices(seat)] + [one.form for one in offer.prompts]
        return verb in {answer.split()[0] for answer in answers}


def _is_step(forced: Entry, seat: str | None, order: str) -> bool:
    if not is_throw(order):
        return (forced.author, forced.order) == (seat, order)
    same_draw = (forced.order or "").casefold() == order.casefold()
    return same_draw and (seat is None or forced.data["seat"] in (seat, None))
