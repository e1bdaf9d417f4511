"""Merges an owner's CSV files into the bundled ones, row by row, and collects every fault."""

import csv
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from marshmallow import Schema, ValidationError

from config.errors import DataError, Fault, found
from config.readers.cells import KeyName, Text, did_you_mean
from config.readers.csv_rows import IGNORED, Row, read_rows

RowValues = dict[str, Any]
Key = tuple[Any, ...]


@dataclass
class DataFiles:
    """A game's bundled files and an owner's (``overlay``), by name, with the faults found in them so far."""

    bundled: Mapping[str, bytes]
    overlay: Mapping[str, bytes]
    faults: list[Fault] = field(default_factory=list)

    def merged(self, file: str, schema: Schema, *keys: str) -> list[RowValues]:
        """The bundled rows, with the owner's cells in place of those that have the same key and column."""
        rows = _rows(self.bundled[file], schema, keys)
        records = self._load(file, rows, schema, keys, {})
        if file in self.overlay:
            beneath = {key: row.cells for key, row in zip(records, rows, strict=True)}
            records |= self._load(file, self._owners_rows(file, schema, keys), schema, keys, beneath)
        return list(records.values())

    def replaced(self, file: str, schema: Schema, *keys: str) -> list[RowValues]:
        """The owner's rows if there is such a file, and otherwise the bundled ones."""
        rows = (
            self._owners_rows(file, schema, keys) if file in self.overlay else _rows(self.bundled[file], schema, keys)
        )
        return list(self._load(file, rows, schema, keys, {}).values())

    def bundled_cells(self, file: str) -> list[dict[str, str]]:
        return list(csv.DictReader(self.bundled[file].decode().splitlines()))

    def add_faults(self, file: str, error: DataError) -> None:
        self.faults += [replace(fault, file=file) for fault in error.faults]

    def has_no_faults(self, file: str) -> bool:
        return all(fault.file != file for fault in self.faults)

    def _owners_rows(self, file: str, schema: Schema, keys: Sequence[str]) -> list[Row]:
        try:
            return _rows(self.overlay[file], schema, keys)
        except DataError as error:
            self.add_faults(file, error)
            return []

    def _load(
        self, file: str, rows: list[Row], schema: Schema, keys: Sequence[str], beneath: Mapping[Key, dict[str, str]]
    ) -> dict[Key, RowValues]:
        records: dict[Key, RowValues] = {}
        first_rows: dict[Key, int] = {}
        for row in rows:
            if row.surplus:
                message = f"Found {found(row.surplus[0])} under no heading. Put quotes round a cell that holds a comma."
                self.faults.append(Fault(message, file, row.number))
                continue
            key = _key(row, schema, keys)
            if key and first_rows.setdefault(key, row.number) != row.number:
                message = f"Row {first_rows[key]} already gives {'-'.join(map(str, key))}. Keep one of the two."
                self.faults.append(Fault(message, file, row.number, keys[0]))
            try:
                records[key] = schema.load(beneath.get(key, {}) | row.cells)
            except ValidationError as error:
                messages = {column: texts[0] for column, texts in error.messages_dict.items()}
                if beneath and key not in beneath:
                    messages = _new_row_messages(messages, row, keys[0], beneath)
                self.faults += [Fault(message, file, row.number, column) for column, message in messages.items()]
        return records


def _rows(raw: bytes, schema: Schema, keys: Sequence[str]) -> list[Row]:
    values = [column for column in schema.fields if column not in keys]
    rows = read_rows(raw, keys, [*keys, *values], [name for name in IGNORED if name not in values])
    for row in rows:
        # Sorting a sheet can move its header down, and the rows above must not pass for a title.
        if row.above_header and _is_data(row, schema, keys):
            raise DataError(Fault("This data stands above the header. Move the header to the top.", row=row.number))
        if values and row.cells.keys().isdisjoint(values):
            raise DataError(Fault(f"The header names no value; expected any of {', '.join(values)}."))
    return [row for row in rows if not row.above_header]


def _is_data(row: Row, schema: Schema, keys: Sequence[str]) -> bool:
    """Whether a row above the header is data, not a title. A title can pass for a new name, so that needs values."""
    key, cell = _key(row, schema, keys), schema.fields[keys[0]]
    if key and (key[0] not in cell.bundled if isinstance(cell, KeyName) else isinstance(cell, Text)):
        return sum(map(bool, row.cells.values())) > 1 and not schema.validate(row.cells)
    return bool(key)


def _new_row_messages(messages: dict[str, str], row: Row, key: str, known: Iterable[Key]) -> dict[str, str]:
    """The messages for a row whose key is not bundled. Missing columns are blamed on the key, as a likely typo."""
    given = {column: message for column, message in messages.items() if column in row.cells}
    if missing := [column for column in messages if column not in given]:
        hint = did_you_mean(row.cells[key], (str(name) for name, *_ in known))
        given.setdefault(key, f"{found(row.cells[key])} is new, so it also needs {', '.join(missing)}.{hint}")
    return given


def _key(row: Row, schema: Schema, keys: Sequence[str]) -> Key:
    """What the row is about, or () if that cannot be read. Sorted, since a border is the same from either side."""
    try:
        return tuple(sorted(schema.fields[key].deserialize(row.cells[key]) for key in keys))
    except ValidationError:
        return ()
