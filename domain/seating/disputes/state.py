"""The state of a game's disputes, proposals and umpire. A rewind undoes none of it."""

from dataclasses import dataclass, field

from domain.view.scene import Result

RULE = "dispute"
"""The rule that a refusal of business names, in place of one of the game's."""
UMPIRE = "umpire"
BOTH = "both"
"""The author, in a typed record, that stands for all seats together. No token acts for it."""


@dataclass
class Dispute:
    number: int
    seat: str
    at: int
    reason: str
    pauses: bool
    answers: list[tuple[str, str]] = field(default_factory=list)
    """Who said what."""
    outcome: str | None = None
    """The remedy that settled it, or ``withdrawn``. ``None`` while it is open."""


@dataclass
class Proposal:
    number: int
    seat: str
    remedy: str
    reason: str
    dispute: int | None
    open: bool = True
    lapsed: bool = False
    """It asked for a rewind, and play went on before it was answered."""

    @property
    def verb(self) -> str:
        return self.remedy.partition(" ")[0]

    @property
    def ends_game(self) -> bool:
        return self.verb in ("tie", "award")


@dataclass
class Business:
    disputes: list[Dispute] = field(default_factory=list)
    proposals: list[Proposal] = field(default_factory=list)
    umpire: bool = False
    accepted: list[str] = field(default_factory=list)
    """The seats that have accepted the person who is now the umpire."""
    silence_days: int = 0
    """After this many days of silence the seat that waits may take the win, or abandon the game. 0 is never."""
    readings: dict[str, str] = field(default_factory=dict)
    """The readings adopted since the game began."""
    conclusion: Result | None = None

    @property
    def pause(self) -> Dispute | None:
        return next((one for one in self.disputes if one.pauses and one.outcome is None), None)

    def lapse_rewinds(self) -> None:
        """Close each open proposal to rewind, since it would now drop play that its proposer had not seen."""
        for proposal in self.proposals:
            if proposal.open and proposal.verb == "rewind":
                proposal.open, proposal.lapsed = False, True
