"""The procedures, a file for each part of the text."""
