"""Reads and writes records: a game, or one disputed moment, as typed text. It knows no game's own orders."""

from domain.record.model import Headers, Line, Note, Order, Record, RecordError
from domain.record.reader import read_record
from domain.record.writer import record_text

__all__ = ["Headers", "Line", "Note", "Order", "Record", "RecordError", "read_record", "record_text"]
