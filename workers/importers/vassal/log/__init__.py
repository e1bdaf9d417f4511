"""Reads one VASSAL save or log as open-table facts. No password is in anything that it gives or raises."""

from workers.importers.vassal.log.reading import ReadLog, read_log
from workers.importers.vassal.log.seams import changed_pieces

__all__ = ["ReadLog", "changed_pieces", "read_log"]
