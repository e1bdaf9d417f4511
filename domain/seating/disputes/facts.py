"""The facts of disputes, proposals and verdicts. Each begins a step, so the audit can judge it again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from domain.seating.disputes.state import Dispute, Proposal
from domain.seating.state import Seating, SeatingFact
from domain.view.scene import Result

OLD_RULES = 1
"""The version of the business that releases up to 0.2.0 stored."""


class BusinessFact(SeatingFact):
    """A fact of a dispute, proposal or verdict. Unlike other seating facts, it always comes of an order.

    Its version also says which release's rules for business it was judged by: see ``Past.old_rules``.
    """

    version = 2

    @classmethod
    def upgrade(cls, version: int, data: Mapping[str, Any]) -> Mapping[str, Any]:
        return data if version == OLD_RULES else super().upgrade(version, data)


@dataclass(frozen=True)
class Challenged(BusinessFact, name="challenged"):
    dispute: int
    seat: str
    at: int
    reason: str
    pauses: bool

    def apply(self, state: Seating) -> None:
        state.business.disputes.append(Dispute(self.dispute, self.seat, self.at, self.reason, self.pauses))


@dataclass(frozen=True)
class Answered(BusinessFact, name="answered"):
    dispute: int
    author: str
    text: str

    def apply(self, state: Seating) -> None:
        state.business.disputes[self.dispute - 1].answers.append((self.author, self.text))


@dataclass(frozen=True)
class Withdrawn(BusinessFact, name="withdrawn"):
    dispute: int
    seat: str

    def apply(self, state: Seating) -> None:
        _close(state, self.dispute, "withdrawn")


@dataclass(frozen=True)
class Proposed(BusinessFact, name="proposed"):
    proposal: int
    seat: str
    remedy: str
    reason: str
    dispute: int | None

    def apply(self, state: Seating) -> None:
        state.business.proposals.append(Proposal(self.proposal, self.seat, self.remedy, self.reason, self.dispute))


@dataclass(frozen=True)
class Declined(BusinessFact, name="declined"):
    proposal: int
    author: str
    own: bool = False
    """Its proposer withdrew it."""

    def apply(self, state: Seating) -> None:
        _answer(state, self.proposal)


@dataclass(frozen=True)
class UmpireAccepted(BusinessFact, name="umpire-accepted"):
    """``seat`` gave the check word of the person who joined as umpire. The word itself is never logged."""

    seat: str

    def apply(self, state: Seating) -> None:
        state.business.accepted.append(self.seat)


@dataclass(frozen=True, kw_only=True)
class Verdict(BusinessFact):
    """A remedy, granted ``by`` every seat or by the umpire."""

    by: Sequence[str]
    remedy: str
    reason: str = ""
    dispute: int | None = None
    proposal: int | None = None

    def apply(self, state: Seating) -> None:
        if self.proposal:
            _answer(state, self.proposal)
        if self.dispute:
            _close(state, self.dispute, self.remedy)


@dataclass(frozen=True, kw_only=True)
class LetStand(Verdict, name="let-stand"):
    pass


@dataclass(frozen=True, kw_only=True)
class Rewound(Verdict, name="rewound"):
    """Play goes on from position ``to``: the projection skips the game's own facts between there and here.

    With the remedy ``undo``, it is one seat's taking back of its own order. With ``drop``, players who were
    elsewhere went back there, and nobody here judged it.
    """

    to: int
    kept: Sequence[str] = ()
    """The corrections that hold, because their facts still stand. The game's own facts follow."""
    lost: Sequence[str] = ()
    """The corrections that the game refused to make again."""

    @classmethod
    def upgrade(cls, version: int, data: Mapping[str, Any]) -> Mapping[str, Any]:
        return {"kept": [], "lost": [], **super().upgrade(version, data)}


@dataclass(frozen=True, kw_only=True)
class CorrectionOrdered(Verdict, name="correction-ordered"):
    """A correction is granted. The game's own facts follow, and make it."""


@dataclass(frozen=True, kw_only=True)
class Allowed(Verdict, name="allowed"):
    """An order is taken as played, though it breaks the rules in ``waived``. The game's own facts follow."""

    waived: Sequence[str]


@dataclass(frozen=True, kw_only=True)
class ReadingAdopted(Verdict, name="reading-adopted"):
    reading: str
    choice: str

    def apply(self, state: Seating) -> None:
        super().apply(state)
        state.business.readings[self.reading] = self.choice


@dataclass(frozen=True, kw_only=True)
class UmpireCalled(Verdict, name="umpire-called"):
    def apply(self, state: Seating) -> None:
        super().apply(state)
        state.business.umpire = True


@dataclass(frozen=True, kw_only=True)
class Concluded(Verdict, name="concluded"):
    """The game ends by choice: a ``resignation``, ``agreed draw`` or ``award``, ``abandoned``, or by ``silence``."""

    kind: str
    winner: str | None

    def apply(self, state: Seating) -> None:
        super().apply(state)
        state.business.conclusion = Result(self.winner, self.kind)


def _answer(state: Seating, number: int) -> None:
    proposal = state.business.proposals[number - 1]
    proposal.open = proposal.lapsed = False


def _close(state: Seating, dispute: int, outcome: str) -> None:
    state.business.disputes[dispute - 1].outcome = outcome
    for proposal in state.business.proposals:
        proposal.open &= proposal.dispute != dispute
