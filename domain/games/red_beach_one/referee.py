"""The errata of Red Beach One on the table-side referee."""

from collections.abc import Iterable

from domain.errors import Refusal
from domain.games.red_beach_one import chances, hexes
from domain.games.red_beach_one.material import Material
from domain.games.red_beach_one.options import COLUMNS, ROWS
from domain.games.red_beach_one.rules import corrections, resistance, turns
from domain.games.red_beach_one.rules.combat.fire import ASSAULT
from domain.games.red_beach_one.rules.combat.resolution import offer_advance
from domain.games.red_beach_one.rules.procedure import Play, procedure
from domain.games.red_beach_one.state import State
from domain.games.red_beach_one.view.board import board
from domain.tableside import Declaration, Posting, Referee
from domain.tableside import Play as AnyPlay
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
