"""The option's rules behind the common table-side referee."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from domain.events import Event
from domain.games.ocs_korea import chances, modifier
from domain.games.ocs_korea.calendar import FIRST
from domain.games.ocs_korea.catalogue import HOERYONG
from domain.games.ocs_korea.material import Material, OcsPlay, procedure
from domain.games.ocs_korea.rules import deployment, sequence, strength
from domain.games.ocs_korea.rules.rolls import compare_rolls, throw_unseen_again
from domain.games.ocs_korea.state import (
    HOERYONG_TOPIC,
    NEAR_TOPIC,
    RESULT_TOPIC,
    STRENGTH_TOPIC,
    TRACE_TOPIC,
    State,
)
from domain.games.ocs_korea.terms import FORCE, IN_BOX
from domain.games.ocs_korea.view import guides
from domain.tableside import Declaration, Posting, Referee, Token, asides
from domain.tableside.step import Step
from domain.view.board import Board
from domain.view.guides import Guided
from domain.view.workings import Odds, Stakes
from domain.waiting import Choice, Decision, Prompt, Roll, Waiting


class OcsReferee(Referee[State, Material]):
    procedures = procedure
    lends_pieces = True

    def prepare(self) -> Material:
        return Material.of(self.setup)

    def set_up(self, play: OcsPlay) -> None:
        play.then(sequence.begin_turn, FIRST.short)

    def reckon(self, play: OcsPlay) -> Iterable[Posting]:
        """A ledger is public, so a secret modifier is kept in none."""
        return () if self.material.secret else modifier.items(play.state, before=play.state.intervened or None)

    def watch(self, play: OcsPlay) -> None:
        sequence.show_who_holds_hoeryong(play)

    def guard(self, play: OcsPlay, seat: str, piece: str, to: str | None) -> None:
        deployment.guard(play, piece, to)

    def lost_piece(self, state: State, name: str, at: str) -> dict[str, Token]:
        return deployment.lost_piece(state, name, at)

    def review(self, play: OcsPlay, old: Declaration, new: Declaration) -> None:
        state, hoeryong = play.state, self.material.hoeryong
        play.rely_on(new.number)
        if new.topic == TRACE_TOPIC:
            deployment.review_trace(play, old, new)
        elif new.topic == NEAR_TOPIC and not self.material.secret:
            compare_rolls(play, new)
        elif new.topic == STRENGTH_TOPIC and not new.void:
            strength.rule_on(play, new.answer)
        elif new.topic == RESULT_TOPIC and state.result and new == state.declared(RESULT_TOPIC)[-1]:
            sequence.end_as_claimed(play, new.answer)
        elif new.topic == HOERYONG_TOPIC and hoeryong in state.protected:
            garrison = state.protected[hoeryong]
            if state.un_holds_hoeryong(garrison.declared):
                play.rule(HOERYONG, "overtaken", source=hoeryong, turn=garrison.turn)

    def redeal(self, state: State) -> list[Event]:
        step = Step(self, state)
        step.run(throw_unseen_again)
        return step.finish()

    def waiting(self, state: State) -> Waiting:
        waiting = super().waiting(state)
        if isinstance(waiting, Decision):
            return replace(waiting, asides=tuple(_with_the_force(prompt, state) for prompt in waiting.asides))
        return waiting

    def question(self, state: State, decision: Decision, choices: Sequence[Choice]) -> str:
        return guides.question(state, self.material, decision)

    def guide(self, state: State, seat: str, prompt: Guided, choices: Sequence[Choice]) -> Guided | None:
        return guides.guide(state, self.material, prompt)

    def odds(self, state: State, order: str) -> Odds | None:
        if self.material.secret:  # Anyone may ask for odds, so not even a refusal may rest on a secret.
            state = state.copy()
            state.results, state.cancelling_dice, state.distance = {}, {}, None
        after = self.after(state, order)
        roll = self._own_roll(after)
        return chances.odds(after, self.material, roll) if roll else None

    def stakes(self, state: State) -> Stakes | None:
        roll = self._own_roll(state)
        return chances.stakes(state, self.material, roll) if roll else None

    def _own_roll(self, state: State) -> Roll | None:
        waiting = self.waiting(state)
        return waiting if isinstance(waiting, Roll) and waiting.rule != asides.RULE else None

    def draw_board(self) -> Board:
        return self.material.board


def _with_the_force(prompt: Prompt, state: State) -> Prompt:
    """The Chinese pieces on the map are moved and removed like the players' own, so they are suggested with them."""
    if not prompt.form.startswith(("move ", "remove ")):
        return prompt
    piece, *others = prompt.parameters
    out = [name for name in FORCE if name in state.pieces and state.pieces[name].at != IN_BOX]
    return replace(prompt, parameters=(replace(piece, likely=(*piece.likely, *out)), *others))
