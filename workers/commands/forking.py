"""New games that go on from another's log: a sandbox from any position, or an imported game from its end.

The parent is never written to, and none of its private values is read, so its coming dice stay unknown. A new game's
links are handed round and its end opens its seals, so it takes no secret from a game that is still being played.
"""

import secrets
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from domain.chance.secret_throws import Redeals
from domain.errors import Refusal, UnusableInput
from domain.events import Event
from domain.match import Match
from domain.seating.disputes.facts import Concluded
from domain.seating.disputes.judge import judge
from domain.seating.disputes.state import UMPIRE
from domain.seating.lineage import Descended, Forked, Redealt, Resumed
from domain.seating.registry import SECRET_THROWS
from domain.seating.state import Created, Joined
from replay.audit.rejudge import rejudge
from replay.commentary.current import has_ended, open_commentary, renumbered, visible_to
from replay.log.archive import Archive, Comment
from replay.log.codec import edition_of
from replay.log.entry import Entry
from replay.log.store import Store
from replay.projection.fold import WholeLog, live_line, match_at, steps
from replay.projection.history import LogPast
from replay.projection.inherited_secrets import lenders, original_of
from replay.projection.sealed import hides_throw, lacking
from workers.bots import bot_name, check_live_seating
from workers.commands.append import Request, now
from workers.commands.messages import Accepted, Fork, Resume
from workers.commands.seats.tokens import SPECTATOR, hash_of, new_token
from workers.engine.dice import DiceCup
from workers.engine.log_writer import REFEREE, LogWriter

WHAT_IF = "What if: "

Tokens = dict[str, str]


def plan_fork(game_id: str, parent: Archive, at: int | None = None, **wanted: Any) -> tuple[Fork, Tokens]:
    """The command, and the tokens that it holds the hashes of."""
    log = parent.entries[: fork_point(parent.entries, len(parent.entries) if at is None else at)]
    if _has_secrets(log) and (lenders(log) or not has_ended(parent.entries)):
        log = _without_secrets(log)
    tokens = _tokens(log, wanted.get("bots", {}))
    return Fork(game_id, **_inheritance(parent, log, open_commentary(parent), tokens), **wanted), tokens


def plan_resume(game_id: str, parent: Archive, **wanted: Any) -> tuple[Resume, Tokens]:
    log = parent.entries
    tokens = _tokens(log, wanted.get("bots", {}))
    if match_at(WholeLog(log), len(log)).seating.business.umpire:
        tokens[UMPIRE] = new_token()
    return Resume(game_id, **_inheritance(parent, log, parent.commentary, tokens), **wanted), tokens


def fork_point(log: Sequence[Entry], at: int) -> int:
    """The end of the last whole step at or before ``at``, but after the set-up and before any resignation."""
    if not 0 <= at <= len(log):
        raise UnusableInput(f"There is no position {at}: this game's last is {len(log)}.")
    ends = [step[-1].position for step in steps(takewhile(lambda entry: entry.type != Concluded.name, log))]
    return max((end for end in ends if end <= at), default=ends[0])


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
        "entries": log,
        "commentary": renumbered([comment for comment in comments if comment.at <= len(log)]),
        "token_hashes": {holder: hash_of(token) for holder, token in tokens.items()},
    }


def fork(store: Store, command: Fork) -> Accepted:
    fork_writer = ForkWriter.of(command.entries)
    title = fork_writer.match.seating.title or fork_writer.match.edition.game.about.title
    fork_writer.descend(Forked(title=WHAT_IF + title.removeprefix(WHAT_IF), **_origin(store, command)))
    fork_writer.adopt(command.readings)
    if unseen := _unseen_throw(command.entries):
        fork_writer.redeal(unseen)
    return _begin(store, command, fork_writer)


def resume(store: Store, command: Resume) -> Accepted:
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
    return _begin(store, command, fork_writer)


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
    """The table's secrets, such as standing orders, can lapse. The game's own are part of its position."""
    if entry := next(lacking(log), None):
        raise UnusableInput(
            f"{_withheld(entry)}, and the game cannot go on without it. Ask the old server's operator for the whole "
            "archive ('staffride export --whole'), and give that to 'staffride resume'."
        )


def _unseen_throw(log: Sequence[Entry]) -> Entry | None:
    """The first secret that is lacking and may have come of a secret throw. One that a seat only chose can lapse."""
    live, _ = live_line(log)
    thrown = next((one.position for one in log if one.type in SECRET_THROWS and one.position in live), len(log))
    return next((entry for entry in lacking(log) if entry.position > thrown), None)


def _withheld(entry: Entry) -> str:
    whose = f" of {' and '.join(entry.seal.seats)}" if entry.seal and entry.seal.seats else ""
    return f"Position {entry.position} has a sealed secret{whose} that is withheld here"


def _begin(store: Store, command: Fork | Resume, fork_writer: "ForkWriter") -> Accepted:
    """One append, commentary and all. A second run finds the first one's receipt."""
    fork_writer.run_on()
    request = Request(store, command.game_id, "create", command.token_hashes, command.retry)
    return request.append(
        fork_writer, command.token_hashes, public=command.public, listed=command.listed, comments=command.commentary
    )


class ForkWriter(LogWriter):
    """A scribe whose ``entries`` begin with another game's."""

    @classmethod
    def of(cls, log: Sequence[Entry]) -> "ForkWriter":
        """A log that was cut in mid-step has that step finished, so that no roll in it is thrown again."""
        fork_writer = cls(match_at(WholeLog(log), len(log)), log[-1].hash, time=now(), entries=list(log))
        *_, last = steps(log)
        if hides_throw(last[0]) and len(last) == 1:
            advice = f"Fork it at position {last[0].position - 1}, or use a longer archive."
            raise UnusableInput(f"{_withheld(last[0])}, and the log stops before what came of it. {advice}")
        judged = _following(log, last[0])
        if [event.fact.name for event in judged[: len(last) - 1]] == [entry.type for entry in last[1:]]:
            for event in judged[len(last) - 1 :]:
                fork_writer._write(event, last[0].author)
        return fork_writer

    def descend(self, fact: Descended) -> None:
        about = self.match.edition.game.about
        check_live_seating(about, fact.bots, fact.dice, self.match.edition.setup.options)
        self.note(fact)
        if fact.dice == "server":
            self.cup = DiceCup({})
            self.note(self.cup.commit(fact.name))
        for seat, kind in fact.bots.items():
            self.note(Joined(seat, bot_name(kind, about), secrets.token_hex(16)), seat)

    def adopt(self, readings: Mapping[str, str]) -> None:
        """Whoever forks holds every seat, and so consents for each. Play waits until all the readings are in force."""
        chosen = self.match.edition.game.about.select(readings)
        proposer, *others = self.match.seats
        for reading in readings:
            if chosen.get(reading) != self.match.readings.get(reading):
                self._move(proposer, f"propose adopt {reading}={chosen[reading]} because the fork asks what if")
                if others:
                    self._move(others[0], f"agree {len(self.match.seating.business.proposals)}")

    def redeal(self, unseen: Entry) -> None:
        rules = self.match.rules
        try:
            if not isinstance(rules, Redeals):
                raise Refusal("fork", "This game cannot deal it afresh.")
            events = rules.redeal(self.match.state)
        except Refusal as refusal:
            advice = "Fork at a position before the first secret throw, or once the game is over."
            raise UnusableInput(f"{_withheld(unseen)}. {refusal.reason} {advice}") from None
        for event in [Event(Redealt([entry.position for entry in lacking(self.entries)])), *events]:
            self._write(event, REFEREE)

    def _move(self, seat: str, motion: str) -> None:
        self._write_step(judge(self.match, seat, motion, LogPast(self._log, self.time)), seat)


def _following(log: Sequence[Entry], first: Entry) -> Sequence[Event]:
    """What follows from the entry that begins a step. One that the rules now refuse stands as it was logged."""
    if first.order is None and first.type != Created.name:
        return []
    return rejudge(log, first, match_at(WholeLog(log), first.position - 1)).events[1:]
