"""Any error in reading or playing a game, in the one form that commands and routes report."""

from dataclasses import dataclass

from domain.errors import Refusal, Unreadable
from domain.record import RecordError
from domain.view.glossary import is_numbered
from replay.log.archive_file import ArchiveError
from replay.log.verify import BrokenLog

CHAIN = "chain"
"""What a failure gives as its rule when the log does not verify."""


@dataclass(frozen=True, slots=True)
class Failure:
    """Why an audit, or any other reading of a game, stopped short."""

    line: int | None
    rule: str
    message: str
    unusable: bool
    """The input could not be understood, as against being understood and found wrong."""

    @classmethod
    def of(cls, error: Exception) -> "Failure":
        if isinstance(error, RecordError):
            return cls(error.line, error.rule, error.message, unusable=not error.illegal)
        if isinstance(error, Refusal):
            return cls(None, error.rule, str(error), unusable=isinstance(error, Unreadable))
        if isinstance(error, BrokenLog):
            return cls(None, CHAIN, str(error), unusable=False)
        if isinstance(error, ArchiveError):
            return cls(error.line, "archive", error.message, unusable=True)
        return cls(None, "input", str(error), unusable=True)

    def __str__(self) -> str:
        where = f"Line {self.line}: " if self.line else ""
        cited = f" (Rule {self.rule}.)" if is_numbered(self.rule) and not self.unusable else ""
        return f"{where}{self.message}{cited}"
