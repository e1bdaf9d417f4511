"""The rulebook, a file for each chapter or section. ``sequence`` says which of them is due."""
