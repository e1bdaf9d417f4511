"""The shapes in which any game is shown. The viewer and the reports know these, and no game."""
