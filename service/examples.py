"""The games that a new server shows."""

from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from domain.games import GAMES
from examples.vassal import write_example
from replay.log.archive import Archive
from replay.log.store import Stale, Store
from workers.importers.record import transcribe
from workers.importers.uploads import unpacked
from workers.importers.vassal.chain import read_batch, store_batch

EXAMPLES = ("rulebook-example.txt", "bot-game.txt")
VASSAL_EXAMPLE = "vassal-example"


def example_archives() -> list[Archive]:
    return [_archive(name) for name in EXAMPLES]


def shown_examples() -> list[Archive]:
    """Those, and the worked example of each game that has one under its own id."""
    names = [f"{game}.txt" for game in GAMES]
    return [*(_archive(name) for name in names if files("examples").joinpath(name).is_file()), *example_archives()]


def store_vassal_example(store: Store) -> None:
    """Generate a small VASSAL game and import it, unless the store has it."""
    if store.head(VASSAL_EXAMPLE):
        return
    with TemporaryDirectory() as folder:
        write_example(Path(folder))
        with unpacked([Path(folder)]) as found, suppress(Stale):  # Another web process may be storing it too.
            store_batch(store, read_batch(found), game_id=VASSAL_EXAMPLE, listed=True)


def _archive(name: str) -> Archive:
    transcript = transcribe(files("examples").joinpath(name).read_bytes())
    if transcript.error or transcript.archive is None:
        raise RuntimeError(f"the bundled example {name} does not play") from transcript.error
    return transcript.archive
