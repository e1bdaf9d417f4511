"""Turns judged steps into chained entries. Live games, typed records and selfplay are all written by this."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from domain.chance import secret_throws, throws
from domain.errors import OutOfTurn, Refusal
from domain.events import Event, Fact, Secret
from domain.games import game_named
from domain.match import Edition, Match, Step
from domain.seating.disputes.facts import (
    OLD_RULES,
    Answered,
    BusinessFact,
    Challenged,
    Declined,
    Proposed,
    Rewound,
    UmpireAccepted,
)
from domain.seating.disputes.judge import judge
from domain.seating.disputes.motions import is_business, proposed_in, read_motion
from domain.seating.disputes.state import RULE, UMPIRE
from domain.seating.standing_orders import StandingChanged
from domain.seating.state import Created
from domain.spelling import leading_name
from domain.waiting import Decision, Draw, Roll, Waiting
from replay.log.codec import fact_fields, ruling_fields
from replay.log.entry import GENESIS, Entry, Seal, commitment_to, digest
from replay.projection.fold import WholeLog, match_at
from replay.projection.history import LogPast
from replay.projection.sealed import holds_secrets
from workers.engine.dice import DiceCup

REFEREE = "referee"
DICE = "dice"
TALK = (Challenged, Answered, Proposed, Declined, UmpireAccepted)
"""Dispute events that leave the game as it was, and so must work even where its rules code fails."""


@dataclass
class LogWriter:
    """Moves ``match`` on in place and collects the new ``entries``. It stores nothing itself."""

    match: Match
    head: str
    """The hash of the last entry."""
    cup: DiceCup | None = None
    """Needed only with server dice."""
    time: str | None = None
    earlier: Callable[[], Sequence[Entry]] = list
    """Reads the entries from before this writer began. Only disputes and rewinds need them."""
    entries: list[Entry] = field(default_factory=list)
    old_rules: bool = False
    """Judge and store disputes by the rules of 0.2.0, for a typed record that was written under them."""

    @classmethod
    def create(cls, created: Created, cup: DiceCup | None = None, time: str | None = None) -> "LogWriter":
        """A new game, run on until it waits for a seat or a declared die."""
        match = Match.before_play(Edition(game_named(created.game), created.setup))
        log_writer = cls(match, GENESIS, cup, time)
        for event in [Event(created), *match.rules.open()]:
            log_writer._write(event, REFEREE)
        if cup and created.dice == "server":
            log_writer.note(cup.commit("created"))
        log_writer.run_on()
        return log_writer

    def order(self, seat: str | None, order: str, waive: frozenset[str] = frozenset()) -> None:
        """Judge and write an order or a declared throw, then run on. A ``Refusal`` leaves all as it was."""
        thrown = self._awaited_throw(seat) if throws.is_throw(order) else None
        self._check_not_prying(seat, order)
        past = self._past(order)
        step = secret_throws.sealed(thrown, judge(self.match, seat, order, past, waive))
        opening = step.events[0].fact
        reopens = isinstance(opening, Rewound) and self.match.summary().result
        self._write_step(step, seat or DICE, waived=sorted(waive))
        if reopens and self.cup and self.match.seating.dice == "server":
            # A restore gives a finished game no new chain, though its links may have been shown since the backup.
            self.note(self.cup.commit("reopened"))
        if not isinstance(opening, TALK):
            self.run_on(standing=not self._leaves_question_open(opening))

    def _past(self, order: str) -> LogPast:
        """The log as the judging of ``order`` may read it."""
        return LogPast(self._log, self.time, self.old_rules)

    def _awaited_throw(self, seat: str | None) -> Waiting:
        """What the game waits for, if ``seat`` may declare a throw.

        The seat is checked before the throw is read, since a refusal of a secret draw could say what is in the cup.
        """
        if self.match.seating.dice == "server":
            asking = [usage for verb, usage in self.match.edition.game.about.verbs.items() if verb in ("roll", "draw")]
            hint = f"To call for one, write: {'; or '.join(asking)}" if asking else ""
            raise Refusal("dice", "The server throws the dice in this game, so no roll or draw can be declared.", hint)
        waiting = self.match.waiting()
        if seat and isinstance(waiting, Roll | Draw) and waiting.secret:
            throwers = (waiting.seat,) if waiting.seat else waiting.secret
            if seat not in throwers:
                found = f"It is for {' or '.join(throwers)}, not {seat}, to throw for {waiting.purpose}."
                raise OutOfTurn(waiting.rule, found)
        return waiting

    def _check_not_prying(self, seat: str | None, order: str) -> None:
        """Refuse a remedy that gives an order for another seat with secrets, since trying it could reveal them."""
        if seat is None or not is_business(order):
            return
        remedy = read_motion(order)
        if remedy.verb == "propose":
            remedy = proposed_in(remedy)
        elif seat != UMPIRE or self.time is None:
            return  # Whoever types a record knows its secrets.
        if remedy.verb != "allow":
            return
        whose = leading_name(remedy.unquoted, self.match.seats)[0] or self.match.awaited()
        if whose != seat and whose in self.match.seats and holds_secrets(self._log(), whose, seat):
            hint = f"{whose} can propose it, for {seat} to agree."
            raise Refusal(RULE, f"{whose} holds secrets, so nobody else can put forward an order for it.", hint)

    def _leaves_question_open(self, opening: Fact[Any]) -> bool:
        """Whether standing orders must not answer now: after a rewind, or when another seat changes its own."""
        return isinstance(opening, Rewound) or (
            isinstance(opening, StandingChanged) and opening.seat != self.match.awaited()
        )

    def _log(self) -> list[Entry]:
        return [*self.earlier(), *self.entries]

    def note(self, fact: Fact[Any], author: str = REFEREE) -> None:
        """Write a fact that no rule judges, such as a seat's joining or a step that was played elsewhere."""
        self._write(Event(fact), author)

    def run_on(self, standing: bool = True) -> None:
        """Take every step that needs no player: those with one legal answer, standing orders, the server's throws."""
        while waiting := self.match.waiting():
            forced = waiting.forced if isinstance(waiting, Decision) else self.match.forced()
            if forced and not secret_throws.is_secret(waiting):
                seat = waiting.seat if isinstance(waiting, Decision) else None
                self._write_step(self.match.decide(seat, forced), seat or DICE, forced=True)
            elif standing and isinstance(waiting, Decision) and (order := self.match.standing_order()):
                self._write_step(self.match.decide(waiting.seat, order), waiting.seat, standing=True)
            elif not isinstance(waiting, Decision) and self.cup and self.match.seating.dice == "server":
                self._throw(waiting, self.cup)
            else:
                return

    def _throw(self, waiting: Roll | Draw, cup: DiceCup) -> None:
        seating = self.match.seating
        while (link := cup.next_link(seating)) is None:
            self.note(cup.commit("restored" if seating.links_left else "spent"))
        if not waiting.secret:
            self._write_step(self.match.resolve(throws.proved(waiting, seating, link)), DICE)
        elif seating.root is None:
            self.note(cup.commit("secret"))
        else:
            leaf, path = cup.next_leaf(seating)
            step = self.match.resolve(throws.proved(waiting, seating, leaf))
            self._write_step(secret_throws.sealed(waiting, step, link, path), DICE)

    def _write_step(self, step: Step, author: str, **envelope: Any) -> None:
        first, *rest = step.events
        self._write(first, author, order=step.order, **envelope)
        for event in rest:
            self._write(event, author)

    def _write(self, event: Event, author: str, **envelope: Any) -> None:
        fact = event.fact
        entry = Entry(
            position=self.match.position + 1,
            type=fact.name,
            version=OLD_RULES if self.old_rules and isinstance(fact, BusinessFact) else fact.version,
            author=author,
            time=self.time,
            data=fact_fields(fact),
            ruling=ruling_fields(event.ruling),
            hash="",
            **envelope,
            **(self._sealed(event.secret) if event.secret else {}),
        ).chained_to(self.head)
        secret = event.secret.fact if event.secret else None
        self.match.apply(fact, secret, opens_step=entry.order is not None, state_at=self._state_at)
        self.match.seating.holders.update(entry.holders)
        self.head = entry.hash
        self.entries.append(entry)

    def _state_at(self, position: int) -> Any:
        return match_at(WholeLog(self._log()), position).state

    def _sealed(self, secret: Secret) -> dict[str, Any]:
        contents = {
            "type": secret.fact.name,
            "version": secret.fact.version,
            "data": fact_fields(secret.fact),
            "ruling": ruling_fields(secret.ruling),
        }
        # No server saw a typed record or selfplay, and the same input must give the same bytes.
        contents["salt"] = secrets.token_hex(16) if self.time else digest(self.head, contents)[:32]
        return {"seal": Seal(list(secret.seats), commitment_to(contents)), "secret": contents}
