"""An owner's CSV files laid over the bundled ones, row by row, with every fault collected."""

import csv
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from marshmallow import Schema, ValidationError

from config.errors import DataError, Fault, found
from config.tables import Row, read_rows

Record = dict[str, Any]
Key = tuple[Any, ...]

# Room for the owner's remarks, and for sources, which only the bundled files may claim.
_IGNORED = ("notes", "note", "comment", "comments", "source", "printed")


@dataclass
class Sheets:
    bundled: Mapping[str, bytes]
    overlay: Mapping[str, bytes]
    faults: list[Fault] = field(default_factory=list)

    def merged(self, file: str, schema: Schema, *keys: str) -> list[Record]:
        """The bundled rows, with the owner's cells in place of those that have the same key and column."""
        rows = _rows(self.bundled[file], schema, keys)
        records = self._load(file, rows, schema, keys, {})
        if file in self.overlay:
            beneath = {key: row.cells for key, row in zip(records, rows, strict=True)}
            records |= self._load(file, self._owners_rows(file, schema, keys), schema, keys, beneath)
        return list(records.values())

    def replaced(self, file: str, schema: Schema, *keys: str) -> list[Record]:
        """The owner's rows if there is such a file, and otherwise the bundled ones."""
        rows = (
            self._owners_rows(file, schema, keys) if file in self.overlay else _rows(self.bundled[file], schema, keys)
        )
        return list(self._load(file, rows, schema, keys, {}).values())

    def bundled_cells(self, file: str) -> list[dict[str, str]]:
        return list(csv.DictReader(self.bundled[file].decode().splitlines()))

    def note(self, file: str, error: DataError) -> None:
        self.faults += [replace(fault, file=file) for fault in error.faults]

    def is_sound(self, file: str) -> bool:
        return all(fault.file != file for fault in self.faults)

    def _owners_rows(self, file: str, schema: Schema, keys: Sequence[str]) -> list[Row]:
        try:
            return _rows(self.overlay[file], schema, keys)
        except DataError as error:
            self.note(file, error)
            return []

    def _load(
        self, file: str, rows: list[Row], schema: Schema, keys: Sequence[str], beneath: Mapping[Key, dict[str, str]]
    ) -> dict[Key, Record]:
        records: dict[Key, Record] = {}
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
                # With no readable key there is no bundled row to supply the columns that the file leaves out.
                self.faults += [
                    Fault(messages[0], file, row.number, column)
                    for column, messages in error.messages_dict.items()
                    if key or column in row.cells
                ]
        return records


def _rows(raw: bytes, schema: Schema, keys: Sequence[str]) -> list[Row]:
    return read_rows(raw, keys, list(dict.fromkeys([*keys, *schema.fields])), ignored=_IGNORED)


def _key(row: Row, schema: Schema, keys: Sequence[str]) -> Key:
    """What the row is about, or () if that cannot be read. Sorted, since a border is the same from either side."""
    try:
        return tuple(sorted(schema.fields[key].deserialize(row.cells[key]) for key in keys))
    except ValidationError:
        return ()
