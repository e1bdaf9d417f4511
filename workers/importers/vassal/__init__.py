"""Reads VASSAL modules, saves and logs as a game at the open table. No code outside this folder knows that format."""
