"""How a game is kept: entries, the hash chain, the stores and the archive."""
