"""Tells a player by email or webhook that a game needs them."""
