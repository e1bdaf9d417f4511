"""The errata, a file for each part of the game."""
