"""Writes the events with which a fork or a resumed game parts from its parent's log."""

import secrets
from collections.abc import Mapping, Sequence

from domain.chance.secret_throws import Redeals
from domain.errors import Refusal, UnusableInput
from domain.events import Event
from domain.seating.disputes.judge import judge
from domain.seating.lineage import Descended, Redealt
from domain.seating.state import Created, Joined
from replay.audit.rejudge import rejudge
from replay.log.entry import Entry
from replay.projection.fold import WholeLog, match_at, steps
from replay.projection.history import LogPast
from replay.projection.sealed import hides_throw, lacking
from replay.views.names import bot_name
from workers.bots import check_live_seating
from workers.commands.append import now
from workers.engine.dice import DiceCup
from workers.engine.log_writer import REFEREE, LogWriter


class ForkWriter(LogWriter):
    """A ``LogWriter`` whose ``entries`` begin with another game's."""

    @classmethod
    def of(cls, log: Sequence[Entry]) -> "ForkWriter":
        """A writer that goes on from ``log``. A step that was cut short is finished, so no roll is thrown again."""
        fork_writer = cls(match_at(WholeLog(log), len(log)), log[-1].hash, time=now(), entries=list(log))
        *_, last = steps(log)
        if hides_throw(last[0]) and len(last) == 1:
            advice = f"Fork it at position {last[0].position - 1}, or use a longer archive."
            raise UnusableInput(f"{withheld_words(last[0])}, and the log stops before what came of it. {advice}")
        judged = _following(log, last[0])
        if [event.fact.name for event in judged[: len(last) - 1]] == [entry.type for entry in last[1:]]:
            for event in judged[len(last) - 1 :]:
                fork_writer._write(event, last[0].author)
        return fork_writer

    def descend(self, fact: Descended) -> None:
        """Write the fact that parts from the parent, a new dice chain, and the bots' joins."""
        about = self.match.edition.game.about
        check_live_seating(about, fact.bots, fact.dice, self.match.edition.setup.options)
        self.note(fact)
        if fact.dice == "server":
            self.cup = DiceCup({})
            self.note(self.cup.commit(fact.name))
        for seat, kind in fact.bots.items():
            self.note(Joined(seat, bot_name(kind, about), secrets.token_hex(16)), seat)

    def adopt(self, readings: Mapping[str, str]) -> None:
        """Adopt the readings, before any play. Whoever forks holds every seat, and so consents for each."""
        chosen = self.match.edition.game.about.select(readings)
        proposer, *others = self.match.seats
        for reading in readings:
            if chosen.get(reading) != self.match.readings.get(reading):
                self._order(proposer, f"propose adopt {reading}={chosen[reading]} because the fork asks what if")
                if others:
                    self._order(others[0], f"agree {len(self.match.seating.business.proposals)}")

    def redeal(self, unseen: Entry) -> None:
        """Call for new secret throws in place of those that the fork lacks. ``unseen`` is the first such entry."""
        rules = self.match.rules
        try:
            if not isinstance(rules, Redeals):
                raise Refusal("fork", "This game cannot deal it afresh.")
            events = rules.redeal(self.match.state)
        except Refusal as refusal:
            advice = "Fork at a position before the first secret throw, or once the game is over."
            raise UnusableInput(f"{withheld_words(unseen)}. {refusal.reason} {advice}") from None
        for event in [Event(Redealt([entry.position for entry in lacking(self.entries)])), *events]:
            self._write(event, REFEREE)

    def _order(self, seat: str, motion: str) -> None:
        self._write_step(judge(self.match, seat, motion, LogPast(self._log, self.time)), seat)


def _following(log: Sequence[Entry], first: Entry) -> Sequence[Event]:
    """The events that the rules give after a step's first entry. If they now refuse it, the step stays as logged."""
    if first.order is None and first.type != Created.name:
        return []
    return rejudge(log, [first], match_at(WholeLog(log), first.position - 1)).events[1:]


def withheld_words(entry: Entry) -> str:
    whose = f" of {' and '.join(entry.seal.seats)}" if entry.seal and entry.seal.seats else ""
    return f"Position {entry.position} has a sealed secret{whose} that is withheld here"
