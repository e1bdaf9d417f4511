"""The course of the war, read afresh from the declarations, so that every start and stop follows a correction."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from domain.games.korean_war.state import State, WarPlay
from domain.games.korean_war.terms import EARLY_TURNS, LIMITED, NONE, TURNS_AFTER_INTERVENTION, Terms
from domain.tableside import Declaration

NEITHER, INVASION, CROSSING, BOTH = "neither", "invasion", "crossing", "both"


@dataclass(frozen=True, order=True)
class Milestone:
    """Something that happened once, with the declaration that shows it."""

    phase: int
    fact: int
    level: str = ""


def phase_of(declaration: Declaration) -> int:
    return int(declaration.about["phase"])


@dataclass(frozen=True)
class War:
    """A view of the state as it is now. Make another after recording anything."""

    state: State
    terms: Terms
    reading: Callable[[str], str]

    @classmethod
    def of(cls, play: WarPlay) -> "War":
        return cls(play.state, play.material, play.reading)

    @property
    def turn(self) -> int:
        return self.terms.turn_of(self.state.action_phase)

    def by_phase(self, topic: str) -> dict[int, Declaration]:
        return {phase_of(one): one for one in self.state.declared(topic)}

    def cities(self, turn: int) -> dict[str, Declaration]:
        """What each seat has declared that it held at the end of a turn."""
        return {one.answer.seat: one for one in self.state.declared("cities") if one.about["turn"] == turn}

    @cached_property
    def invasion(self) -> Milestone | None:
        return self._first_report(INVASION)

    @cached_property
    def crossing(self) -> Milestone | None:
        return self._first_report(CROSSING)

    def _first_report(self, news: str) -> Milestone | None:
        reports = (one for one in self.state.declared("report") if one.answer.word("news") in (news, BOTH))
        return min((Milestone(phase_of(one), one.number) for one in reports), default=None)

    @cached_property
    def interventions(self) -> list[Milestone]:
        declared = (*self.state.declared("result"), *self.state.declared("intervention"))
        results = [Milestone(phase_of(one), one.number, one.answer.word("level")) for one in declared]
        results += [Milestone(check.phase, check.fact, check.result) for check in self.state.checks if check.result]
        return sorted(one for one in results if one.level != NONE)

    @cached_property
    def countdown(self) -> Milestone | None:
        """The intervention from which the last turns are counted (C6), unless it came after the end."""
        in_time = (one for one in self.interventions if self.terms.turn_of(one.phase) <= self.terms.turns)
        starts = (one for one in in_time if one.level == LIMITED or self.reading("full-first") == "starts")
        return next(starts, None)

    @cached_property
    def last_turn(self) -> int:
        if self.countdown is None:
            return self.terms.turns
        last = self.terms.turn_of(self.countdown.phase) + TURNS_AFTER_INTERVENTION
        return self.terms.turns if last < self.terms.turns and self.reading("early-end") == "extend" else last

    def is_played(self, phase: int) -> bool:
        """A correction can move the end of the game to before a phase that the players went on to."""
        return self.terms.turn_of(phase) <= self.last_turn

    def is_early(self, phase: int) -> bool:
        return self.terms.turn_of(phase) <= EARLY_TURNS

    def is_tallied(self, phase: int) -> bool:
        """C2."""
        return self._is_early_and_before(phase, self.invasion)

    def scores_idle_units(self, phase: int) -> bool:
        """V3b."""
        return self._is_early_and_before(phase, self.crossing if self.reading("invades") == "north" else self.invasion)

    def _is_early_and_before(self, phase: int, stop: Milestone | None) -> bool:
        if stop and stop.phase == phase:
            return self.is_early(phase) and self.reading("invasion-phase") == "counts"
        return self.is_early(phase) and (stop is None or phase < stop.phase)

    def scores_going_north(self, move: Declaration) -> bool:
        """V3c. The crossing is reported when its phase ends, so a move in that phase is one that came before it."""
        if self.crossing and self.crossing.phase < phase_of(move):
            return False
        return not self.interventions or Milestone(phase_of(move), move.number) < self.interventions[0]

    def owed(self, through: int) -> tuple[str, int] | None:
        """The topic and phase of the first declaration that the rules need and lack, as they may after a correction."""
        made = {topic: self.by_phase(topic) for topic in ("report", "attacks", "distant")}
        for phase in range(1, through + 1):
            crossed, invaded = (bool(one and one.phase < phase) for one in (self.crossing, self.invasion))
            needed = {
                "report": not crossed or (self.is_early(phase) and not invaded),
                "attacks": self.is_tallied(phase),
                "distant": self.is_tallied(phase) or self.scores_idle_units(phase),
            }
            for topic, is_needed in needed.items():
                if is_needed and phase not in made[topic]:
                    return topic, phase
        return None
