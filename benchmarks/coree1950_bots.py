"""How the Corée 1950 bot plays scenario 1: against the random bot, and against itself beside the real 1950.

staffride soak coree1950 --keep games
python benchmarks/coree1950_bots.py games
"""

from collections import Counter
from collections.abc import Sequence
from multiprocessing import Pool
from pathlib import Path

import click

from domain.games.coree1950.terms import SEOUL, TAEGU, month_of
from replay.log.archive_file import read_archive
from replay.log.entry import Entry
from workers.bots.selfplay import selfplay

SOUTH_EAST = {"77", "78", "79", "80", "84", "85", "86", "87", "88", "89", "93", "94", "95", "96"}
"""The Pusan perimeter and the zones that touch it."""


def milestones(log: Sequence[Entry]) -> set[str]:
    reached, month = set(), "June"
    for entry in log:
        data = entry.data
        match entry.type:
            case "turn-began":
                month = month_of(data["turn"])
            case "captured" if data["seat"] == "NO":
                if SEOUL in data["zones"] and not any(name.startswith("Seoul") for name in reached):
                    reached.add(f"Seoul first falls in {month}")
                if SOUTH_EAST.intersection(data["zones"]) and month in ("July", "August", "September"):
                    reached.add("NO reaches the south-east by September")
                if TAEGU in data["zones"]:
                    reached.add("Taegu falls")
            case "landed" if data["offensive"]:
                reached.add("An offensive landing succeeds")
            case "china-entered":
                reached.add("China intervenes")
            case "game-ended":
                reached.add(f"Result: {data['winner'] or 'nobody'} wins")
    return reached


def duel(seat: str, seed: int) -> bool:
    bots = {"NO": "random", "SU": "random", seat: "general"}
    return bool(selfplay("coree1950", "1", seed, bots).entries[-1].data["winner"] == seat)


@click.command(help=__doc__)
@click.argument("games", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--duels", default=20, help="Games against the random bot, from each seat.")
def main(games: Path, duels: int) -> None:
    files = sorted(games.glob("1-general-*.jsonl"))
    counts = Counter(name for file in files for name in milestones(read_archive(file.read_bytes()).entries))
    for name, count in sorted(counts.items()):
        click.echo(f"{name}: {count} of {len(files)}")
    with Pool() as pool:
        for seat in ("NO", "SU"):
            wins = sum(pool.starmap(duel, [(seat, seed) for seed in range(1, duels + 1)]))
            click.echo(f"The general bot as {seat} beats the random bot: {wins} of {duels}")


if __name__ == "__main__":
    main()
