"""Reads the files that users write: bytes as text, and CSV files as checked rows and tables."""
