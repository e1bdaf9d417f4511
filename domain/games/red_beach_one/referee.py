"""The errata of Red Beach One on the table-side referee."""

from collections.abc import Iterable
from functools import cached_property

from domain.errors import Refusal
from domain.events import Event
from domain.games.red_beach_one import chances, hexes
from domain.games.red_beach_one.aids import aids
from domain.games.red_beach_one.material import Material
from domain.games.red_beach_one.options import COLUMNS, ROWS
from domain.games.red_beach_one.rules import copying, corrections, resistance, turns
from domain.games.red_beach_one.rules.combat.fire import ASSAULT
from domain.games.red_beach_one.rules.combat.resolution import offer_advance
from domain.games.red_beach_one.rules.procedure import Play, procedure
from domain.games.red_beach_one.state import State
from domain.games.red_beach_one.terms import US
from domain.games.red_beach_one.view.board import board
from domain.owners_map import shown_on
from domain.tableside import Declaration, Posting, Referee
from domain.tableside import Play as AnyPlay
from domain.tableside.step import Step
from domain.tableside.waits import Question
from domain.view.aids import Aids
from domain.view.board import Board
from domain.view.workings import Odds, Stakes


class BeachReferee(Referee[State, Material]):
    procedures = procedure

    def prepare(self) -> Material:
        return Material.of(self.setup.data)

    def set_up(self, play: Play) -> None:
        turns.set_up(play)

    def reckon(self, play: Play) -> Iterable[Posting]:
        return resistance.postings(play)

    def watch(self, play: Play) -> None:
        if play.state.number:
            for latest in play.state.declarations[-1:]:
                corrections.show_fort(play, latest)
            resistance.judge_victory(play)

    def review(self, play: Play, old: Declaration, new: Declaration) -> None:
        corrections.review(play, old, new)

    def guard(self, play: Play, seat: str, piece: str, to: str | None) -> None:
        """The rules count on their own pieces, so not even a waiver moves one by hand."""
        if piece in play.state.units or piece.casefold() == ASSAULT or piece.casefold().startswith("fort-"):
            raise Refusal("5.0", f"{piece} is the game's own, and moves only by its orders.", "Rewind a wrong move.")

    def aside(self, state: State, seat: str, order: str, waive: frozenset[str] = frozenset()) -> list[Event] | None:
        """The Marines' seat may copy values from the game even while the other is asked something."""
        order = self.spell(order)
        question = self.awaited(state) if seat == US and order.partition(" ")[0] in copying.VERBS else None
        if not isinstance(question, Question) or copying.answers(order, question):
            return super().aside(state, seat, order, waive)
        step = Step(self, state, waive)
        copying.copy(step, order)
        return step.finish()

    def aids(self, state: State) -> Aids:
        question = self.awaited(state)
        if not isinstance(question, Question):
            return Aids()
        play = self._stage(state)(state.agenda[0], lambda event: None)
        return aids(play, question, self._shown, lambda order: self._accepts(state, order))

    @cached_property
    def _shown(self) -> Board:
        """On an owner's map, only the hexes that it has."""
        return shown_on(self.board(), self.kit)

    def in_combat(self, state: State) -> bool:
        fighting = state.combat is not None and any(call.name != offer_advance.__name__ for call in state.agenda[:1])
        return fighting or super().in_combat(state)

    def odds(self, state: State, order: str) -> Odds | None:
        after = self.after(state, order)
        return chances.odds(self._stage(after), after, self.spell(order).partition(" ")[0])

    def stakes(self, state: State) -> Stakes | None:
        return chances.stakes(self._stage(state), state) if state.agenda else None

    def _stage(self, state: State) -> chances.Stage:
        return lambda call, record: AnyPlay(state, self.material, self.setup, call, record)

    def draw_board(self) -> Board:
        columns, rows = (int(self.setup.options[option.id]) for option in (COLUMNS, ROWS))
        if self.kit:
            columns, rows = hexes.reach(self.kit.surfaces[0], columns, rows)
        return board(columns, rows, tuple(self.material.terrain.items()))
