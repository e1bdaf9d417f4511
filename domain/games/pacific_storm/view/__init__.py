"""Turns states and facts into scenes and words."""
