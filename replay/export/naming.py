"""Names for exported files."""

import re
from unicodedata import normalize

LONGEST_STEM = 40


def file_stem(title: str) -> str:
    """A title as the start of a file's name that every system and forum takes, such as ``coree-1950``."""
    letters = normalize("NFKD", title.replace("'", "")).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall("[a-z0-9]+", letters))[:LONGEST_STEM].rstrip("-") or "game"
