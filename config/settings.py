"""What an operator sets, through the environment."""

import os

from platformdirs import user_data_path

SQLITE = "sqlite:///"


def store_url() -> str:
    """``STAFFRIDE_STORE``, or else a SQLite file in the user's data folder."""
    default = user_data_path("staffride", appauthor=False) / "games.sqlite3"
    return os.environ.get("STAFFRIDE_STORE", "").strip() or f"{SQLITE}{default}"
