"""Reads business orders, such as ``challenge``, ``propose`` and ``undo``, into motions."""

import re
from dataclasses import dataclass

from domain.errors import Unreadable

REMEDIES = {
    "stand": ("stand", ""),
    "rewind": ("rewind [before] POSITION", r"(before )?[0-9]{1,9}"),
    "correct": ("correct LINES", ".+"),
    "adopt": ("adopt READING=CHOICE", r"[\w-]+ ?= ?[\w-]+"),
    "allow": ("allow ORDER", ".+"),
    "award": ("award SEAT", ".+"),
    "tie": ("tie", ""),
    "umpire": ("umpire", ""),
}
_NUMBER = "[0-9]{1,9}"
MOTIONS = {
    "challenge": ("challenge POSITION [pause] because REASON", f"{_NUMBER}( pause)?"),
    "answer": ("answer DISPUTE because TEXT", _NUMBER),
    "withdraw": ("withdraw DISPUTE", _NUMBER),
    "propose": ("propose REMEDY [for DISPUTE] [because REASON]", ".+"),
    "agree": ("agree PROPOSAL", _NUMBER),
    "decline": ("decline PROPOSAL", _NUMBER),
    "accept": ("accept umpire WORD", "umpire( .+)?"),
    "undo": ("undo", ""),
    "resign": ("resign [because REASON]", ""),
    "abandon": ("abandon", ""),
    "win-by-silence": ("win-by-silence", ""),
    **{verb: (f"{usage} [for DISPUTE] [because REASON]", shape) for verb, (usage, shape) in REMEDIES.items()},
}
"""Each verb's usage, and the pattern of what follows it. No game may use these verbs for its own orders."""
NEED_A_REASON = ("challenge", "answer", "correct", "award")

# An order within a remedy may be put in quotes, so that its own "because" or "for 2" is not taken for the remedy's.
_QUOTED = rf'(?: correct| allow)?(?: {_NUMBER} ?=)? ?["“].*?["”]'
_PARTS = re.compile(rf"(\S+)({_QUOTED}|.*?)(?: for ({_NUMBER}))?(?: because (.*))?", re.IGNORECASE)
_QUOTES = re.compile(rf'({_NUMBER} ?= ?)?["“](.*)["”]')


@dataclass(frozen=True, slots=True)
class Motion:
    """A business order in its parts: ``VERB DETAIL for DISPUTE because REASON``."""

    verb: str
    detail: str = ""
    dispute: int | None = None
    reason: str = ""

    @property
    def remedy(self) -> str:
        return f"{self.verb} {self.detail}".strip()

    @property
    def unquoted(self) -> str:
        """The detail as the game's rules are to read it."""
        quoted = _QUOTES.fullmatch(self.detail)
        return f"{quoted[1] or ''}{quoted[2]}" if quoted else self.detail

    @property
    def number(self) -> int:
        return int(next(word for word in self.detail.split() if word.isdigit()))

    def __str__(self) -> str:
        return (
            self.remedy
            + (f" for {self.dispute}" if self.dispute else "")
            + (f" because {self.reason}" * bool(self.reason))
        )


def is_business(order: str) -> bool:
    return next(iter(order.casefold().split()), "") in MOTIONS


def read_motion(order: str) -> Motion:
    """Read an order for which ``is_business`` holds."""
    parts = _PARTS.fullmatch(" ".join(order.split()))
    assert parts
    motion = Motion(parts[1].casefold(), parts[2].strip(), int(parts[3]) if parts[3] else None, parts[4] or "")
    usage, shape = MOTIONS[motion.verb]
    stray = (motion.dispute is not None and "for DISPUTE" not in usage) or (motion.reason and "because" not in usage)
    if stray or motion.dispute == 0 or not re.fullmatch(shape, motion.detail, re.IGNORECASE):
        raise Unreadable(f"That is not how '{motion.verb}' is written.", f"Write: {usage}")
    if motion.verb in NEED_A_REASON and not motion.reason:
        raise Unreadable(f"'{motion.verb}' needs a reason.", "Add 'because' and a few words.")
    return motion


def check_word_in(order: str) -> str | None:
    """The word of an ``accept umpire WORD``, or ``None`` for any other order."""
    if not is_business(order) or (motion := read_motion(order)).verb != "accept":
        return None
    return motion.detail.partition(" ")[2]


def proposed_in(proposal: Motion) -> Motion:
    """The remedy of a ``propose``, with its dispute and reason."""
    if proposal.detail.split()[0].casefold() not in REMEDIES:
        usages = "; ".join(usage for usage, _ in REMEDIES.values())
        raise Unreadable(f"'{proposal.detail}' is no remedy.", f"Propose one of: {usages}.")
    return read_motion(str(proposal).removeprefix("propose "))
