"""The one place that chooses a store. The command line imports this, so it must stay free of Flask and Plotly."""

import os
from pathlib import Path

from config.settings import SQLITE, store_url
from domain.errors import UnusableInput
from replay.log.sqlite import SqliteStore
from replay.log.store import Store


def open_store() -> Store:
    url = store_url()
    path = url.removeprefix(SQLITE)
    # The setting is not quoted back: a URL may hold a password.
    if not url.startswith(SQLITE) or path in ("", ":memory:"):
        raise UnusableInput(
            f"STAFFRIDE_STORE must name a file as {SQLITE}PATH, such as {SQLITE}games.sqlite3 "
            f"or {SQLITE}/srv/staffride/games.sqlite3. Unset it to use your data folder."
        )
    file = Path(os.path.expanduser(path)).absolute()
    if os.path.isdir(file):
        raise UnusableInput(f"STAFFRIDE_STORE names the folder {file}. Name a file in it, such as games.sqlite3.")
    return SqliteStore(file)
