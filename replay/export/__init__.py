"""Exports a game: as an archive, a typed record, an offline replay or a report."""
