"""What a table-side game provides: its procedures, its set-up and board, and the hooks that the referee calls."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import ClassVar, Generic

from domain.game import About, Setup
from domain.owners_map import kit_of
from domain.tableside.play import M, Play, Procedure, Procedures, S
from domain.tableside.state import Declaration, Posting, Token
from domain.view.board import Board
from domain.view.guides import Guided
from domain.view.workings import Stakes
from domain.waiting import Choice, Decision

ASIDE_RULE = "table"
"""What an aside names in place of a rule of the game."""


class Hooks(ABC, Generic[S, M]):
    procedures: ClassVar[Procedures]
    lends_pieces: ClassVar[bool] = False
    """Whether ``move`` may take the game's own pieces onto the owner's map, as no rule then asks where they are."""

    def __init__(self, about: About, state_type: type[S], setup: Setup) -> None:
        self.about = about
        self.state_type = state_type
        self.seats = about.seats_for(setup.options)
        self.setup = replace(
            setup,
            readings=setup.in_force(about.readings),
            options={one.id: setup.options.get(one.id, one.default) for one in about.options},
        )
        self.kit = kit_of(setup.data)
        self.material = self.prepare()

    def procedure(self, name: str) -> Procedure:
        return self.procedures[name]

    def readings_of(self, rule: str) -> dict[str, str]:
        return {one.id: self.setup.readings[one.id] for one in self.about.readings if one.rule == rule}

    @cached_property
    def _board(self) -> Board:
        return self.draw_board()

    def board(self) -> Board:
        return self._board

    # What every game provides

    @abstractmethod
    def prepare(self) -> M:
        """What the procedures need of ``self.setup``, worked out once."""

    @abstractmethod
    def set_up(self, play: Play[S, M]) -> None:
        """Record the opening position, and name the first procedure."""

    @abstractmethod
    def draw_board(self) -> Board:
        """The referee needs the board too, to know the areas, sides and counters that an aside may name."""

    # What a game may provide

    def reckon(self, play: Play[S, M]) -> Iterable[Posting]:
        """Every line of every ledger, worked out afresh from the state, so that it follows a correction."""
        return ()

    def watch(self, play: Play[S, M]) -> None:
        """Act on what holds at any time, such as an instant victory. It runs after every change, and never waits."""

    def review(self, play: Play[S, M], old: Declaration, new: Declaration) -> None:
        """Refuse a correction, or record what follows from it beyond the ledgers."""

    def review_reading(self, play: Play[S, M], reading: str) -> None:
        """Record what follows from a newly adopted reading beyond the ledgers."""

    def lost_piece(self, state: S, name: str, at: str) -> dict[str, Token]:
        """The game's own piece of that name as it would stand, if it was removed and a correction may restore it."""
        return {}

    def guard(self, play: Play[S, M], seat: str, piece: str, to: str | None) -> None:
        """Refuse an aside that places, moves or (with no ``to``) removes a piece."""
        token = play.state.pieces.get(piece)
        if token and not token.named:
            play.refuse(ASIDE_RULE, f"{piece} moves only by the game's own orders.")

    def question(self, state: S, decision: Decision, choices: Sequence[Choice]) -> str:
        """The question as its own seat reads it. Unlike the public one, it may tell that seat's secrets."""
        return decision.question

    def guide(self, state: S, seat: str, prompt: Guided, choices: Sequence[Choice]) -> Guided | None:
        """A prompt with help for the seat that sees it, or ``None`` if that seat cannot use it."""
        return prompt

    def stakes(self, state: S) -> Stakes | None:
        return None
