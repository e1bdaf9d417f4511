"""Writes a record. Every value goes through ``escape``, so none can become a line of its own."""

from collections.abc import Iterator, Mapping
from itertools import takewhile

from domain.record.escapes import escape, escape_notation
from domain.record.headers import OWNERS_DATA
from domain.record.model import MARKS, Headers, Note, Order, Record
from domain.record.tags import tag_of

NOTE_COLUMN = 22
OPTIONS_WIDTH = 100


def record_text(record: Record) -> str:
    lines = [f"# {escape(record.remark)}"] if record.remark else []
    lines += _headers(record.headers)
    if record.position is not None:
        lines += ["", "[position]", *(escape(line.text) for line in record.position)]
    lines += ["", "[play]", *map(_note, record.notes)]
    for order in record.orders:
        lines += _order(order)
    return "\n".join(lines) + "\n"


def _headers(headers: Headers) -> Iterator[str]:
    yield f"Game: {escape(headers.game)}"
    if headers.sides:
        table = {"Name": headers.name, "Sides": ", ".join(headers.sides)}
        yield from (f"{key}: {escape(value)}" for key, value in table.items() if value)
    else:
        yield f"Scenario: {escape(headers.scenario)}"
    if headers.map:
        yield f"Map: {escape(headers.map)}"
    if headers.title not in ("", headers.name):
        yield f"Title: {escape(headers.title)}"
    own = {"Date": headers.date, "Annotator": headers.annotator}
    yield from (f"{key}: {escape(value)}" for key, value in own.items() if value)
    for seat, name in headers.players.items():
        yield f"{seat}: {escape(name)}"
    if headers.bots:
        yield f"Bots: {', '.join(_pairs(headers.bots))}"
    yield "Dice: declared"
    if headers.data_version is not None:
        yield f"Data: {escape(headers.data_version)}" + (f" {OWNERS_DATA}" if headers.owners_data else "")
    rows: list[str] = []
    for pair in _pairs(headers.options):
        if rows and len(f"{rows[-1]}, {pair},") <= OPTIONS_WIDTH:
            rows[-1] += f", {pair}"
        else:
            rows.append(pair)
    yield from (f"Options: {row}" for row in rows)


def _pairs(pairs: Mapping[str, str]) -> list[str]:
    return [f"{escape_notation(name, ',;=')}={escape_notation(value, ',;')}" for name, value in sorted(pairs.items())]


def _order(order: Order) -> Iterator[str]:
    if order.remark:
        yield ""
        yield f"# {escape(order.remark)}"
    beside = list(takewhile(lambda note: not tag_of(note), order.notes))
    yield " ".join([escape_notation(str(order)).ljust(NOTE_COLUMN), *map(_note, beside)]).rstrip()
    yield from map(_note, order.notes[len(beside) :])


def _note(note: Note) -> str:
    words = [note.mark if note.mark in MARKS else "", escape(note.text)]
    return f"{tag_of(note)} {{{' '.join(filter(None, words))}}}".lstrip()
