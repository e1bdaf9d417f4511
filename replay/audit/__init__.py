"""Judges a recorded game again, and reports where the log differs from today's rules."""

from replay.audit.assumptions import assumed_by_position
from replay.audit.auditor import audit
from replay.audit.report import Audit, audit_view, ruling_view
from replay.audit.words import audit_lines

__all__ = ["Audit", "assumed_by_position", "audit", "audit_lines", "audit_view", "ruling_view"]
