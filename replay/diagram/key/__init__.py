"""The key under a report's map. It explains only what that map shows."""
