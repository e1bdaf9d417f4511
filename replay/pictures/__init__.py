"""The art of maps and pieces: how it is encoded, checked and read back."""
