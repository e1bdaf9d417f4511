"""The rules of Pacific Storm 2020, a file for each part of the text."""
