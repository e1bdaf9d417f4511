"""States and facts as scenes and words."""
