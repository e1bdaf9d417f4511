"""Reads one VASSAL save or log as open-table facts. No password is in anything that it gives or raises."""

from workers.importers.vassal.log.reading import ReadLog, read_log

__all__ = ["ReadLog", "read_log"]
