"""Settings, and each game's data with its loader."""
