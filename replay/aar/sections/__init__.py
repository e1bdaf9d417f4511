"""The parts of a report that are not narrative: maps, charts, sheets, notes and the appendix."""
