"""The replay viewer: a game's frames, and the pages in ``static/`` that draw them."""
