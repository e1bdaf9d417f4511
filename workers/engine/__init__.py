"""Plays a game on and writes its entries. It stores nothing itself."""
