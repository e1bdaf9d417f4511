"""Rebuilds a game at any position from its entries, as a given reader may see it."""
