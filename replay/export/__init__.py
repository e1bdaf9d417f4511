"""The forms in which a game can be taken away."""
