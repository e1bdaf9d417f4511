"""The open table: a game with no rules, at which any game can be kept."""
