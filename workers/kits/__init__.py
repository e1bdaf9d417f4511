"""Makes what a table is set up with, from its owner's pictures and lists, or from another game."""
