"""How the game is shown: its board, sheets and words."""
