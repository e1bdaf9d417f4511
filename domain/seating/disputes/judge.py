"""Judges business orders: who may give each, and when. No seat changes the game's past or its state alone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from domain.chance.throws import states_result
from domain.errors import OutOfTurn, Refusal
from domain.events import Event
from domain.match import Match, Step
from domain.option_names import every_seat
from domain.seating.disputes import facts
from domain.seating.disputes.history import Past, PastStep, last_act, last_word
from domain.seating.disputes.motions import REMEDIES, Motion, is_business, proposed_in, read_motion
from domain.seating.disputes.remedies import grant
from domain.seating.disputes.rewinds import aftermath, pinned_down
from domain.seating.disputes.silence import abandonment, win_by_silence
from domain.seating.disputes.state import BOTH, RULE, UMPIRE, Dispute, Proposal
from domain.seating.disputes.umpire import ACCEPTING, acceptance, check_accepted
from domain.seating.standing_orders import text_in

T = TypeVar("T")


def judge(match: Match, author: str | None, order: str, past: Past, waive: frozenset[str] = frozenset()) -> Step:
    """Judge any order: standing orders, business, or else one for the game's own rules. Raises ``Refusal``."""
    if (text := text_in(order)) is not None:
        return match.change_standing(author, text)
    if not is_business(order):
        if author in (UMPIRE, BOTH):
            raise OutOfTurn(RULE, f"Only a seat gives the game's orders, and '{author}' is none.")
        if dispute := match.seating.business.pause:
            hint = f"Settle it, or {dispute.seat} can order 'withdraw {dispute.number}'."
            raise Refusal(RULE, f"The game is paused by dispute {dispute.number}.", hint)
        if past.now and states_result(order):  # A typed record has no times, and is the table's own word.
            hint = f"Order 'propose allow {order}', for the other seat to agree."
            raise Refusal(RULE, "No seat can state a roll's result alone.", hint)
        return match.decide(author, order, waive)
    motion = read_motion(order)
    logged = ACCEPTING if motion.verb == "accept" else str(motion)
    return Step(logged, _MotionJudge(match, author or "", motion, past).events())


def step_to_undo(match: Match, seat: str, past: Past) -> PastStep:
    """The step that an ``undo`` by ``seat`` would take back. Raises ``Refusal``."""
    _check_in_play(match)
    if match.seating.business.pause:
        raise Refusal(RULE, "Nothing can be taken back while a dispute has paused the game.")
    alone = match.seats == (seat,)
    step = last_word(past, declared_dice=match.seating.dice == "declared") if alone else last_act(past)
    if step is None:
        raise Refusal(RULE, "There is no order to take back.")
    if alone or (step.kind == "order" and step.author == seat and not step.sealed):
        return step
    what = {"throw": "a roll or a draw", "verdict": "a verdict"}.get(step.kind, f"{step.author}'s order")
    hint = "To go further back, order 'propose rewind before POSITION'."
    raise Refusal(RULE, f"Position {step.first} is {what}, which cannot be taken back alone.", hint)


@dataclass
class _MotionJudge:
    """Judges one business order."""

    match: Match
    author: str
    motion: Motion
    past: Past

    def events(self) -> list[Event]:
        verb = self.motion.verb
        if self._is_umpire and verb in (*REMEDIES, "agree", "decline") and self.past.now and not self.past.old_rules:
            check_accepted(self.match)
        if verb in REMEDIES:
            return self._decide()
        if self.author not in self.match.seats and not (self._is_umpire and verb in ("answer", "agree", "decline")):
            raise OutOfTurn(RULE, f"Only a seat can {verb}.")
        if verb == "propose" and self._is_alone:
            return self._grant(pinned_down(self.match, proposed_in(self.motion), self.past), self.match.seats)
        if verb == "agree":
            return self._agree()
        if verb == "undo":
            return self._undo()
        handlers: dict[str, Callable[[], facts.BusinessFact]] = {
            "challenge": self._challenge,
            "answer": self._answer,
            "withdraw": self._withdraw,
            "propose": self._propose,
            "decline": self._decline,
            "accept": lambda: acceptance(self.match, self.author),
            "resign": self._resign,
            "abandon": self._end_in_silence,
            "win-by-silence": self._end_in_silence,
        }
        return [Event(handlers[verb]())]

    @property
    def _is_umpire(self) -> bool:
        # A typed record has no tokens: whoever it calls the umpire was one.
        return self.author == UMPIRE and (self.match.seating.business.umpire or self.match.seating.dice == "declared")

    @property
    def _is_alone(self) -> bool:
        """Whether the author has the only seat. There is then nobody else to agree, so its word grants a remedy."""
        return self.match.seats == (self.author,)

    def _dispute(self, number: int) -> Dispute:
        dispute = _numbered(self.match.seating.business.disputes, number, "dispute")
        if dispute.outcome:
            raise Refusal(RULE, f"Dispute {number} is closed: {dispute.outcome}.")
        return dispute

    def _proposal(self) -> Proposal:
        proposal = _numbered(self.match.seating.business.proposals, self.motion.number, "proposal")
        if proposal.lapsed and not self.past.old_rules:
            found = f"Proposal {proposal.number} has lapsed: it would drop play that {proposal.seat} had not seen."
            raise Refusal(RULE, found, f"Order 'propose {proposal.remedy}' to ask for it afresh.")
        if not (proposal.open or proposal.lapsed):
            raise Refusal(RULE, f"Proposal {proposal.number} is no longer open.")
        return proposal

    def _challenge(self) -> facts.Challenged:
        at, last = self.motion.number, self.match.position
        if not 1 <= at <= last:
            raise Refusal(RULE, f"There is no position {at}: this game's last is {last}.")
        number, pauses = len(self.match.seating.business.disputes) + 1, "pause" in self.motion.detail.casefold()
        return facts.Challenged(number, self.author, at, self.motion.reason, pauses)

    def _answer(self) -> facts.Answered:
        return facts.Answered(self._dispute(self.motion.number).number, self.author, self.motion.reason)

    def _withdraw(self) -> facts.Withdrawn:
        dispute = self._dispute(self.motion.number)
        if dispute.seat != self.author:
            raise Refusal(RULE, f"Only {dispute.seat}, who raised dispute {dispute.number}, can withdraw it.")
        return facts.Withdrawn(dispute.number, self.author)

    def _propose(self) -> facts.Proposed:
        remedy = pinned_down(self.match, proposed_in(self.motion), self.past)
        verdict = self._grant(remedy, self.match.seats)[0].fact  # What could not be granted is not worth asking for.
        assert isinstance(verdict, facts.Verdict)
        number = len(self.match.seating.business.proposals) + 1
        return facts.Proposed(number, self.author, verdict.remedy, remedy.reason, remedy.dispute)

    def _agree(self) -> list[Event]:
        proposal = self._proposal()
        if proposal.seat == self.author:
            raise Refusal(RULE, "A proposal needs the other seat's consent, or the umpire's.")
        verb, _, detail = proposal.remedy.partition(" ")
        by = [UMPIRE] if self._is_umpire else [proposal.seat, self.author]
        return self._grant(Motion(verb, detail, proposal.dispute, proposal.reason), by, proposal)

    def _decline(self) -> facts.Declined:
        proposal = self._proposal()
        return facts.Declined(proposal.number, self.author, own=proposal.seat == self.author)

    def _decide(self) -> list[Event]:
        speaks_for_all = self._is_alone or (self.author == BOTH and self.match.seating.dice != "server")
        if not (self._is_umpire or speaks_for_all):
            raise Refusal(RULE, "No seat can do that alone.", f"Order 'propose {self.motion}', for the other to agree.")
        return self._grant(
            pinned_down(self.match, self.motion, self.past), [UMPIRE] if self._is_umpire else self.match.seats
        )

    def _grant(self, remedy: Motion, by: Sequence[str], proposal: Proposal | None = None) -> list[Event]:
        if remedy.dispute:
            self._dispute(remedy.dispute)
        author, number = (proposal.seat, proposal.number) if proposal else (self.author, None)
        return grant(self.match, remedy, list(by), self.past, author, number)

    def _undo(self) -> list[Event]:
        to = step_to_undo(self.match, self.author, self.past).first - 1
        undone = facts.Rewound(to=to, by=[self.author], remedy="undo")
        return [Event(undone), *aftermath(self.match, to, self.past).events]

    def _resign(self) -> facts.Concluded:
        _check_in_play(self.match)
        # A solitaire player resigns to the side that the rules play, if an option could have seated it.
        sides = (*self.match.seats, *every_seat(self.match.edition.game.about))
        winner = next((seat for seat in sides if seat != self.author), None)
        return facts.Concluded(
            kind="resignation", winner=winner, by=[self.author], remedy="resign", reason=self.motion.reason
        )

    def _end_in_silence(self) -> facts.Concluded:
        _check_in_play(self.match)
        ending = abandonment if self.motion.verb == "abandon" else win_by_silence
        return ending(self.match, self.author, self.past)


def _check_in_play(match: Match) -> None:
    if match.summary().result:
        raise Refusal(RULE, "The game is over.")


def _numbered(items: Sequence[T], number: int, noun: str) -> T:
    if not 1 <= number <= len(items):
        raise Refusal(RULE, f"There is no {noun} {number}: this game has had {len(items)}.")
    return items[number - 1]
