"""Plays bot games and checks all that must hold of any game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from domain.errors import UnusableInput
from domain.games import game_named
from domain.option_names import in_words, sorted_out
from replay.log.archive import Archive
from replay.log.archive_file import write_archive
from replay.log.entry import Entry
from workers.bots.selfplay import Stuck, selfplay
from workers.soak import coree1950, history
from workers.soak.witness import Breach, Played, play

__all__ = ["LOG_CHECKS", "Breach", "Finding", "Played", "Trial", "play", "run_trial", "unseen"]

STRIDE = 200
"""At each decision one listed order in this many is tried, and at least one of each verb."""
BY_CONSENT = ["corrected", "fact-corrected", "struck", "throws-stand"]
"""Events that only a verdict brings about, and so no game between bots."""
GAME_CHECKS: dict[str, list[Callable[[Sequence[Entry]], None]]] = {"coree1950": [coree1950.check_stacking]}
"""By game, checks of its rules that use none of its rules code. Each raises ``Breach``."""


def the_games_own_checks_pass(played: Played) -> None:
    log = played.archive.entries
    for check in GAME_CHECKS.get(log[0].data["game"], ()):
        check(log)


QUICK_CHECKS: list[Callable[[Played], None]] = [
    history.walking_gives_the_live_state,
    the_games_own_checks_pass,
    history.the_log_verifies,
    history.the_audit_agrees,
]
"""The checks that a fault in a game's rules could fail. The others test the log's code, the same in every game."""

LOG_CHECKS = [
    *QUICK_CHECKS,
    history.rebuilding_gives_the_live_state,
    history.snapshots_give_the_live_state_both_ways,
    history.the_archive_reads_back,
    history.the_record_reads_back,
]


@dataclass(frozen=True)
class Trial:
    game: str
    scenario: str
    bot: str
    seed: int
    keep: Path | None = None
    """A folder for the game's archive."""
    options: Mapping[str, str] = field(default_factory=dict)
    checked: bool = True
    """Make the checks. If not, the game need only reach its end under ``selfplay``, which is several times quicker."""
    thorough: bool = False
    """Also rebuild the game in every way, and read back its archive and its record."""

    def __str__(self) -> str:
        options = f", with {in_words(self.options)}" if self.options else ""
        return f"scenario {self.scenario}, {self.bot} bots, seed {self.seed}{options}"


@dataclass(frozen=True)
class Finding:
    trial: Trial
    fault: str | None = None
    verbs: frozenset[str] = frozenset()
    events: frozenset[str] = frozenset()
    refusal: str | None = None
    """Why the game cannot be created with the trial's options. That is no fault."""


def run_trial(trial: Trial) -> Finding:
    about = game_named(trial.game).about
    try:
        # Only a conflict that the options state is a refusal. A set-up that fails for any other reason is a fault.
        bots = dict.fromkeys(about.seats_for(sorted_out(about, trial.options.items())[1]), trial.bot)
    except UnusableInput as refusal:
        return Finding(trial, refusal=str(refusal))
    try:
        archive = _played(trial, bots)
    except (Breach, Stuck) as fault:
        return Finding(trial, str(fault))
    except Exception as fault:  # A crash in the rules is a finding too, and the other games should still be played.
        return Finding(trial, repr(fault))
    if trial.keep:
        (trial.keep / f"{trial.scenario}-{trial.bot}-{trial.seed}.jsonl").write_bytes(write_archive(archive))
    log = archive.entries
    verbs = frozenset(entry.order.split()[0] for entry in log if entry.order)
    return Finding(trial, None, verbs, frozenset(entry.type for entry in log))


def _played(trial: Trial, bots: Mapping[str, str]) -> Archive:
    if not trial.checked:
        return selfplay(trial.game, trial.scenario, trial.seed, bots, trial.options)
    played = play(trial.game, trial.scenario, trial.seed, STRIDE, bots, trial.options)
    for check in LOG_CHECKS if trial.thorough else QUICK_CHECKS:
        check(played)
    return played.archive


def unseen(game: str, findings: Sequence[Finding]) -> list[str]:
    """The game's kinds of order and event that none of the trials met."""
    rules = game_named(game)
    verbs = set(rules.about.verbs).difference(*(finding.verbs for finding in findings))
    events = set(rules.facts).difference(BY_CONSENT, *(finding.events for finding in findings))
    return [f"order '{verb}'" for verb in sorted(verbs)] + [f"event '{event}'" for event in sorted(events)]
