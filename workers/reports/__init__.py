"""Writes reports in the background."""
