"""Loads a table-side game's data: the lists that its rules print, and the tables that an owner supplies.

A game's package declares one ``TableSide``. Its data is ``data[LIST][KEY][COLUMN]`` and
``data["tables"][TABLE][ROW][COLUMN]``, with the sources named ``LIST KEY COLUMN`` and ``table TABLE row ROW``.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, get_args

from marshmallow import Schema

from config.errors import DataError, Fault, found
from config.games.loader import Source
from config.readers.cells import Cell, KeyName
from config.readers.grids import Grid
from config.readers.merge import DataFiles, RowValues
from config.readers.text import decode_text

__all__ = ["Grid", "Listing", "TableSide"]


@dataclass(frozen=True)
class Listing:
    """A list in ``NAME.csv``. Each bundled row gives its ``source``, and may name cells that are ``printed``."""

    name: str
    key: str
    columns: Mapping[str, Cell[Any]] | type[Schema] = field(default_factory=dict)
    """The cell type of each column. If the key has none here, it is any short name, in any letter case."""
    replaces: bool = False
    """Whether an owner's file is the whole list. Otherwise its cells are laid over the bundled ones."""

    @property
    def file(self) -> str:
        return f"{self.name}.csv"

    def blank(self) -> bytes:
        return f"{','.join(dict.fromkeys([self.key, *self._schema([]).fields]))}\n".encode()

    def read(self, files: DataFiles) -> dict[str, RowValues]:
        schema = self._schema([row[self.key] for row in files.bundled_cells(self.file)])
        records = (files.replaced if self.replaces else files.merged)(self.file, schema, self.key)
        return {str(record.pop(self.key)): record for record in records}

    def named_values(self, rows: Mapping[str, RowValues]) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for key, row in rows.items():
            values |= {f"{self.name} {key} {column}": row[column] for column in row} or {f"{self.name} {key}": True}
        return values

    def sources(self, files: DataFiles) -> dict[str, str]:
        sources: dict[str, str] = {}
        for (key, record), cells in zip(self.read(files).items(), files.bundled_cells(self.file), strict=True):
            source = cells.get("source") or ""
            if source not in get_args(Source):
                expected = ", ".join(get_args(Source))
                raise DataError(Fault(f"Found {found(source)} as the source of {key}; expected {expected}.", self.file))
            sources |= dict.fromkeys(self.named_values({key: record}), source)
            sources |= {f"{self.name} {key} {column}": "printed" for column in (cells.get("printed") or "").split()}
        return sources

    def _schema(self, bundled: Sequence[str]) -> Schema:
        base = self.columns if isinstance(self.columns, type) else Schema.from_dict(dict(self.columns))
        return base() if self.key in base().fields else base.from_dict({self.key: KeyName(bundled)})()


@dataclass(frozen=True)
class TableSide:
    """The loader of a table-side game. Only a list with bundled rows needs a bundled file."""

    lists: Sequence[Listing] = ()
    tables: Sequence[Grid] = ()

    @property
    def FILES(self) -> tuple[str, ...]:
        return tuple(self.BLANKS)

    @property
    def BLANKS(self) -> Mapping[str, bytes]:
        parts: list[Listing | Grid] = [*self.lists, *self.tables]
        return {part.file: part.blank() for part in parts}

    def read_tables(self, files: DataFiles) -> dict[str, Any]:
        lists = {listing.name: listing.read(files) for listing in self.lists}
        return lists | {"tables": {grid.name: _owners_table(grid, files) for grid in self.tables}}

    def bundled_sources(self, files: DataFiles) -> dict[str, str]:
        self.read_tables(files)
        if files.faults:
            raise DataError(*files.faults)
        sources = {name: source for listing in self.lists for name, source in listing.sources(files).items()}
        return {name: source for name, source in sources.items() if source != "reconstructed"}

    def named_values(self, data: Mapping[str, Any]) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for listing in self.lists:
            values |= listing.named_values(data[listing.name])
        for name, table in data["tables"].items():
            values |= {f"table {name} row {heading}": results for heading, results in table.items()}
        return values


def _owners_table(grid: Grid, files: DataFiles) -> dict[str, dict[str, str]]:
    try:
        return grid.read(decode_text(files.overlay.get(grid.file, b"")))
    except DataError as error:
        files.add_faults(grid.file, error)
        return {}
