"""Reads a CSV file of counters, one to a row."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from marshmallow import Schema, ValidationError

from config.errors import DataError, Fault, found
from config.readers.cells import Cell, Choice, Maybe, Name, Text, Whole, plain
from config.readers.csv_rows import IGNORED, Row, read_rows
from workers.kits.design import MOST_PIECES, CounterDesign
from workers.kits.faces import SYMBOLS, hex_colour

COLUMNS = ("name", "side", "colour", "symbol", "size", "front", "back", "front_picture", "back_picture", "count", "at")
MOST_BYTES = 2_000_000
MOST_FAULTS = 20
LONGEST_FIGURES = 60
FENCE = "```"
"""What closes a list that was copied from a chat or a forum."""

_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_DATE = re.compile(
    rf"\d\d?[-/.]\d\d?[-/.]\d{{4}}.*|\d{{4}}[-/.]\d\d?[-/.]\d\d?.*|\d\d?-({_MONTH})(-\d+)?|({_MONTH})-\d\d",
    re.IGNORECASE,
)


class _Colour(Cell[str]):
    def __init__(self) -> None:
        super().__init__("a colour, such as olive or #808000")

    def read(self, text: str) -> str | None:
        return hex_colour(plain(text))


class _Figures(Text):
    """What a face says, such as 5-3. Spreadsheets turn that into a date, from which it cannot be got back."""

    def read(self, text: str) -> str | None:
        return None if _DATE.fullmatch(text) else super().read(plain(text))

    def hint(self, text: str) -> str:
        advice = " A spreadsheet seems to have made a date of it. Format the column as text, and type it again."
        return advice if _DATE.fullmatch(text) else ""


def read_counters(name: str, raw: bytes, sides: Sequence[str]) -> list[CounterDesign]:
    """The file's counters, in its order. Raises ``DataError``."""
    try:
        return _counters(raw, _schema(sides))
    except DataError as error:
        raise DataError(*(replace(fault, file=name) for fault in error.faults[:MOST_FAULTS])) from None


def _schema(sides: Sequence[str]) -> Schema:
    optional = {
        "side": Choice(sides) if sides else Name(),
        "colour": _Colour(),
        "color": _Colour(),
        "symbol": Choice(SYMBOLS),
        "size": Text(8),
        "front": _Figures(LONGEST_FIGURES),
        "back": _Figures(LONGEST_FIGURES),
        "front_picture": Text(200),
        "back_picture": Text(200),
        "count": Whole(1, MOST_PIECES),
        "at": Text(130),
    }
    return Schema.from_dict({"name": Name(), **{column: Maybe(cell) for column, cell in optional.items()}})()


def _counters(raw: bytes, schema: Schema) -> list[CounterDesign]:
    if len(raw) > MOST_BYTES:
        raise DataError(Fault(f"A list of counters may have {MOST_BYTES:,} bytes, and this file has more."))
    rows = [row for row in read_rows(raw, ["name"], list(schema.fields), IGNORED) if row.cells["name"] != FENCE]
    if len(rows) > MOST_PIECES:
        raise DataError(Fault(f"It has {len(rows):,} rows, and a set-up may have {MOST_PIECES:,} pieces."))
    if faults := [fault for row in rows for fault in _faults(row, schema)]:
        raise DataError(*faults)
    loaded = [schema.load(row.cells) for row in rows if not row.above_header]
    if not loaded:
        raise DataError(Fault("There is no counter under the header. Add a row for each."))
    for values in loaded:
        american = values.pop("color")
        values["colour"] = values["colour"] or american
    return [CounterDesign(**{column: value for column, value in values.items() if value}) for values in loaded]


def _faults(row: Row, schema: Schema) -> Iterator[Fault]:
    if row.above_header:
        # Sorting a sheet can move its header down, and the rows above must not pass for a title.
        if sum(map(bool, row.cells.values())) > 1 and not schema.validate(row.cells):
            yield Fault("This counter stands above the header. Move the header to the top.", row=row.number)
    elif row.surplus:
        advice = "Put quotes round a cell that holds a comma."
        yield Fault(f"Found {found(row.surplus[0])} under no heading. {advice}", row=row.number)
    elif row.cells["name"].casefold() == "total":
        yield Fault("This seems to be a sum, and not a counter. Delete the row.", row=row.number)
    else:
        try:
            schema.load(row.cells)
        except ValidationError as error:
            yield from (Fault(texts[0], "", row.number, column) for column, texts in error.messages_dict.items())
