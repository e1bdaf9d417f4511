"""The map, counters and tables of Corée 1950. `data/` has a folder for each bundled version."""

from config.games.coree1950.sources import bundled_sources, named_values
from config.games.coree1950.tables import FILES, read_tables

BLANKS: dict[str, bytes] = {}

__all__ = ["BLANKS", "FILES", "bundled_sources", "named_values", "read_tables"]
