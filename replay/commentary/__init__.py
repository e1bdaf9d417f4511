"""Notes, drawings and pictures: the second stream of a game, outside its hash chain."""
