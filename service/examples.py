"""The games that a new server shows."""

from importlib.resources import files

from domain.games import GAMES
from replay.log.archive import Archive
from workers.importers.record import transcribe

EXAMPLES = ("rulebook-example.txt", "bot-game.txt")


def example_archives() -> list[Archive]:
    return [_archive(name) for name in EXAMPLES]


def shown_examples() -> list[Archive]:
    """Those, and the worked example of each game that has one under its own id."""
    names = [f"{game}.txt" for game in GAMES]
    return [*(_archive(name) for name in names if files("examples").joinpath(name).is_file()), *example_archives()]


def _archive(name: str) -> Archive:
    transcript = transcribe(files("examples").joinpath(name).read_bytes())
    if transcript.error or transcript.archive is None:
        raise RuntimeError(f"the bundled example {name} does not play") from transcript.error
    return transcript.archive
