"""Typed records that are installed with the program."""
