"""Turns a user's files into a game's log."""
