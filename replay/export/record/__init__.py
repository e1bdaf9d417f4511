"""A game as a typed record, and what a record leaves out of it."""

from replay.export.record.files import record_with_files
from replay.export.record.omissions import left_out
from replay.export.record.text import write_record

__all__ = ["left_out", "record_with_files", "write_record"]
