"""5: the Administrative Round."""
