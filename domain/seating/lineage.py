"""Where a game came from, if it began as another. Its log is its parent's up to one of these facts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from domain.seating.state import DiceMode, Seating, SeatingFact
from domain.view.captions import Caption

LAPSED = "lapsed"
"""The outcome of a dispute that was open when its game was forked."""


@dataclass(frozen=True, kw_only=True)
class Descended(SeatingFact):
    """Play moves to a new table. ``hash`` is that of position ``at``, the last taken from the game ``parent``.

    Version 1 named every parent, and a fork of that version kept whatever secrets its maker could see.
    """

    version = 2
    parent: str | None
    """Given only if that game is listed, since the id of an unlisted one may be all that keeps strangers out."""
    at: int
    hash: str
    dice: DiceMode
    bots: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def upgrade(cls, version: int, data: Mapping[str, Any]) -> Mapping[str, Any]:
        return data if version == 1 else super().upgrade(version, data)

    def _clear(self, state: Seating, **kept: Any) -> None:
        """Whatever is not named stays behind: the joins, the dice chain, standing orders and trust in the umpire."""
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
    """It names no parent, so that no report does."""
    what = "What if: a sandbox is forked" if isinstance(fact, Forked) else "Play is resumed"
    origin = f"position {fact.at} of another game ({fact.hash[:12]}…)"
    return Caption(f"{what} from {origin}, with new seats and {fact.dice} dice.", "table")
