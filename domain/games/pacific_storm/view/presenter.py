"""How Pacific Storm is shown."""

from domain.events import Fact
from domain.games.pacific_storm.actions import Scenario
from domain.games.pacific_storm.situation import Situation
from domain.games.pacific_storm.state import State
from domain.games.pacific_storm.view import captions, scene
from domain.games.pacific_storm.view.story import StormTeller
from domain.rulings import Ruling
from domain.tableside import TablePresenter
from domain.view.captions import Caption
from domain.view.scene import Scene
from domain.view.workings import Working


class StormPresenter(TablePresenter[State, Scenario]):
    teller = StormTeller

    def decorate(self, state: State, common: Scene) -> Scene:
        return scene.decorate(Situation(self.material, state, self.setup.readings), common)

    def lay_out(self, ruling: Ruling) -> Working:
        return super().lay_out(captions.for_a_dossier(ruling))

    def caption(self, fact: Fact[State], ruling: Ruling | None) -> Caption:
        return captions.caption(self.material, self.board(), fact, ruling)
