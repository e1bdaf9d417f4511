"""``soak``: many bot games, each checked against all that must always hold."""

import sys
from multiprocessing import Pool
from pathlib import Path

import click

from domain.games import game_named
from service.cli.terminal import FOUND, say
from workers.bots import bots_for
from workers.soak import Trial, run_trial, unseen


@click.command("soak")
@click.argument("game")
@click.option("--scenario", help="Only this scenario.")
@click.option("--random", "random_games", type=click.IntRange(0), default=100, help="Random games a scenario (100).")
@click.option("--best", "best_games", type=click.IntRange(0), default=50, help="Games of the best bot a scenario (50).")
@click.option("--keep", type=click.Path(file_okay=False, path_type=Path), help="A folder for the games' archives.")
def soak_command(game: str, scenario: str | None, random_games: int, best_games: int, keep: Path | None) -> None:
    """Let bots play many games, and check, verify and audit each."""
    about = game_named(game).about
    scenarios = [about.scenario(scenario)] if scenario else list(about.scenarios)
    counts = {next(iter(bots_for(game))): best_games} | {"random": random_games}
    trials = [
        Trial(game, one, bot, seed, keep)
        for bot, count in counts.items()
        for one in scenarios
        for seed in range(1, count + 1)
    ]
    if keep:
        keep.mkdir(parents=True, exist_ok=True)
    with Pool() as pool, click.progressbar(pool.imap(run_trial, trials), len(trials), "Playing") as progress:
        findings = list(progress)
    faults = [finding for finding in findings if finding.fault]
    passed = f"{len(findings) - len(faults)} of {len(findings)} games passed every check."
    missed = f"Never occurred: {', '.join(unseen(game, findings)) or 'nothing'}."
    say([*(f"{finding.trial}: {finding.fault}" for finding in faults), passed, missed])
    if faults:
        sys.exit(FOUND)
