"""The variant's rules, a file for each part."""
