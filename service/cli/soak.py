"""``soak``: many bot games, each checked against all that must always hold."""

import sys
from collections.abc import Iterator, Sequence
from multiprocessing import Pool
from pathlib import Path
from random import Random

import click

from domain.errors import UnusableInput
from domain.game import About
from domain.games import game_named
from domain.option_names import in_words
from replay.views.names import invents
from service.cli.support.options import game_options, options_in
from service.cli.support.terminal import FOUND, say
from workers.bots import bots_for
from workers.engine.new_game import set_up
from workers.soak import Finding, Trial, run_trial, unseen
from workers.soak.pairs import option_pairs


@click.command("soak")
@click.argument("game")
@click.option("--scenario", help="Only this scenario.")
@click.option("--random", "random_games", type=click.IntRange(0), default=100, help="Random games a scenario (100).")
@click.option("--best", "best_games", type=click.IntRange(0), default=50, help="Games of the best bot a scenario (50).")
@game_options
@click.option("--pairs", is_flag=True, help="Instead, selfplay each pair of options. Only --thorough checks them.")
@click.option("--sample", type=click.IntRange(1), metavar="N", help="With --pairs, only N of them, always the same.")
@click.option("--thorough", is_flag=True, help="Also read back each game's archive, record and snapshots.")
@click.option("--keep", type=click.Path(file_okay=False, path_type=Path), help="A folder for the games' archives.")
def soak_command(
    game: str,
    scenario: str | None,
    random_games: int,
    best_games: int,
    options: Sequence[str],
    pairs: bool,
    sample: int | None,
    thorough: bool,
    keep: Path | None,
) -> None:
    """Let bots play many games, and check, verify and audit each."""
    about = game_named(game).about
    scenarios = [about.scenario(scenario)] if scenario else list(about.scenarios)
    wanted = options_in(about, options)
    set_up(game, wanted, scenario)  # Options that cannot be had are refused once, and not in every game.
    if pairs:
        games = [(next(iter(bots_for(game))), seed, wanted | pair) for seed, pair in _pairs(about, sample)]
    elif sample:
        raise UnusableInput("--sample picks among the pairs of options, so give --pairs with it.")
    else:
        counts = {next(iter(bots_for(game))): best_games} | {"random": random_games}
        games = [(bot, seed, wanted) for bot, count in counts.items() for seed in range(1, count + 1)]
    checked = thorough or not pairs
    trials = [
        Trial(game, one, bot, seed, keep, taken, checked, thorough) for one in scenarios for bot, seed, taken in games
    ]
    if keep:
        keep.mkdir(parents=True, exist_ok=True)
    with Pool() as pool, click.progressbar(pool.imap(run_trial, trials), len(trials), "Playing") as progress:
        findings = list(progress)
    say(_report(about, findings, pairs))
    if any(finding.fault for finding in findings):
        sys.exit(FOUND)


def _pairs(about: About, sample: int | None) -> list[tuple[int, dict[str, str]]]:
    """The pairs of options to play, each with a seed that is the same in a sample as in the whole run."""
    pairs = list(enumerate(option_pairs(about), 1))
    if not pairs:
        raise UnusableInput(f"{about.title} has fewer than two options, so there is no pair to play.")
    return sorted(Random(about.id).sample(pairs, min(sample or len(pairs), len(pairs))), key=lambda pair: pair[0])


def _report(about: About, findings: Sequence[Finding], each: bool) -> Iterator[str]:
    for finding in findings:
        if finding.fault:
            yield f"{finding.trial}: {finding.fault}"
        elif each:
            verdict = f"refused. {finding.refusal}" if finding.refusal else "played."
            yield f"{in_words(finding.trial.options)}: {verdict}"
    played = [finding for finding in findings if not finding.refusal]
    if refused := len(findings) - len(played):
        yield f"{refused} of {len(findings)} pairs were refused with a reason."
    passed = "passed every check" if all(finding.trial.checked for finding in played) else "reached their end"
    yield f"{sum(not finding.fault for finding in played)} of {len(played)} games {passed}."
    if invents(about):
        yield "The bots invented plausible facts for whatever a player would read from the table."
    yield f"Never occurred: {', '.join(unseen(about.id, findings)) or 'nothing'}."
