"""The commands that change a stored game, and the one handler that runs them."""
