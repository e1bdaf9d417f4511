"""Puts the story into sentences."""
