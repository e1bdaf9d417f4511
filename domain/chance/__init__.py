"""Rolls and draws: what was thrown, how it is proved, and how a secret one is sealed."""
