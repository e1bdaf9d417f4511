"""A game as a typed record, and what a record leaves out of it."""

from replay.record_export.omissions import left_out
from replay.record_export.text import write_record

__all__ = ["left_out", "write_record"]
