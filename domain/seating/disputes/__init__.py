"""The table's own business, the same in every game: disputes, verdicts, taking back, and ending by choice."""
