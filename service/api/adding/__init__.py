"""The routes that add a game: by creating, uploading or forking it."""
