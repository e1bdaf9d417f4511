"""Where a game came from, if it began as another."""
