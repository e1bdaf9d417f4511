"""New games that go on from another's log: a sandbox from any position, or an imported game from its end.

The parent is never written to, and none of its private values is read, so its coming dice stay unknown. A new game's
links are handed round and its end opens its seals, so it takes no secret from a game that is still being played.
"""

from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from domain.errors import UnusableInput
from domain.match import Match
from domain.seating.disputes.facts import Concluded
from domain.seating.disputes.state import UMPIRE
from domain.seating.lineage import Forked, Resumed
from domain.seating.registry import SECRET_THROWS
from replay.commentary.current import has_ended, open_commentary, renumbered, visible_to, without_personal
from replay.log.archive import Archive, Comment
from replay.log.codec import edition_of
from replay.log.entry import Entry
from replay.log.lazy import LazyFiles
from replay.log.store import Store
from replay.pictures.served import named_by
from replay.projection.fold import WholeLog, live_line, match_at, steps
from replay.projection.inherited_secrets import lenders, original_of
from replay.projection.sealed import lacking
from workers.commands.append import KeyedWrite
from workers.commands.fork_writer import ForkWriter, withheld_words
from workers.commands.messages import Accepted, Fork, Resume
from workers.commands.seats.tokens import SPECTATOR, hash_of, new_token

WHAT_IF = "What if: "

Tokens = dict[str, str]


def plan_fork(game_id: str, parent: Archive, at: int | None = None, **wanted: Any) -> tuple[Fork, Tokens]:
    """The ``Fork`` command, and the new tokens whose hashes it holds."""
    _check_playable(parent)
    log = parent.entries[: fork_point(parent.entries, len(parent.entries) if at is None else at)]
    if _has_secrets(log) and (lenders(log) or not has_ended(parent.entries)):
        log = _without_secrets(log)
    tokens = _tokens(log, wanted.get("bots", {}))
    inherited = _inheritance(parent, log, open_commentary(parent), tokens)
    return Fork(game_id, title=parent.title, **inherited, **wanted), tokens


def plan_resume(game_id: str, parent: Archive, **wanted: Any) -> tuple[Resume, Tokens]:
    _check_playable(parent)
    log = parent.entries
    tokens = _tokens(log, wanted.get("bots", {}))
    if match_at(WholeLog(log), len(log)).seating.business.umpire:
        tokens[UMPIRE] = new_token()
    return Resume(game_id, **_inheritance(parent, log, without_personal(parent.commentary), tokens), **wanted), tokens


def fork_point(log: Sequence[Entry], at: int) -> int:
    """The end of the last whole step at or before ``at``, but after the set-up and before any resignation."""
    if not 0 <= at <= len(log):
        raise UnusableInput(f"There is no position {at}: this game's last is {len(log)}.")
    ends = [step[-1].position for step in steps(takewhile(lambda entry: entry.type != Concluded.name, log))]
    return max((end for end in ends if end <= at), default=ends[0])


def _check_playable(parent: Archive) -> None:
    edition_of(parent.entries[0]).check_playable()


def _has_secrets(log: Sequence[Entry]) -> bool:
    return any(entry.secret for entry in log)


def _without_secrets(log: Sequence[Entry]) -> list[Entry]:
    return [entry.seen_by(()) for entry in log]


def _tokens(log: Sequence[Entry], bots: Mapping[str, str]) -> Tokens:
    seats = Match.before_play(edition_of(log[0])).seats
    return {holder: new_token() for holder in (*seats, SPECTATOR) if holder not in bots}


def _inheritance(parent: Archive, log: Sequence[Entry], comments: Sequence[Comment], tokens: Tokens) -> dict[str, Any]:
    return {
        "parent": parent.id,
        "pictures_of": parent.id,
        "entries": log,
        "commentary": renumbered([comment for comment in comments if comment.at <= len(log)]),
        "token_hashes": {holder: hash_of(token) for holder, token in tokens.items()},
    }


def fork(store: Store, command: Fork, pictures: Mapping[str, bytes]) -> Accepted:
    fork_writer = ForkWriter.of(command.entries)
    title = command.title or fork_writer.match.seating.title or fork_writer.match.edition.game.about.title
    fork_writer.descend(Forked(title=WHAT_IF + title.removeprefix(WHAT_IF), **_origin(store, command)))
    fork_writer.adopt(command.readings)
    if unseen := _unseen_throw(command.entries):
        fork_writer.redeal(unseen)
    return _begin(store, command, fork_writer, pictures)


def resume(store: Store, command: Resume, pictures: Mapping[str, bytes]) -> Accepted:
    if (parent := store.head(command.parent)) and not parent.read_only and parent.result is None:
        raise UnusableInput(
            f"The game {parent.id} is being played in this store, so there is nothing to resume. "
            "For a lost token, use 'staffride reseat'; to try something out, fork it."
        )
    confidential = _has_secrets(command.entries) or any(comment.private for comment in command.commentary)
    if confidential and original_of(store, command.entries[-1]):
        public = renumbered(visible_to(command.commentary, ()))
        command = replace(command, entries=_without_secrets(command.entries), commentary=public)
        if any(lacking(command.entries)):
            raise UnusableInput(
                "This is a copy of a game that is being played in this store, and resuming it would open that game's "
                "secrets. To try something out, fork it."
            )
    _check_secrets(command.entries)
    fork_writer = ForkWriter.of(command.entries)
    if fork_writer.match.summary().result:
        raise UnusableInput("This game is over, so it cannot be resumed. Fork it at an earlier position instead.")
    fork_writer.descend(Resumed(**_origin(store, command)))
    return _begin(store, command, fork_writer, pictures)


def _origin(store: Store, command: Fork | Resume) -> dict[str, Any]:
    last, parent = command.entries[-1], store.head(command.parent)
    return {
        "parent": parent.id if parent and parent.listed else None,
        "at": last.position,
        "hash": last.hash,
        "dice": command.dice,
        "bots": command.bots,
    }


def _check_secrets(log: Sequence[Entry]) -> None:
    """Refuse a log that lacks one of the game's own secrets. Standing orders may be lacking, since they can lapse."""
    if entry := next(lacking(log), None):
        raise UnusableInput(
            f"{withheld_words(entry)}, and the game cannot go on without it. Ask the old server's operator for the "
            "whole archive ('staffride export --whole'), and give that to 'staffride resume'."
        )


def _unseen_throw(log: Sequence[Entry]) -> Entry | None:
    """The first secret that is lacking and may have come of a secret throw. One that a seat only chose can lapse."""
    live, _ = live_line(log)
    thrown = next((one.position for one in log if one.type in SECRET_THROWS and one.position in live), len(log))
    return next((entry for entry in lacking(log) if entry.position > thrown), None)


def _begin(store: Store, command: Fork | Resume, fork_writer: ForkWriter, pictures: Mapping[str, bytes]) -> Accepted:
    """Store the new game, its commentary and art in one append. A second run finds the first one's receipt."""
    fork_writer.run_on()
    write = KeyedWrite(store, command.game_id, "create", command.token_hashes, command.retry)
    return write.append(
        fork_writer,
        command.token_hashes,
        public=command.public,
        listed=command.listed,
        comments=command.commentary,
        pictures=LazyFiles({name: name for name in named_by(command.entries, pictures)}, pictures.__getitem__),
    )
