"""A game of The Korean War variant, with a way to pass over the phases in which nothing happens."""

from domain.games.korean_war import KOREAN_WAR
from tests.domain.tableside.table import Table

UNEVENTFUL = {
    "end": "end",
    "report": "report neither",
    "attacks": "attacks 9 of 12 marched 0",
    "distant": "distant 0 marched 0",
    "cities": "cities 0 worth 0",
}


class Campaign(Table):
    def __init__(self, **setup):
        super().__init__(KOREAN_WAR, **setup)

    @property
    def due(self):
        """The verb that closes the question in hand."""
        return self.waiting.prompts[-1].form.split()[0]

    def pass_while(self, condition, answers):
        answers = UNEVENTFUL | answers
        while self.waiting and condition():
            self.play(answers.get(f"{self.waiting.seat}_{self.due}", answers[self.due]))
        return self

    def phase(self, **answers):
        """Play to the start of the next action phase. An answer is named by its verb, or like ``NK_cities``."""
        now = self.state.action_phase
        return self.pass_while(lambda: self.state.action_phase == now, answers)

    def to_turn(self, turn, **answers):
        return self.pass_while(lambda: self.state.turn != f"Turn {turn}", answers)

    def to(self, verb):
        return self.pass_while(lambda: self.due != verb, {})

    def finish(self, **answers):
        return self.pass_while(lambda: True, answers)

    def fact(self, order):
        """The number of the latest declaration that reads so."""
        return max(one.number for one in self.state.declarations if one.answer.order == order)

    def correct(self, old, new):
        return self.play(f"correct {self.fact(old)} = {new}")

    @property
    def tally(self):
        return self.state.total("Intervention tally")

    @property
    def points(self):
        return tuple(self.state.total("Political points", seat) for seat in ("NK", "UN"))

    @property
    def ending(self):
        return self.state.result and (self.state.result.winner, self.state.result.kind)
