"""Judges a recorded game again, and reports where the log differs from today's rules."""

from replay.audit.auditor import audit
from replay.audit.report import Audit, audit_view, ruling_view
from replay.audit.words import audit_lines

__all__ = ["Audit", "audit", "audit_lines", "audit_view", "ruling_view"]
