"""Reads a printed table that an owner typed as CSV, with headings down the first column and along the header."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from marshmallow import ValidationError

from config.errors import DataError, Fault, found
from config.readers.cells import Cell, Choice, Text, plain
from config.readers.csv_rows import DELIMITERS, IGNORED, heading_of, is_comment, split, unclosed
from config.readers.headings import Numbers

Lines = dict[int, list[str]]
"""The cells of each row that holds any, by the row's number in the file."""

_WHOLE = re.compile(r"([+-]?[0-9]+)[.,]0+")
# What a spreadsheet makes of a range such as 2-4, of odds such as 3:1, and of a result such as -1/D.
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_MANGLED = re.compile(
    rf"\d+-{_MONTH}(-\d+)?|{_MONTH}-\d+|\d{{4}}-\d\d-\d\d.*|\d+[/.]\d+[/.]\d{{4}}"
    r"|\d+:0\d(:00)?( [ap]m)?|#[a-z/0]+[!?]|#n/a",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Grid:
    """A table of the base game, which is not ours to bundle. Its file is ``NAME.csv``."""

    name: str
    title: str = ""
    corner: str = "roll"
    """What the first column holds."""
    columns: Sequence[str] = ()
    """The only headings that the game looks under, if it knows them."""
    cell: Cell[str] | None = None
    """What a result may be, if not any short text."""
    row: Cell[str] = field(default_factory=Numbers)
    """What a row's heading may be."""
    column: Cell[str] = field(default_factory=Text)
    """What a column's heading may be, where ``columns`` cannot list them."""

    @property
    def file(self) -> str:
        return f"{self.name}.csv"

    def blank(self) -> bytes:
        """The file for an owner to fill in."""
        hint = "" if self.columns else f" Put the table's column headings after '{self.corner}'."
        remark = f"# {self.title or self.name}: one row for each {self.corner}.{hint}".replace('"', "'")
        return f'"{remark}"\n{",".join([self.corner, *self.columns])}\n'.encode()

    def read(self, text: str) -> dict[str, dict[str, str]]:
        """The result under each row and column heading. An empty cell is left out, so the players are asked for it."""
        lines = _lines(text, self.corner)
        if not lines:
            return {}
        top = _header_row(lines, self.corner)
        faults = [
            Fault("This data stands above the header. Move the header to the top.", row=number)
            for number, cells in lines.items()
            if number < top and len(cells) > 1 and re.fullmatch(r"[-+<>=≤≥0-9 ]+", plain(cells[0]))
        ]
        columns = self._headings(top, lines[top], faults)
        if faults:
            raise DataError(*faults)
        table: dict[str, dict[str, str]] = {}
        first_rows: dict[str, int] = {}
        for number, cells in lines.items():
            if number <= top or cells == lines[top]:
                continue
            if len(cells) == 1 and any(mark in cells[0] for mark in DELIMITERS):
                faults.append(Fault("This row is all in one cell. Separate its cells as the header does.", row=number))
            elif len(cells) > 1:
                heading = _value(self.row, cells[0], Fault("", row=number, column=self.corner), faults)
                if (first := first_rows.setdefault(heading.casefold(), number)) != number and heading:
                    faults.append(Fault(f"Row {first} already gives {heading}. Keep one of the two.", row=number))
                table[heading] = self._results(number, cells, columns, faults)
        if not faults and isinstance(self.row, Numbers):
            for heading in self.row.hidden(list(table)):
                message = f"Other rows cover all of {heading}, so it would never be used. Give each number one row."
                faults.append(Fault(message, row=first_rows[heading.casefold()], column=self.corner))
        if faults:
            raise DataError(*faults)
        return {heading: results for heading, results in table.items() if results}

    def _headings(self, row: int, cells: list[str], faults: list[Fault]) -> dict[int, str | None]:
        """The heading of each column that has one. That of a column of remarks is None."""
        columns: dict[int, str | None] = {}
        kind = Choice(self.columns) if self.columns else self.column
        for index, text in enumerate(cells[1:], 1):
            place = Fault("", row=row, column=str(index + 1))
            if heading_of(text) in IGNORED:
                columns[index] = None
            elif text and (heading := _value(kind, text, place, faults)):
                if heading.casefold() in {other.casefold() for other in columns.values() if other}:
                    faults.append(Fault("This column is given twice. Keep one.", row=row, column=heading))
                columns[index] = heading
        return columns

    def _results(
        self, row: int, cells: list[str], columns: dict[int, str | None], faults: list[Fault]
    ) -> dict[str, str]:
        results = {}
        for index, text in enumerate(cells[1:], 1):
            if text and index not in columns:
                message = f"Found {found(text)} under no heading. Put quotes round a cell that holds a comma."
                faults.append(Fault(message, row=row))
            elif text and (column := columns[index]):
                results[column] = _value(self.cell or Text(), text, Fault("", row=row, column=column), faults)
        return results


def _value(kind: Cell[str], text: str, place: Fault, faults: list[Fault]) -> str:
    typed = plain(text)
    try:
        if _MANGLED.fullmatch(typed):
            raise ValidationError(
                f"Found {found(text)}, which a spreadsheet seems to have turned into a date, a time or an error. "
                "Format the cells as text, and type it again."
            )
        return str(kind.deserialize(whole[1] if (whole := _WHOLE.fullmatch(typed)) else typed))
    except ValidationError as error:
        faults.append(Fault(str(error.messages[0]), row=place.row, column=place.column))
        return ""


def _lines(text: str, corner: str) -> Lines:
    """Split at the delimiter that sets the corner's heading apart, or else at that which splits the most rows."""

    def merit(rows: list[list[str]]) -> tuple[bool, int]:
        split_rows = [cells for cells in _trimmed(rows).values() if len(cells) > 1]
        return any(heading_of(cells[0]) == heading_of(corner) for cells in split_rows), len(split_rows)

    rows = max((split(text, delimiter) for delimiter in DELIMITERS), key=merit)
    if rows[-1]:
        raise unclosed(rows)
    return _trimmed(rows)


def _trimmed(rows: list[list[str]]) -> Lines:
    """The rows, without remarks, a spreadsheet's "sep=" line, or the empty cells around the table."""
    filled = {
        number: [index for index, cell in enumerate(cells) if cell]
        for number, cells in enumerate(rows, 1)
        if any(cells) and not is_comment(cells) and not cells[0].startswith("sep=")
    }
    margin = min((indices[0] for indices in filled.values()), default=0)
    return {number: rows[number - 1][margin : indices[-1] + 1] for number, indices in filled.items()}


def _header_row(lines: Lines, corner: str) -> int:
    """The row that begins with the corner's heading, or else the first that is as wide as most: a title is narrower."""
    named = [number for number, cells in lines.items() if heading_of(cells[0]) == heading_of(corner)]
    if named:
        return max(named, key=lambda number: len(lines[number]))
    for number, cells in lines.items():
        if heading_of(corner) in map(heading_of, cells) and cells[0]:
            raise DataError(Fault(f"The column '{corner}' must be the first. Move it to the left.", row=number))
    widths = Counter(len(cells) for cells in lines.values() if len(cells) > 1)
    if widths:
        usual = max(widths, key=lambda width: (widths[width], width))
        top = next(number for number, cells in lines.items() if len(cells) >= usual)
        if not re.search("[0-9]", lines[top][0]) or re.search("[a-z]", lines[top][0], re.IGNORECASE):
            return top
    raise DataError(Fault(f"No row is a header. Begin the file with '{corner}' and then the column headings."))
