"""The report of a game at an open table. No rules say what a step meant, so it tells only what was said and seen."""
