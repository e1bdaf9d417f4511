"""The errors for a user's files, which say what is wrong and where."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Fault:
    """One problem in a file. Rows count from 1 at the top of the file, as a spreadsheet shows them."""

    message: str
    file: str = ""
    row: int | None = None
    column: str = ""

    def __str__(self) -> str:
        places = (self.file, self.row and f"row {self.row}", self.column and f"column {self.column}")
        where = ", ".join(place for place in places if place)
        return f"{where}: {self.message}" if where else self.message


class DataError(Exception):
    """Files that cannot be used. Its text gives every fault, one a line."""

    def __init__(self, *faults: Fault) -> None:
        super().__init__(*faults)
        self.faults = list(faults)

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


def found(text: str) -> str:
    """A user's text as a message quotes it: short, on one line and without control characters."""
    if not text:
        return "nothing"
    return repr(text if len(text) <= 40 else text[:40] + "…")
