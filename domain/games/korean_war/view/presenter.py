"""How The Korean War variant is shown."""

from domain.events import Fact
from domain.games.korean_war.rules.war import War
from domain.games.korean_war.state import State
from domain.games.korean_war.terms import Terms
from domain.games.korean_war.view import sheets, words
from domain.games.korean_war.view.story import WarTeller
from domain.rulings import Ruling
from domain.tableside import Declaration, TablePresenter
from domain.view.captions import Caption
from domain.view.scene import Scene
from domain.view.workings import Working


class KoreanWarPresenter(TablePresenter[State, Terms]):
    wordings = words.WORDINGS
    teller = WarTeller

    def decorate(self, state: State, scene: Scene) -> Scene:
        return sheets.decorate(War(state, self.material, self.setup.readings.__getitem__), scene)

    def caption(self, fact: Fact[State], ruling: Ruling | None) -> Caption:
        return words.caption(fact, super().caption(fact, ruling))

    def said(self, made: Declaration) -> str:
        return words.said(made, self.material)

    def lay_out(self, ruling: Ruling) -> Working:
        return words.check_working(ruling) if ruling.kind == "check" else super().lay_out(ruling)
