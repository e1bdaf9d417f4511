"""Chooses what a report tells, and in which chapters."""
