"""Reads a CSV file into numbered rows, whatever its delimiter, title lines and order of columns."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from config.errors import DataError, Fault, found
from config.readers.text import decode_text

DELIMITERS = ",;\t|"
# Room for the owner's remarks, and for sources, which only the bundled files may claim.
IGNORED = ("notes", "note", "remarks", "comment", "comments", "source", "printed")


@dataclass(frozen=True)
class Row:
    number: int
    cells: dict[str, str]
    surplus: list[str]  # cells under no heading
    above_header: bool  # a title, as a rule


def read_rows(raw: bytes, keys: Sequence[str], columns: Sequence[str], ignored: Sequence[str]) -> list[Row]:
    """Every row but the header, which must name the keys and may name the other columns, in any order."""
    lines, start = _find_header(decode_text(raw), keys, columns)
    if lines[-1]:
        raise unclosed(lines)
    header = [heading_of(cell) for cell in lines[start]]
    if faults := _header_faults(header, start + 1, columns, ignored):
        raise DataError(*faults)
    return [
        _row(number, header, cells, ignored, number <= start)
        for number, cells in enumerate(lines, 1)
        if any(cells) and not is_comment(cells) and [heading_of(cell) for cell in cells] != header
    ]


def _find_header(text: str, keys: Sequence[str], columns: Sequence[str]) -> tuple[list[list[str]], int]:
    """Split the text at the delimiter that gives the best header, so that a title above it does no harm."""
    candidates = []
    for delimiter in DELIMITERS:
        lines = split(text, delimiter)
        for index, cells in enumerate(lines):
            headings = set(map(heading_of, cells))
            if headings.issuperset(keys):
                candidates.append((len(headings.intersection(columns)), lines, index))
    if not candidates:
        raise DataError(
            Fault(f"No row is a header that names {' and '.join(keys)}. Begin the file with: {','.join(columns)}")
        )
    _, lines, index = max(candidates, key=lambda candidate: candidate[0])
    return lines, index


def split(text: str, delimiter: str) -> list[list[str]]:
    """The cells of each row. The last row is an added empty one, unless an open quote has swallowed it."""
    reader = csv.reader(io.StringIO(text + "\n\n"), delimiter=delimiter, skipinitialspace=True)
    try:
        return [[cell.strip() for cell in cells] for cells in reader]
    except csv.Error as error:
        raise DataError(Fault(f"This is not CSV ({error}). Look for an unclosed quote.", row=reader.line_num)) from None


def unclosed(lines: list[list[str]]) -> DataError:
    return DataError(Fault('A quote (") opens in this row and never closes. Close or remove it.', row=len(lines)))


def heading_of(cell: str) -> str:
    return re.sub(r"[\s_-]+", "_", cell.casefold())


def _header_faults(header: list[str], row: int, columns: Sequence[str], ignored: Sequence[str]) -> list[Fault]:
    faults = []
    for index, heading in enumerate(header):
        if heading and heading not in (*columns, *ignored):
            message = f"Found the heading {found(heading)}; expected one of {', '.join(columns)}, or {ignored[0]}."
            faults.append(Fault(message, row=row, column=str(index + 1)))
        elif heading in columns and heading in header[:index]:
            faults.append(Fault("This column is given twice. Keep one.", row=row, column=heading))
    return faults


def is_comment(cells: list[str]) -> bool:
    return cells[0] == "#" or cells[0].startswith("# ")  # a spreadsheet's "#REF!" is a fault, not a comment


def _row(number: int, header: list[str], cells: list[str], ignored: Sequence[str], above_header: bool) -> Row:
    pairs = list(zip_longest(header, cells, fillvalue=""))
    return Row(
        number,
        {heading: cell for heading, cell in pairs if heading and heading not in ignored},
        [cell for heading, cell in pairs if cell and not heading],
        above_header,
    )
