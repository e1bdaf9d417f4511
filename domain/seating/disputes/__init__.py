"""Business: the orders that are the same in every game, for disputes, verdicts, taking back and ending by choice."""
