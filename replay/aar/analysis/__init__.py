"""Reads a log for its story."""
