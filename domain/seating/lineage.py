"""The facts that mark a fork or a resumed game. Up to one of these, its log is its parent's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from domain.seating.state import DiceMode, Seating, SeatingFact
from domain.view.captions import Caption

LAPSED = "lapsed"
"""The outcome of a dispute that was open when its game was forked."""


@dataclass(frozen=True, kw_only=True)
class Descended(SeatingFact):
    """This game parts from the game ``parent``. ``at`` is the last position that they share, and ``hash`` its hash.

    Version 1 named every parent, and a fork of that version kept whatever secrets its maker could see.
    """

    version = 2
    parent: str | None
    """The parent's id, if it is listed. An unlisted game's id may be all that keeps strangers out."""
    at: int
    hash: str
    dice: DiceMode
    bots: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def upgrade(cls, version: int, data: Mapping[str, Any]) -> Mapping[str, Any]:
        return data if version == 1 else super().upgrade(version, data)

    def _clear(self, state: Seating, **kept: Any) -> None:
        """Reset the seating, but for ``kept``: drop the joins, dice chain, standing orders and accepted umpire."""
        fresh = Seating(dice=self.dice, bots=dict(self.bots), throws=state.throws, business=state.business, **kept)
        fresh.parent = {"id": self.parent, "position": self.at, "hash": self.hash}
        fresh.business.accepted.clear()
        vars(state).update(vars(fresh))


@dataclass(frozen=True, kw_only=True)
class Forked(Descended, name="forked"):
    title: str

    def apply(self, state: Seating) -> None:
        self._clear(state, title=self.title)
        business = state.business
        business.umpire, business.silence_days = False, 0
        for dispute in business.disputes:
            dispute.outcome = dispute.outcome or LAPSED
        for proposal in business.proposals:
            proposal.open = False


@dataclass(frozen=True, kw_only=True)
class Resumed(Descended, name="resumed"):
    def apply(self, state: Seating) -> None:
        people = {seat: name for seat, name in state.players.items() if seat not in state.bots}
        self._clear(state, title=state.title, players=people)


@dataclass(frozen=True)
class Redealt(SeatingFact, name="redealt"):
    """A fork lacked some of its parent's secret throws. The game's events that follow make them afresh."""

    lacked: Sequence[int] = ()
    """The positions whose secrets are replaced. Any that the fork kept still count, for whoever forks it in turn."""


def lineage_caption(fact: Descended) -> Caption:
    """The caption of a fork or resumption. It does not name the parent, so that no report gives its id away."""
    what = "What if: a sandbox is forked" if isinstance(fact, Forked) else "Play is resumed"
    origin = f"position {fact.at} of another game ({fact.hash[:12]}…)"
    return Caption(f"{what} from {origin}, with new seats and {fact.dice} dice.", "table")
