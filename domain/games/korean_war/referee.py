"""The table-side referee of The Korean War variant."""

from collections.abc import Iterable, Sequence

from domain.games.korean_war.likely import HOME
from domain.games.korean_war.rules import china, corrections, ledgers, sequence
from domain.games.korean_war.rules.war import War
from domain.games.korean_war.state import State, WarBegan, WarPlay, procedure
from domain.games.korean_war.terms import Terms
from domain.games.korean_war.view import guides
from domain.games.korean_war.view.board import board
from domain.tableside import Answer, Declaration, Posting, Referee
from domain.view.board import Board
from domain.view.guides import Guided
from domain.view.workings import Odds, Stakes
from domain.waiting import Choice


class KoreanWarReferee(Referee[State, Terms]):
    procedures = procedure

    def prepare(self) -> Terms:
        return Terms.of(self.setup.options)

    def set_up(self, play: WarPlay) -> None:
        areas = self.setup.data["areas"]
        play.emit(WarBegan({name: HOME[areas[name]["region"]] for name in sorted(areas)}))
        play.then(sequence.begin_phase, 1)

    def reckon(self, play: WarPlay) -> Iterable[Posting]:
        return ledgers.postings(War.of(play))

    def readings_of(self, rule: str) -> dict[str, str]:
        return {name: self.setup.readings[name] for name in ledgers.READINGS[rule]}

    def review(self, play: WarPlay, old: Declaration, new: Declaration) -> None:
        corrections.review(play, new)

    def review_reading(self, play: WarPlay, reading: str) -> None:
        corrections.review_reading(play, reading)

    def guide(self, state: State, seat: str, prompt: Guided, choices: Sequence[Choice]) -> Guided:
        return guides.guide(state, self.board(), prompt)

    def odds(self, state: State, order: str) -> Odds | None:
        after = self.after(state, order)
        called = _check_called(after)
        return china.odds(after, self.material, self.setup.data["tables"][china.RULE], called) if called else None

    def stakes(self, state: State) -> Stakes | None:
        called = _check_called(state)
        return china.stakes(state, self.material, self.setup.data["tables"][china.RULE], called) if called else None

    def draw_board(self) -> Board:
        return board(self.setup.data["areas"])


def _check_called(state: State) -> Answer | None:
    """The order that called for the roll for intervention, if that roll is due."""
    if not state.agenda or state.agenda[0].name != china.roll_for_china.__name__:
        return None
    return state.declarations[int(state.agenda[0].args[0]) - 1].answer
