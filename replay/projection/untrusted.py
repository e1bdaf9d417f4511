"""Replays and checks a log that came from outside. Anyone can compute hashes, so a sound chain may hold nonsense."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice

from domain.errors import StaffrideError, UnusableInput
from domain.match import Edition, Match
from domain.view.surfaces import Change, Tabletop
from replay.log.codec import edition_of, ruling_of
from replay.log.entry import Entry
from replay.log.verify import verify
from replay.projection.fold import Applied, WholeLog, steps, walk_on


@contextmanager
def blaming(position: int, what: str) -> Iterator[None]:
    """Turn whatever a game's code raises on an outside log into a message that names the position."""
    try:
        yield
    except StaffrideError:
        raise
    except Exception as fault:
        raise UnusableInput(f"Position {position}: {what} ({in_words(fault)}). The log may be damaged.") from fault


def in_words(fault: Exception) -> str:
    return f"{type(fault).__name__}: {fault}"


def usable_edition(first: Entry) -> Edition:
    """The edition that a log pins, once its rules have accepted the pinned data."""
    edition = edition_of(first)
    with blaming(first.position, "the game's pinned data cannot be used"):
        _ = edition.rules
        edition.presenter.board()
    return edition


def replayed(log: Sequence[Entry], edition: Edition) -> Iterator[Applied]:
    """``walk``, for a log that has been verified but never replayed. An error names its position."""
    return _replayed(log, Match.before_play(edition))


def replayed_steps(log: Sequence[Entry], edition: Edition) -> Iterator[tuple[list[Entry], Match, Iterator[Applied]]]:
    """Each step, the match just before it, and an iterator that applies the step's events one by one.

    It is one match throughout, changed in place. Events that the caller leaves are applied before the next step.
    """
    match = Match.before_play(edition)
    events = _replayed(log, match)
    for step in steps(log):
        applying = islice(events, len(step))
        yield step, match, applying
        deque(applying, maxlen=0)


def _replayed(log: Sequence[Entry], match: Match) -> Iterator[Applied]:
    walked = walk_on(WholeLog(log), match, len(log))
    for entry in log:
        with blaming(entry.position, f"the event '{entry.type}' cannot be replayed"):
            applied = next(walked)
        yield applied


def check(log: Sequence[Entry]) -> None:
    """Check all that a log from outside must pass to be stored.

    Raises ``BrokenLog`` if it does not verify, and ``UnusableInput`` if this release cannot replay and show it.
    """
    verify(log)
    check_replayable(log)


def check_replayable(log: Sequence[Entry]) -> None:
    """Raises ``UnusableInput`` unless every event of a verified log can be applied and shown.

    An event that gives its own change is checked by that, with no scene.
    """
    tabletop = None
    for entry, fact, match in replayed(log, usable_edition(log[0])):
        with blaming(entry.position, f"the event '{entry.type}' cannot be shown"):
            match.caption(fact, ruling := ruling_of(entry))
            if ruling:
                match.presenter.working(ruling)
            if tabletop and (change := match.change(fact)):
                _check_faces(entry.position, change, tabletop)
            else:
                tabletop = match.scene().summary.tabletop
                match.waiting()


def _check_faces(position: int, change: Change, tabletop: Tabletop) -> None:
    for piece in change.spots:
        if piece not in tabletop.faces:
            raise UnusableInput(f"Position {position}: the piece {piece[:80]!r} is moved, but is not on the table.")
