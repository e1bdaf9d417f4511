"""The game as a reader sees it: the board, the scene and the events in words."""
