"""The routes behind the home page: lists of games, their small maps, and renaming and deleting one."""
