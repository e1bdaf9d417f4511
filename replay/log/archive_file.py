"""The archive as a file: a header line, one event a line, then the commentary."""

import json
import re
from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import Any

import msgspec
from msgspec.structs import replace

from config.readers.text import UNICODE, NotText, decode_text, opening_text
from domain.errors import UnusableInput
from replay.commentary.checker import CommentChecker
from replay.log.archive import Archive, Comment
from replay.log.entry import Entry, canonical
from replay.log.store import GAME_ID
from replay.log.verify import BrokenLog, verify

FORMAT = "staffride-archive"
VERSION = 1

DEEPEST = 40
"""How deep values may nest: far more than any event needs, and far less than would exhaust the stack."""
_OPENING_FENCE = re.compile(r"```\w*")


class ArchiveError(UnusableInput):
    def __init__(self, line: int, message: str) -> None:
        self.line = line
        self.message = f"The archive cannot be read: {message}"
        super().__init__(f"Line {line}: {self.message}")


class _Header(msgspec.Struct, omit_defaults=True):
    """The first line. It has no count and no last hash, so an archive cut after any event is a valid, shorter game."""

    format: str
    version: int
    id: str
    game: str
    view: str = ""


def write_archive(archive: Archive) -> bytes:
    header = _Header(FORMAT, VERSION, archive.id, archive.entries[0].data["game"], archive.view)
    lines = [
        msgspec.json.encode(header),
        *(entry.line() for entry in archive.entries),
        # No file proves a comment, so none says which are proved.
        *(canonical(msgspec.to_builtins(replace(comment, unproved=None))) for comment in archive.commentary),
    ]
    return b"".join(line + b"\n" for line in lines)


def is_archive(raw: bytes) -> bool:
    """Whether a file opens as JSON does, or with an archive's header under some wrapping. No typed record does."""
    opening = opening_text(raw)
    return re.match(r'\s*\{\s*"', opening) is not None or f'"{FORMAT}"' in opening


def read_archive(raw: bytes) -> Archive:
    """Parse an archive, but leave its hashes to ``verify``. Raises ``UnusableInput``, or ``BrokenLog``."""
    objects = _objects(raw)
    header_line, fields = next(objects, (1, {}))
    header = _header(header_line, fields)
    entries: list[Entry] = []
    comments = []
    for line, fields in objects:
        if "comment" in fields and "hash" not in fields:
            comments.append((line, fields))
        else:
            entries.append(_entry(fields, entries))
    if not entries:
        raise ArchiveError(header_line, "no event follows the header.")
    if entries[0].data.get("game") != header.game:
        verify(entries)  # If it is the event that was changed, say that instead.
        raise ArchiveError(header_line, f"the header says '{header.game}', but the events are of another game.")
    return Archive(header.id, entries, _commentary(comments, entries), header.view)


def _objects(raw: bytes) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each line's number and JSON object. A chat's code fence around them is skipped."""
    try:
        # No code page is tried: one damaged byte would then garble every line, and the wrong event be blamed.
        text = decode_text(raw, UNICODE)
    except NotText as fault:
        raise ArchiveError(fault.line, f"it is not UTF-8. {fault}") from None
    if fence := _OPENING_FENCE.match(text):
        text = text[fence.end() :].rstrip().removesuffix("```")
    # Not splitlines(), which would also break at separators that JSON allows inside a string.
    for number, content in enumerate(text.split("\n"), 1):
        if content.strip():
            yield number, _object(number, content)


def _object(line: int, text: str) -> dict[str, Any]:
    try:
        fields = json.loads(text, object_pairs_hook=_without_repeats)
        check_depth(fields)
        canonical(fields)
    except json.JSONDecodeError as fault:
        hint = "Each line must be one whole JSON object. If this one was added or cut short, delete it."
        raise ArchiveError(line, f"it is not JSON at column {fault.colno}. {hint}") from None
    except RecursionError:
        raise ArchiveError(line, f"its values nest more than {DEEPEST} deep.") from None
    except UnicodeEncodeError:
        raise ArchiveError(line, "it holds half of a surrogate pair, which is no character.") from None
    except ValueError as fault:
        raise ArchiveError(line, f"it holds a value that no archive can: {fault}.") from None
    if not isinstance(fields, dict):
        raise ArchiveError(line, "each line must be one JSON object.")
    return fields


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Build an object, and refuse a repeated key, which could show one value to a person and another to the hash."""
    fields: dict[str, Any] = {}
    for name, value in sorted(pairs, key=itemgetter(0)):
        if name in fields:
            raise ValueError(f"the key {name!r} is given twice")
        fields[name] = value
    return fields


def check_depth(value: object, depth: int = 0) -> None:
    """Raise ``RecursionError`` if values nest too deep, as the JSON reader itself does at a greater depth."""
    if depth > DEEPEST:
        raise RecursionError
    for part in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        if isinstance(part, dict | list):
            check_depth(part, depth + 1)


def _header(line: int, fields: dict[str, Any]) -> _Header:
    if fields.get("format") != FORMAT:
        raise ArchiveError(line, f'an archive opens with a header that has "format": "{FORMAT}", and this does not.')
    version = fields.get("version")
    if isinstance(version, int) and version != VERSION:
        hint = " Try a newer staffride." if version > VERSION else ""
        raise ArchiveError(line, f"its format is version {version}, and this release reads version {VERSION}.{hint}")
    try:
        header = msgspec.convert(fields, _Header)
    except msgspec.ValidationError as fault:
        raise ArchiveError(line, f"the header is malformed: {fault}.") from None
    if not GAME_ID.fullmatch(header.id):
        allowed = "up to 64 letters, digits, '-' and '_', beginning with a letter or a digit"
        raise ArchiveError(line, f"the id {header.id[:80]!r} must be {allowed}.")
    return header


def _entry(fields: dict[str, Any], earlier: Sequence[Entry]) -> Entry:
    try:
        entry = msgspec.convert(fields, Entry)
    except msgspec.ValidationError as fault:
        reason = str(fault)
    else:
        # A field at its default is never written, and reading it would drop it before the hash could object.
        added = fields.keys() - entry.fields().keys() - {"secret"}
        if not added:
            return entry
        reason = f"the field `{min(added)}` was added"
    if earlier:
        verify(earlier)  # An earlier fault is the one to name.
    raise BrokenLog(len(earlier) + 1, f"the event's envelope was changed: {reason}.")


def _commentary(lines: Sequence[tuple[int, dict[str, Any]]], entries: Sequence[Entry]) -> list[Comment]:
    checker, commentary = CommentChecker(entries[0]), []
    for number, (line, fields) in enumerate(lines, 1):
        comment = _comment(line, fields, number)
        try:
            checker.admit(comment)
        except UnusableInput as fault:
            verify(entries)  # If it is the game's map that was changed, say that instead.
            raise ArchiveError(line, f"comment {number} cannot stand. {fault}") from None
        commentary.append(comment)
    return commentary


def _comment(line: int, fields: dict[str, Any], number: int) -> Comment:
    try:
        comment = msgspec.convert(fields, Comment)
    except msgspec.ValidationError as fault:
        raise ArchiveError(line, f"the comment is malformed: {fault}.") from None
    if comment.comment != number:
        raise ArchiveError(line, f"comment {comment.comment} stands where comment {number} should. Number them from 1.")
    return comment
