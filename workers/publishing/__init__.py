"""Gives a stored game's report a public page, until it is withdrawn."""
