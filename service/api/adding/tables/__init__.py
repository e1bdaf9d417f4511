"""Setting up a table: previews of its parts, and creating the game."""
