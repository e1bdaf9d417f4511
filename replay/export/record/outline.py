"""Which steps of a log a record writes, and where each position falls when the record is read back."""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from domain.record.model import MOST_BUSINESS
from domain.seating.disputes.facts import OLD_RULES, Allowed, Concluded, CorrectionOrdered, ReadingAdopted, Rewound
from domain.seating.disputes.motions import is_business
from domain.seating.lineage import Redealt
from domain.seating.standing_orders import StandingChanged
from replay.aar.paragraph_ids import position_in
from replay.commentary.current import Remark
from replay.log.entry import Entry
from replay.projection.fold import live_line, steps
from replay.projection.sealed import hides_throw

LASTING = (ReadingAdopted.name, Concluded.name)
"""The facts that no rewind undoes."""
VERDICTS = (CorrectionOrdered.name, Allowed.name)


@dataclass(frozen=True)
class Outline:
    steps: Sequence[Sequence[Entry]]
    """The set-up, and then a step for each line of play."""
    positions: Sequence[int]
    """The log's positions of those steps' events. A record has no joins or disputes, so it numbers them afresh."""
    playable: int
    """How many of the steps can be refereed from the record. The next rests on a secret that this copy lacks."""

    @classmethod
    def of(cls, log: Sequence[Entry], remarks: Collection[Remark]) -> "Outline":
        """Choose the steps: those that stand, and those taken back if a note or a kept correction needs them."""
        opening, *rest = steps(log)
        live, _ = live_line(log)
        told = [step for step in rest if _is_told(step[0])]
        standing: list[list[Entry]] = []
        dropped: list[list[Entry]] = []
        for step in told:
            stands = step[0].type in LASTING or (step[0].position in live and step[0].type != Rewound.name)
            (standing if stands else dropped).append(step)
        remarked = set(map(_subject, remarks)) & {entry.position for step in dropped for entry in step}
        lost = _corrections_that_old_rewinds_dropped(dropped)
        if any(step[0].type == Rewound.name and step[1:] for step in dropped):  # A rewind kept a correction.
            standing = [step for step in told if step[0].position not in lost]
        elif remarked and not lost and _can_be_read_back(told, dropped):
            standing = told
        kept = [opening, *standing]
        positions = [entry.position for step in kept for entry in step]
        return cls(kept, positions, next(_resting_on_secrets(log, kept, live), len(kept)))

    def position(self, original: int) -> int:
        """Where an event falls in the record. One that is left out falls on the last before it that is not."""
        return max(bisect_right(self.positions, original), 1)

    def place(self, original: int) -> tuple[int, int]:
        """Where an event falls in the record, as the index of a step and of an event in that step."""
        kept = self.positions[self.position(original) - 1]
        index = bisect_right(self.steps, kept, key=lambda step: step[0].position) - 1
        return index, kept - self.steps[index][0].position


def _subject(remark: Remark) -> int:
    """The position that a remark speaks of. A reworded paragraph's is in its id."""
    return position_in(remark.data.get("id", "")) or remark.at


def _is_told(first: Entry) -> bool:
    """Whether a record writes this step. Of business, it writes only the verdicts that change the game."""
    if first.order is None or first.type == StandingChanged.name:
        return False  # The orders that standing orders gave are written like any others.
    if not is_business(first.order):
        return True
    # A record has no clock for abandoning, and leaves out the dispute in which a silent seat owed its answer.
    remedy = first.data.get("remedy")
    if remedy == "abandon" or (remedy == "win-by-silence" and first.data["dispute"]):
        return False
    return first.type in (*LASTING, *VERDICTS, Rewound.name)


def _corrections_that_old_rewinds_dropped(dropped: Sequence[Sequence[Entry]]) -> set[int]:
    """Their positions. They are left out, since a rewind read from a record today would keep them."""
    firsts = [step[0] for step in dropped]
    old = [one for one in firsts if one.type == Rewound.name and one.version == OLD_RULES]
    corrections = [one.position for one in firsts if one.type == CorrectionOrdered.name]
    return {at for at in corrections if any(rewind.data["to"] < at < rewind.position for rewind in old)}


def _can_be_read_back(told: Sequence[Sequence[Entry]], dropped: Sequence[Sequence[Entry]]) -> bool:
    business = sum(is_business(step[0].order or "") for step in told)
    return business <= MOST_BUSINESS and not any(hides_throw(step[0]) for step in dropped)


def _resting_on_secrets(log: Sequence[Entry], kept: Sequence[Sequence[Entry]], live: set[int]) -> Iterator[int]:
    redealt = next((one.position for one in log if one.type == Redealt.name and one.position in live), len(log))
    return (index for index, (first, *_) in enumerate(kept) if hides_throw(first) or first.position > redealt)
